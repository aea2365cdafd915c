#pragma once

#include "engine/input_log.h"

#include <cstring>
#include <stdexcept>
#include <string_view>

namespace kanbanflow {

// The messages between a program that uses the library and `kanbanflow watch`. Both run on one
// machine and have the same version, so values are sent in their memory representation.

/// The environment variable that holds the address of the watcher's `ChannelServer`.
inline constexpr const char* watchVariable = "KANBANFLOW_WATCH";

/// A replay needs the same rules, so the release is part of it.
std::string watchVersion();

/// Begins each message. It and `hello` never change, so that any two versions can tell each other
/// apart.
struct MessageHead {
    // NOLINTNEXTLINE(performance-enum-size): a smaller one would leave padding to be sent.
    enum class Type : std::uint32_t {
        /// The version; and then the number of cores, and the program's name.
        hello,
        /// A Graph.
        begun,
        /// The flow time, the processor time of the whole program, and an InputLog.
        progress,
        /// Whether the flow was cancelled.
        ended,
        /// Too much has piled up, and the program goes on unwatched.
        abandoned,
        /// To the program: a Setting.
        setting,
        /// The program exits, and has sent all inputs.
        exiting,
    };

    Type type = Type::hello;
    std::uint32_t flow = 0;
    std::uint64_t size = 0;
};

/// Calls `visit` with the members of anything that is sent and is more than plain bytes.
template <class T, class Visit>
void visitMembers(T& value, Visit visit) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, InputLog>) {
        visit(value.inputs, value.links, value.lines, value.settings);
    } else if constexpr (std::is_same_v<Plain, Graph>) {
        visit(value.nodes, value.links, value.pools, value.maxInFlight, value.threads,
              value.allowDeadlock);
    } else if constexpr (std::is_same_v<Plain, PoolSpec>) {
        visit(value.name, value.size);
    } else if constexpr (std::is_same_v<Plain, NodeSpec>) {
        visit(value.name, value.maxForks, value.work, value.route, value.join, value.items,
              value.batch, value.batchWait, value.combines, value.ordered, value.parts, value.uses,
              value.isExternal);
    } else {
        visit(value.name, value.from, value.to, value.policy, value.trays, value.prefilled,
              value.earlyRelease, value.weight, value.onError, value.loop, value.maxPasses);
    }
}

template <class T>
void appendBytes(std::string& bytes, const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<T>) {
        appendBytes(bytes, value.size());
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            bytes.append(reinterpret_cast<const char*>(value.data()),
                         std::span(value).size_bytes());
        } else {
            std::ranges::for_each(value, [&](const auto& member) { appendBytes(bytes, member); });
        }
    } else {
        visitMembers(value, [&](const auto&... members) { (appendBytes(bytes, members), ...); });
    }
}

template <class... Values>
void appendMessage(std::string& bytes, MessageHead::Type type, std::uint32_t flow,
                   const Values&... values) {
    const std::size_t start = bytes.size();
    appendBytes(bytes, MessageHead{});
    (appendBytes(bytes, values), ...);
    const MessageHead head{type, flow, bytes.size() - start - sizeof head};
    std::memcpy(bytes.data() + start, &head, sizeof head);
}

/// Takes values from the front of a message. Throws std::runtime_error if it is too short.
class MessageReader {
public:
    explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

    template <class T>
    T take() {
        T value{};
        read(value);
        return value;
    }

private:
    void require(std::size_t bytes) const {
        if (bytes > rest_.size()) {
            throw std::runtime_error("a message is cut short");
        }
    }
    void copyTo(void* place, std::size_t bytes) {
        require(bytes);
        rest_.remove_prefix(rest_.copy(static_cast<char*>(place), bytes));
    }

    template <class T>
    void read(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            copyTo(&value, sizeof value);
        } else if constexpr (std::ranges::range<T>) {
            const auto count = take<std::size_t>();
            require(count);
            value.resize(count);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                copyTo(value.data(), std::span(value).size_bytes());
            } else {
                std::ranges::for_each(value, [&](auto& member) { read(member); });
            }
        } else {
            visitMembers(value, [&](auto&... members) { (read(members), ...); });
        }
    }

    std::string_view rest_;
};

/// Calls `use` with each whole message at the front of `bytes`, and removes those.
void takeMessages(std::string& bytes,
                  const std::function<void(const MessageHead&, MessageReader&)>& use);

} // namespace kanbanflow
