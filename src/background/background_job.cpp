#include "background/background_job.h"

#include "base/cancelled.h"
#include "platform/process.h"

#include <utility>

namespace kanbanflow {

BackgroundJob::~BackgroundJob() {
    stop_.request_stop();
    worker_ = {};
    busyCount -= busy_ ? 1 : 0;
}

void BackgroundJob::start(Job job) {
    stop_.request_stop();
    stop_ = {};
    try {
        if (!worker_.joinable()) {
            worker_ =
                std::jthread([this](const std::stop_token& shutdown) { runRequests(shutdown); });
        }
    } catch (const std::system_error& error) {
        emit failed(tr("No thread could be started: %1.").arg(QString::fromUtf8(error.what())));
        return;
    }
    std::unique_lock lock(mutex_);
    nextRequest_ = {std::move(job), stop_.get_token()};
    requested_.notify_one();
    lock.unlock();
    setBusy(true);
}

void BackgroundJob::runRequests(const std::stop_token& shutdown) {
    lowerThreadPriority();
    std::unique_lock lock(mutex_);
    while (requested_.wait(lock, shutdown, [&] { return nextRequest_.has_value(); })) {
        auto request = std::exchange(nextRequest_, {});
        lock.unlock();
        if (request && !request->stop.stop_requested()) {
            run(*request);
        }
        request.reset();
        lock.lock();
    }
}

void BackgroundJob::run(const Request& request) {
    const Post post = [&](std::function<void()> callback) {
        const std::scoped_lock lock(mutex_);
        callbacks_.emplace_back([stop = request.stop, callback = std::move(callback)] {
            if (!stop.stop_requested()) {
                callback();
            }
        });
        QMetaObject::invokeMethod(this, &BackgroundJob::deliverCallbacks, Qt::QueuedConnection);
    };
    try {
        request.job(request.stop, post);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        post([this, reason = std::string(error.what())] {
            emit failed(QString::fromStdString(reason));
        });
    }
    post([this] { setBusy(false); });
}

void BackgroundJob::deliverCallbacks() {
    std::unique_lock lock(mutex_);
    const auto callbacks = std::exchange(callbacks_, {});
    lock.unlock();
    for (const auto& callback : callbacks) {
        callback();
    }
}

void BackgroundJob::cancel() {
    stop_.request_stop();
    setBusy(false);
}

void BackgroundJob::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy) {
        busyCount += busy ? 1 : -1;
        emit busyChanged();
    }
}

} // namespace kanbanflow
