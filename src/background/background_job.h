#pragma once

#include <QObject>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace kanbanflow {

/// Runs one job at a time away from the window's thread. A new job cancels the one before, and
/// whatever that one still posts is dropped.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// Has a function called on the window's thread, unless the job has been cancelled by then.
    using Post = std::function<void(std::function<void()>)>;
    using Job = std::function<void(const std::stop_token&, const Post&)>;

    BackgroundJob() = default;
    ~BackgroundJob() override;

    void start(Job job);
    void cancel();
    bool isBusy() const { return busy_; }
    static bool isAnyBusy() { return busyCount > 0; }

signals:
    void busyChanged();
    void failed(const QString& reason);

private:
    struct Request {
        Job job;
        std::stop_token stop;
    };

    void runRequests(const std::stop_token& shutdown);
    void run(const Request& request);
    void deliverCallbacks();
    void setBusy(bool busy);

    std::stop_source stop_;
    bool busy_ = false;
    static inline int busyCount = 0;

    /// Guards `nextRequest_` and `callbacks_`, which are all that the two threads share.
    std::mutex mutex_;
    std::condition_variable_any requested_;
    std::optional<Request> nextRequest_;
    std::vector<std::function<void()>> callbacks_;
    /// Started by the first job.
    std::jthread worker_;
};

} // namespace kanbanflow
