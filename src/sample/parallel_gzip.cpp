// Compresses standard input to standard output, a block at a time. Each block becomes a gzip file
// of its own, and gunzip reads such files in a row as one.

#include <kanbanflow/flow.h>

#define ZLIB_CONST
#include <zlib.h>

#include <iostream>

namespace {

constexpr std::size_t blockSize = std::size_t{256} << 10U;

std::optional<std::string> readBlock(std::int64_t number) {
    std::string block(blockSize, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), stdin));
    if (std::ferror(stdin) != 0) {
        throw std::system_error(errno, std::generic_category(), "reading");
    }
    // Even no input makes a gzip file.
    return block.empty() && number > 1 ? std::nullopt : std::optional(std::move(block));
}

std::string compressBlock(const std::string& block) {
    constexpr int gzipWindow = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, gzipWindow, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
    std::string packed(deflateBound(&stream, block.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(block.data());
    stream.avail_in = static_cast<uInt>(block.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) {
        throw std::runtime_error("zlib could not compress a block");
    }
    packed.resize(stream.total_out);
    return packed;
}

void writeBlock(const std::string& packed) {
    if (std::fwrite(packed.data(), 1, packed.size(), stdout) < packed.size() ||
        std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "writing");
    }
}

} // namespace

int main() try {
    kanbanflow::Flow flow;
    const auto read = flow.source("read", readBlock);
    const auto compress = flow.node("compress", compressBlock, {.maxForks = 1, .ordered = true});
    const auto write = flow.node("write", writeBlock);
    flow.link(read, compress, {.wip = 2});
    flow.link(compress, write, {.wip = 2});
    flow.run();
} catch (const std::exception& error) {
    std::cerr << "parallel-gzip: " << error.what() << '\n';
    return 1;
}
