#pragma once

#include "reply.h"

#include <algorithm>
#include <array>
#include <concepts>
#include <coroutine>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

namespace kanbanflow {
namespace detail {

// Coroutines take turns in a loop, since resuming one from another deepens the stack wherever the
// compiler makes no tail call.
void resumeInTurn(std::coroutine_handle<> first);
/// For a coroutine that is just suspending.
void goOnWith(std::coroutine_handle<> next) noexcept;

/// The base of all that a procedure may await. The flow could not tell when anything else goes on.
struct OwnAwaitable {};

/// A value, or the exception that came in its place.
template <class T>
struct Attempt {
    std::optional<ValueOf<T>> value;
    std::exception_ptr error;

    T take() {
        if (!value || error) {
            std::rethrow_exception(error);
        }
        return static_cast<T>(std::move(*value));
    }
};

template <class T>
struct Returning : Attempt<T> {
    void return_value(T result) { this->value.emplace(std::move(result)); }
};

template <>
struct Returning<void> : Attempt<void> {
    void return_void() { value.emplace(); }
};

} // namespace detail

/// The return type of a procedure. It does nothing until it is awaited or given to a flow.
template <class T = void>
class [[nodiscard]] Task : public detail::OwnAwaitable {
public:
    struct promise_type : detail::Returning<T> {
        std::coroutine_handle<> caller = std::noop_coroutine();
        /// In a whenAll: the branches that have not ended. The last one goes on with the caller.
        std::atomic<int>* branchesLeft = nullptr;

        struct Return : std::suspend_always {
            void await_suspend(std::coroutine_handle<promise_type> self) noexcept {
                const std::coroutine_handle<> next = self.promise().caller;
                std::atomic<int>* const left = self.promise().branchesLeft;
                // After this count, another thread may destroy the frame.
                if (left == nullptr || --*left == 0) {
                    detail::goOnWith(next);
                }
            }
        };

        template <class Awaitable>
        Awaitable&& await_transform(Awaitable&& awaitable) {
            static_assert(
                std::derived_from<std::remove_cvref_t<Awaitable>, detail::OwnAwaitable>,
                "A procedure can await only a block's run(), whenAll() or another Task. To wait "
                "for anything else, give an asyncBlock a function that answers its Reply.");
            return std::forward<Awaitable>(awaitable);
        }

        Task get_return_object() { return Task(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        Return final_suspend() noexcept { return {}; }
        void unhandled_exception() { this->error = std::current_exception(); }
    };

    using Handle = std::coroutine_handle<promise_type>;

    Task() = default;
    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Task& operator=(Task&& other) noexcept {
        Task old(std::exchange(handle_, std::exchange(other.handle_, {})));
        return *this;
    }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() {
        if (handle_) {
            handle_.destroy();
        }
    }

    bool await_ready() const noexcept { return false; }
    void await_suspend(std::coroutine_handle<> caller) noexcept {
        handle_.promise().caller = caller;
        detail::goOnWith(handle_);
    }
    T await_resume() { return handle_.promise().take(); }

    Handle handle() const { return handle_; }

private:
    explicit Task(Handle handle) : handle_(handle) {}

    Handle handle_;
};

namespace detail {

template <class Awaitable>
using AwaitedBy = decltype(std::declval<Awaitable&>().await_resume());

template <class Awaitable>
Task<ValueOf<AwaitedBy<Awaitable>>> asBranch(Awaitable awaitable) {
    if constexpr (std::is_void_v<AwaitedBy<Awaitable>>) {
        co_await awaitable;
        co_return Nothing{};
    } else {
        co_return co_await awaitable;
    }
}

/// Runs some tasks at once, and goes on when all have ended. `forEach` calls its argument with
/// each.
template <class ForEach>
class Branches : public OwnAwaitable {
public:
    explicit Branches(ForEach forEach) : forEach_(std::move(forEach)) {}

    bool await_ready() const noexcept { return false; }

    bool await_suspend(std::coroutine_handle<> caller) {
        forEach_([&](auto& task) {
            ++left_;
            task.handle().promise().caller = caller;
            task.handle().promise().branchesLeft = &left_;
            resumeInTurn(task.handle());
        });
        return --left_ > 0;
    }

    void await_resume() const noexcept {}

private:
    ForEach forEach_;
    /// One more than the branches, so that none resumes the caller while it still starts them.
    std::atomic<int> left_ = 1;
};

} // namespace detail

/// Runs blocks' jobs or sub-procedures at once, and gives a tuple of their results, with Nothing
/// for void. It waits for all of them, and then throws the first one's exception, if any threw.
template <class... Awaitables>
    requires(!std::ranges::range<Awaitables> && ...)
Task<std::tuple<ValueOf<detail::AwaitedBy<Awaitables>>...>> whenAll(Awaitables... branches) {
    auto tasks = std::make_tuple(detail::asBranch(std::move(branches))...);
    detail::Branches all(
        [&](auto start) { std::apply([&](auto&... task) { (start(task), ...); }, tasks); });
    co_await all;
    co_return std::apply(
        [](auto&... task) {
            return std::tuple<decltype(task.await_resume())...>{task.await_resume()...};
        },
        tasks);
}

/// The same for a range of them, which gives a vector in the range's order.
template <std::ranges::input_range Range, class Awaitable = std::ranges::range_value_t<Range>>
Task<std::vector<ValueOf<detail::AwaitedBy<Awaitable>>>> whenAll(Range branches) {
    using Value = ValueOf<detail::AwaitedBy<Awaitable>>;
    std::vector<Task<Value>> tasks;
    for (auto&& branch : branches) {
        tasks.push_back(
            detail::asBranch<Awaitable>(std::move(branch))); // NOLINT(*-move-forwarding-*)
    }
    detail::Branches all([&](auto start) { std::ranges::for_each(tasks, start); });
    co_await all;
    std::vector<Value> values;
    values.reserve(tasks.size());
    for (Task<Value>& task : tasks) {
        values.push_back(task.await_resume());
    }
    co_return values;
}

} // namespace kanbanflow
