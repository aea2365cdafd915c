#pragma once

#include <chrono>
#include <functional>
#include <set>
#include <string>

/// The limit of every wait in a test: a minute, or TEST_TIMEOUT_MS. It is generous, so that a busy
/// machine makes a test slower but does not fail it.
int getTimeoutMs();

/// Polls `condition`, and returns false if it is not true within the timeout.
bool waitUntil(const std::function<bool()>& condition);

/// Reads the scheduler's state of the threads that start after its construction, except the calling
/// one. That shows that something does not happen without sleeping for an arbitrary time.
class ThreadProbe {
public:
    ThreadProbe();

    /// Waits until all of them are blocked at once, so that none has anything left to do for now.
    bool waitUntilBlocked() const;
    /// The same, but none may have a timeout that expires within a minute. A thread that polls or
    /// spins never meets this.
    bool waitUntilParked() const;
    /// The sum over those that still exist.
    std::chrono::nanoseconds getCpuTime() const;

private:
    std::set<std::string> listNewThreads() const;
    bool areAllBlocked(bool mustBeParked) const;

    std::set<std::string> earlierThreads_;
};
