#include "platform/process.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <system_error>

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kanbanflow {
namespace {

/// Blocks all signals on the calling thread during its lifetime.
class SignalBlocker {
public:
    SignalBlocker() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &previous_);
    }
    SignalBlocker(const SignalBlocker&) = delete;
    SignalBlocker& operator=(const SignalBlocker&) = delete;
    ~SignalBlocker() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

private:
    sigset_t previous_{};
};

} // namespace

int getProcessId() { return ::getpid(); }

std::string getProgramName() { return program_invocation_short_name; }

std::int64_t getProcessCpuTime() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

int getAvailableCoreCount() {
    cpu_set_t cores{};
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? CPU_COUNT(&cores)
               : static_cast<int>(std::thread::hardware_concurrency());
}

std::string getEnvironmentVariable(const char* name) {
    const char* value = secure_getenv(name);
    return value != nullptr ? value : "";
}

bool isStandardErrorTerminal() { return ::isatty(STDERR_FILENO) != 0; }

bool hasDisplay() {
    return !getEnvironmentVariable("DISPLAY").empty() ||
           !getEnvironmentVariable("WAYLAND_DISPLAY").empty() ||
           !getEnvironmentVariable("QT_QPA_PLATFORM").empty();
}

// On Linux, Qt's low priorities have no effect, and its idle priority can starve a thread.
void lowerThreadPriority() { setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 8); }

std::thread startThreadWithoutSignals(const std::function<void()>& run) {
    const SignalBlocker blocker;
    return std::thread(run);
}

void configurePipedChild(int pipeBytes) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::fcntl(STDIN_FILENO, F_SETPIPE_SZ, pipeBytes);
}

int spawnProcess(SpawnOptions options) {
    const std::string prefix = options.variable.substr(0, options.variable.find('=') + 1);
    std::vector<char*> environment{options.variable.data()};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view(*entry).starts_with(prefix)) {
            environment.push_back(*entry);
        }
    }
    environment.push_back(nullptr);
    std::vector<char*> arguments;
    for (std::string& argument : options.command) {
        arguments.push_back(argument.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (options.redirectsOutputToError) {
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    }
    pid_t processId = 0;
    const int error = posix_spawnp(&processId, arguments.front(), &actions, nullptr,
                                   arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    return processId;
}

std::optional<ProcessExit> pollProcessExit(int processId) {
    int status = 0;
    if (::waitpid(processId, &status, WNOHANG) == 0) {
        return {};
    }
    if (!WIFSIGNALED(status)) {
        return ProcessExit{WEXITSTATUS(status)};
    }
    const char* description = sigdescr_np(WTERMSIG(status));
    return ProcessExit{128 + WTERMSIG(status), description != nullptr ? description : "?"};
}

} // namespace kanbanflow
