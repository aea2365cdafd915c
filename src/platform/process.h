#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace kanbanflow {

// The calling process

int getProcessId();
std::string getProgramName();
/// The CPU time of all threads so far, in nanoseconds.
std::int64_t getProcessCpuTime();
/// The number of cores on which the process may run.
int getAvailableCoreCount();
/// Empty if the variable is not set, or if the program runs with raised privileges.
std::string getEnvironmentVariable(const char* name);
bool isStandardErrorTerminal();
/// Whether the environment names a display. Qt aborts if a window is opened without one.
bool hasDisplay();

/// Lowers the scheduling priority of the calling thread, and of the threads that it starts.
void lowerThreadPriority();
/// Starts a thread that receives no signals. Throws std::system_error.
std::thread startThreadWithoutSignals(const std::function<void()>& run);

// Child processes

/// To be called in a child between fork and exec: the child is killed when its parent exits, and
/// the pipe on its standard input gets a capacity of `pipeBytes`.
void configurePipedChild(int pipeBytes);

struct ProcessExit {
    /// As a shell reports it: the exit code, or 128 plus the number of the signal.
    int status = 0;
    /// The description of the signal that terminated the process; empty after a normal exit.
    std::string signal;
};

struct SpawnOptions {
    /// The program, which is searched for in PATH, and its arguments.
    std::vector<std::string> command;
    /// One variable that is added to the environment, as "NAME=value".
    std::string variable;
    bool redirectsOutputToError = false;
};

/// Returns the process id. Throws std::system_error.
int spawnProcess(SpawnOptions options);
/// Does not block. Returns nothing while the child runs, and must not be called after a result.
std::optional<ProcessExit> pollProcessExit(int processId);

} // namespace kanbanflow
