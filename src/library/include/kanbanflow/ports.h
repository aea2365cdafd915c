#pragma once

#include "detail/channel.h"
#include "handles.h"

namespace kanbanflow {

/// A source into which any thread pushes products. It serves one run of its flow.
template <class T>
class Inlet : public Output<T> {
public:
    Inlet(const Output<T>& output, std::shared_ptr<detail::Channel<T>> channel)
        : Output<T>(output), channel_(std::move(channel)) {}

    /// Waits while the flow has no room. Returns false, and drops the product, if the inlet is
    /// closed.
    bool push(T product) const { return channel_->give(product, true); }
    /// Never waits, and moves from `product` only if it returns true.
    bool tryPush(T& product) const { return channel_->give(product, false); }
    /// What has been pushed goes on to its end. Draining or cancelling the flow closes it too.
    void close() const { channel_->close(); }

private:
    std::shared_ptr<detail::Channel<T>> channel_;
};

namespace detail {

/// The products that wait to be pulled. Each keeps its tray until then.
template <class T>
class Shelf {
public:
    void put(T product, const Reply<>& reply) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace_back(std::move(product), reply);
    }

    std::optional<T> take() {
        std::unique_lock lock(mutex_);
        if (waiting_.empty()) {
            return {};
        }
        auto [product, reply] = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        reply.send();
        return std::move(product);
    }

    void clear() {
        std::unique_lock lock(mutex_);
        const auto dropped = std::exchange(waiting_, {});
        lock.unlock();
        for (const auto& [product, reply] : dropped) {
            reply.fail(std::make_exception_ptr(FlowCancelled()));
        }
    }

private:
    std::mutex mutex_;
    std::deque<std::pair<T, Reply<>>> waiting_;
};

} // namespace detail

/// A sink from which the program pulls products. The flow ends only when all have been pulled.
template <class T>
class Outlet : public Input<T> {
public:
    Outlet(const Input<T>& input, std::shared_ptr<detail::Shelf<T>> shelf)
        : Input<T>(input), shelf_(std::move(shelf)) {}

    /// Waits for the next product. Gives nothing once the flow has ended, or throws what `wait`
    /// would.
    std::optional<T> pull() const {
        std::optional<T> product;
        this->entry.node->waitUntil([&] {
            if (auto taken = shelf_->take()) {
                product.emplace(std::move(*taken));
            }
            return product.has_value();
        });
        return product;
    }

    /// All that `pull` gives, as in `for (std::string line : outlet.results())`.
    std::generator<T> results(this Outlet self) {
        while (std::optional<T> product = self.pull()) {
            co_yield std::move(*product);
        }
    }

private:
    std::shared_ptr<detail::Shelf<T>> shelf_;
};

} // namespace kanbanflow
