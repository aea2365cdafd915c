#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

namespace kanbanflow::detail {

/// Carries products from any thread to a flow's source. Those who give wait for room, and the
/// source is called back, so that it holds no thread meanwhile.
template <class T>
class Channel {
public:
    /// Gets nothing once the channel is closed and empty.
    using Taker = std::function<void(std::optional<T>)>;

    explicit Channel(std::size_t capacity) : capacity_(capacity) {}

    /// Moves from `product` only if it returns true.
    bool give(T& product, bool mayWait) {
        std::unique_lock lock(mutex_);
        const auto hasRoom = [&] { return !takers_.empty() || products_.size() < capacity_; };
        changed_.wait(lock, [&] { return isClosed_ || hasRoom() || !mayWait; });
        if (isClosed_ || !hasRoom()) {
            return false;
        }
        if (takers_.empty()) {
            products_.push_back(std::move(product));
            return true;
        }
        const Taker taker = std::move(takers_.front());
        takers_.pop_front();
        lock.unlock();
        taker(std::move(product));
        return true;
    }

    void take(Taker taker) {
        std::unique_lock lock(mutex_);
        changed_.notify_one();
        if (products_.empty() && !isClosed_) {
            takers_.push_back(std::move(taker));
            return;
        }
        std::optional<T> product;
        if (!products_.empty()) {
            product.emplace(std::move(products_.front()));
            products_.pop_front();
        }
        lock.unlock();
        taker(std::move(product));
    }

    /// Removes and returns the products that wait.
    std::deque<T> takeAll() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(products_, {});
    }

    void close() {
        std::unique_lock lock(mutex_);
        isClosed_ = true;
        changed_.notify_all();
        const std::deque<Taker> takers = std::exchange(takers_, {});
        lock.unlock();
        for (const Taker& taker : takers) {
            taker(std::nullopt);
        }
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<T> products_;
    std::deque<Taker> takers_;
    bool isClosed_ = false;
};

} // namespace kanbanflow::detail
