#include "platform/local_channel.h"

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace kanbanflow {
namespace {

/// A name in the abstract namespace of Unix sockets, which leaves no file behind.
class SocketAddress {
public:
    explicit SocketAddress(const std::string& name)
        : size_(offsetof(sockaddr_un, sun_path) + 1 +
                name.copy(&address_.sun_path[1], sizeof address_.sun_path - 1)) {}

    const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }
    socklen_t getSize() const { return static_cast<socklen_t>(size_); }

private:
    sockaddr_un address_{.sun_family = AF_UNIX};
    std::size_t size_;
};

/// A message of one byte that carries one file descriptor.
class DescriptorMessage {
public:
    DescriptorMessage() = default;
    DescriptorMessage(const DescriptorMessage&) = delete;
    DescriptorMessage& operator=(const DescriptorMessage&) = delete;
    ~DescriptorMessage() = default;

    bool send(const FileDescriptor& socket, int descriptor) {
        cmsghdr* const control = CMSG_FIRSTHDR(&header_);
        control->cmsg_len = CMSG_LEN(sizeof descriptor);
        control->cmsg_level = SOL_SOCKET;
        control->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(control), &descriptor, sizeof descriptor);
        return ::sendmsg(socket.get(), &header_, MSG_NOSIGNAL) == 1;
    }

    FileDescriptor receive(const FileDescriptor& socket) {
        int descriptor = -1;
        if (::recvmsg(socket.get(), &header_, MSG_CMSG_CLOEXEC) == 1 &&
            CMSG_FIRSTHDR(&header_) != nullptr) {
            std::memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&header_)), sizeof descriptor);
        }
        return FileDescriptor(descriptor);
    }

private:
    char byte_ = 0;
    iovec payload_{&byte_, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
    msghdr header_{.msg_iov = &payload_,
                   .msg_iovlen = 1,
                   .msg_control = control_.data(),
                   .msg_controllen = control_.size()};
};

constexpr int socketFlags = SOCK_CLOEXEC | SOCK_NONBLOCK;

FileDescriptor createSocket() {
    return FileDescriptor(::socket(AF_UNIX, SOCK_STREAM | socketFlags, 0));
}

/// The id of the process at the other end, or nothing if it belongs to another user. An abstract
/// socket has no permissions of its own.
std::optional<int> authenticatePeer(const FileDescriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                   peer.uid == ::geteuid()
               ? std::optional(peer.pid)
               : std::nullopt;
}

std::string createUniqueAddress() {
    std::uint64_t nonce = 0;
    std::ignore = ::getrandom(&nonce, sizeof nonce, 0);
    return "kanbanflow-" + std::to_string(::getpid()) + '-' + std::to_string(nonce);
}

} // namespace

std::optional<ChannelClient> ChannelClient::connect(const std::string& address) {
    ChannelClient client;
    client.socket_ = createSocket();
    client.spool_ = FileDescriptor(::memfd_create("kanbanflow-spool", MFD_CLOEXEC));
    const SocketAddress server(address);
    if (::connect(client.socket_.get(), server.get(), server.getSize()) != 0 ||
        !authenticatePeer(client.socket_) ||
        !DescriptorMessage().send(client.socket_, client.spool_.get())) {
        return {};
    }
    return client;
}

std::size_t ChannelClient::getUnreadByteCount() const {
    struct stat spool{};
    ::fstat(spool_.get(), &spool);
    return static_cast<std::size_t>(spool.st_blocks) * S_BLKSIZE;
}

bool ChannelClient::receive(std::string& bytes, std::chrono::milliseconds timeout) const {
    pollfd input{socket_.get(), POLLIN, 0};
    if (::poll(&input, 1, static_cast<int>(timeout.count())) <= 0) {
        return true;
    }
    std::array<char, 4'096> buffer{};
    const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (count > 0) {
        bytes.append(buffer.data(), count);
    }
    return count > 0 || (count < 0 && errno == EAGAIN);
}

bool ChannelConnection::isClosed() const {
    pollfd state{socket_.get(), 0, 0};
    return ::poll(&state, 1, 0) > 0;
}

std::size_t ChannelConnection::read(std::string& bytes, std::size_t maxByteCount) {
    if (!spool_.isOpen()) {
        spool_ = DescriptorMessage().receive(socket_);
    }
    const std::size_t oldSize = bytes.size();
    bytes.resize_and_overwrite(oldSize + maxByteCount, [&](char* buffer, std::size_t) {
        const ssize_t count = ::pread(spool_.get(), buffer + oldSize, maxByteCount, readOffset_);
        return oldSize + (count > 0 ? count : 0);
    });
    const std::size_t count = bytes.size() - oldSize;
    if (count > 0) {
        readOffset_ += static_cast<std::int64_t>(count);
        // Frees the pages that have been read.
        ::fallocate(spool_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, readOffset_);
    }
    return count;
}

void ChannelConnection::send(std::string_view message) const {
    ::send(socket_.get(), message.data(), message.size(), MSG_NOSIGNAL);
}

void ChannelConnection::close() const { ::shutdown(socket_.get(), SHUT_RDWR); }

ChannelServer::ChannelServer() : address_(createUniqueAddress()), socket_(createSocket()) {
    const SocketAddress address(address_);
    if (!socket_.isOpen() || ::bind(socket_.get(), address.get(), address.getSize()) != 0 ||
        ::listen(socket_.get(), SOMAXCONN) != 0) {
        throw std::system_error(getLastError(), "cannot listen on a local socket");
    }
}

std::shared_ptr<ChannelConnection> ChannelServer::accept() const {
    for (;;) {
        FileDescriptor client(::accept4(socket_.get(), nullptr, nullptr, socketFlags));
        if (!client.isOpen()) {
            return nullptr;
        }
        if (const auto processId = authenticatePeer(client)) {
            return std::make_shared<ChannelConnection>(std::move(client), *processId);
        }
    }
}

} // namespace kanbanflow
