#pragma once

#include "detail/pending_work.h"
#include "detail/signature.h"
#include "flow_control.h"
#include "task.h"

#include <source_location>

namespace kanbanflow {
namespace detail {

/// A procedure's request to have a function run by a block. It lives in the coroutine's frame.
class Visit : public OwnAwaitable {
public:
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    Visit& operator=(Visit&&) = delete;

    bool await_ready() const noexcept { return false; }
    /// Throws std::logic_error outside the flow that the block belongs to.
    void await_suspend(std::coroutine_handle<> caller,
                       std::source_location place = std::source_location::current());

    virtual void work(PendingWork& body) = 0;
    virtual void fail(std::exception_ptr error) = 0;

    const Element* block;
    std::coroutine_handle<> procedure;
    int line = 0;

protected:
    explicit Visit(const Element& element) : block(&element) {}
    Visit(Visit&&) noexcept = default;
    ~Visit() = default;
};

template <class T, bool isAsync, class Fn, class... Arguments>
class [[nodiscard]] TypedVisit final : public Visit {
public:
    TypedVisit(const Element& element, Fn fn, Arguments... arguments)
        : Visit(element), fn_(std::move(fn)), arguments_(std::move(arguments)...) {}

    T await_resume() { return result_.take(); }

private:
    void work(PendingWork& body) override {
        const auto store = [this](ValueOf<T> value) { result_.value.emplace(std::move(value)); };
        std::apply(
            [&](Arguments&... arguments) {
                if constexpr (isAsync) {
                    std::invoke(fn_, std::move(arguments)..., body.expectReply<T>(store));
                } else {
                    store(invokeForValue(fn_, std::move(arguments)...));
                }
            },
            arguments_);
    }

    void fail(std::exception_ptr error) override { result_.error = std::move(error); }

    Fn fn_;
    std::tuple<Arguments...> arguments_;
    Attempt<T> result_;
};

class BlockHandle {
public:
    explicit BlockHandle(std::shared_ptr<Element> node) : node_(std::move(node)) {}

    void setMaxForks(int forks) const;
    void setQueue(int places) const;

protected:
    template <class T, bool isAsync, class Fn, class... Arguments>
    auto visit(Fn&& fn, Arguments&&... arguments) const {
        return TypedVisit<T, isAsync, std::decay_t<Fn>, std::decay_t<Arguments>...>(
            *node_, std::forward<Fn>(fn), std::forward<Arguments>(arguments)...);
    }

private:
    std::shared_ptr<Element> node_;
};

} // namespace detail

/// A queue and some forks, with no code of its own.
class Block : public detail::BlockHandle {
public:
    using BlockHandle::BlockHandle;

    /// Await this to queue for a fork and have it call `fn(arguments...)`. The fork then goes on
    /// with the procedure up to its next `co_await`. Arguments are copied or moved, as for
    /// std::thread; use std::ref to lend one.
    template <class Fn, class... Arguments>
    auto run(Fn&& fn, Arguments&&... arguments) const {
        using Value = std::remove_cvref_t<
            std::invoke_result_t<std::decay_t<Fn>&, std::decay_t<Arguments>...>>;
        return visit<Value, false>(std::forward<Fn>(fn), std::forward<Arguments>(arguments)...);
    }
};

/// A block whose forks hold no thread while they wait.
class AsyncBlock : public detail::BlockHandle {
public:
    using BlockHandle::BlockHandle;

    /// As Block::run, but `fn` takes a Reply as its last parameter and answers through that. The
    /// procedure goes on in the thread that answers.
    template <class Fn, class... Arguments>
    auto run(Fn&& fn, Arguments&&... arguments) const {
        if constexpr (requires {
                          requires detail::isA<typename detail::Signature<Fn>::Last, Reply>;
                      }) {
            return visit<typename detail::Signature<Fn>::Last::Value, true>(
                std::forward<Fn>(fn), std::forward<Arguments>(arguments)...);
        } else {
            static_assert(false, "An async block's function names its parameters' types, with no "
                                 "auto, and the last is a Reply<T>.");
        }
    }
};

namespace detail {

class Alarms;
void answerAfter(Alarms& alarms, std::chrono::duration<double> time, const Reply<>& reply);

} // namespace detail

/// A block in which procedures wait, with one thread for them all.
class Timer : public detail::BlockHandle {
public:
    Timer(std::shared_ptr<detail::Element> node, std::shared_ptr<detail::Alarms> alarms)
        : BlockHandle(std::move(node)), alarms_(std::move(alarms)) {}

    /// Await this to go on after the time. If the flow is cancelled first, it throws FlowCancelled.
    auto delay(std::chrono::duration<double> time) const {
        return visit<void, true>(detail::answerAfter, std::ref(*alarms_), time);
    }

private:
    std::shared_ptr<detail::Alarms> alarms_;
};

} // namespace kanbanflow
