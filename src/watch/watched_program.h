#pragma once

#include "engine/watch_protocol.h"
#include "platform/local_channel.h"
#include "watch/watched_flow.h"

#include <condition_variable>
#include <map>
#include <thread>

namespace kanbanflow {

/// Starts a program that uses the library, and follows its flows. Any thread may ask. The program
/// goes on if this is destroyed.
class WatchedProgram {
public:
    struct Options {
        /// The program, and its arguments.
        std::vector<std::string> command;
        bool outputGoesToErrors = false;
        /// Called on the reading thread.
        std::function<void(const WatchedFlow&)> onFlowEnded;
    };

    /// Throws InputError if it cannot be started.
    explicit WatchedProgram(Options options);

    /// Those that run, and the last few that have ended, oldest first.
    std::vector<std::shared_ptr<WatchedFlow>> flows() const;
    /// As a shell gives it. Absent while the program runs, or what it has said is still being read.
    std::optional<int> exitStatus() const;
    /// Why a flow could not be followed to its end; empty if there was no such failure.
    std::string problem() const;
    /// For when no window will take the flows' news.
    void forgetNews();
    /// Ends the flows here, if the program has not.
    void stopWatching();

private:
    /// One process that uses the library: the started program, or one of its descendants.
    struct Client {
        std::shared_ptr<ChannelConnection> connection;
        /// The start of a message whose rest has not been read yet.
        std::string unparsedBytes;
        std::string name;
        int coreCount = 1;
        bool hasSentAllInputs = false;
        /// By the client's number for each.
        std::map<std::uint32_t, std::shared_ptr<WatchedFlow>> runningFlows;
    };

    void readUntilExit(const std::stop_token& stop);
    /// Returns false if all that the clients have sent so far has been read.
    bool readClients();
    bool readClient(Client& client);
    void handleMessage(Client& client, const MessageHead& head, MessageReader& message);
    void beginFlow(Client& client, std::uint32_t number, Graph graph);
    void endFlow(Client& client, std::uint32_t number, const std::string& interruption);
    void disconnect(Client& client, const std::string& interruption);
    void setProblem(const std::string& problem);
    bool isBackedUp() const;

    Options options_;
    /// Absent once nothing more is read.
    std::optional<ChannelServer> server_;
    int processId_ = none;
    int flowCount_ = 0;
    std::vector<Client> clients_;

    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<WatchedFlow>> flows_;
    std::optional<int> exitStatus_;
    std::string problem_;
    bool keepsNews_ = true;
    std::jthread reader_;
};

} // namespace kanbanflow
