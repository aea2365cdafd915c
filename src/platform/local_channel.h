#pragma once

#include "platform/file_descriptor.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace kanbanflow {

// A byte stream between two processes of one user. The client finds the server by name, so it needs
// no inherited descriptor. It appends to a shared memory file, the spool, so it never blocks, and
// the server can read all that it has sent even after it has exited.

class ChannelClient {
public:
    /// Returns nothing unless a server of the same user listens at `address`.
    static std::optional<ChannelClient> connect(const std::string& address);

    /// Returns false if the spool cannot grow.
    bool send(std::string_view bytes) const { return !spool_.writeAll(bytes); }
    /// Rounded up to whole memory pages.
    std::size_t getUnreadByteCount() const;
    /// Waits up to `timeout` for bytes from the server, and appends them. Returns false if the
    /// server has closed the connection.
    bool receive(std::string& bytes, std::chrono::milliseconds timeout) const;

private:
    FileDescriptor socket_;
    FileDescriptor spool_;
};

/// The server's end of one client's stream.
class ChannelConnection {
public:
    ChannelConnection(FileDescriptor socket, int clientProcessId)
        : socket_(std::move(socket)), clientProcessId_(clientProcessId) {}

    int getClientProcessId() const { return clientProcessId_; }
    /// If it returns true, the `read` calls that follow get the rest of the stream.
    bool isClosed() const;
    /// Appends up to `maxByteCount` bytes without blocking, and returns their number.
    std::size_t read(std::string& bytes, std::size_t maxByteCount);
    /// Sends a short message without blocking, or drops it if the client does not read. Any thread
    /// may call this.
    void send(std::string_view message) const;
    /// Tells the client that nothing more is read.
    void close() const;

private:
    FileDescriptor socket_;
    int clientProcessId_;
    FileDescriptor spool_;
    std::int64_t readOffset_ = 0;
};

class ChannelServer {
public:
    /// Listens at a new address. Throws std::system_error.
    ChannelServer();

    const std::string& getAddress() const { return address_; }
    /// Does not block. Returns null if no client waits.
    std::shared_ptr<ChannelConnection> accept() const;

private:
    std::string address_;
    FileDescriptor socket_;
};

} // namespace kanbanflow
