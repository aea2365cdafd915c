#pragma once

#include "block.h"
#include "detail/channel.h"

#include <future>
#include <ranges>

namespace kanbanflow {

struct BlockOptions {
    /// How many items may wait for a fork before the block that sends them is held up.
    int queue = 1;
    int maxForks = 1;
};

/// Thrown once all items have ended, if any procedure ended with an exception.
class ItemsFailed : public std::runtime_error {
public:
    struct Entry {
        /// The item's place in the range, from 0.
        std::int64_t index = 0;
        std::exception_ptr error;
    };

    explicit ItemsFailed(std::vector<Entry> failures);

    /// In the order of the range.
    const std::vector<Entry>& failures() const { return *failures_; }

private:
    std::shared_ptr<const std::vector<Entry>> failures_;
};

/// A dataflow written as one plain function, which says what happens to one item.
class ProceduralFlow : public FlowControl {
public:
    /// Makes the procedure of the next item, or none at the end of the range.
    using Feed = std::function<std::optional<Task<>>()>;

    ProceduralFlow();

    Block block(const std::string& name, const BlockOptions& options = {}) {
        return Block(add(name, options, false));
    }
    AsyncBlock asyncBlock(const std::string& name, const BlockOptions& options = {}) {
        return AsyncBlock(add(name, options, true));
    }

    /// Up to 1,024 delays run at once, and any more wait for their turn.
    Timer timer(const std::string& name);

    /// Starts the flow with no range, for `submit`. It runs until it is drained or cancelled.
    void open(std::int64_t maxInFlight = 1'000);

    /// Starts one procedure, from any thread, and waits while the flow has no room. The future has
    /// its result or its exception. It has FlowCancelled if the flow no longer accepts procedures,
    /// or is cancelled first; that is set as soon as none of the procedure's own bodies runs.
    template <class T>
    std::future<T> submit(Task<T> procedure) {
        auto promise = std::make_unique<CancellingPromise<T>>();
        std::future<T> future = promise->promise.get_future();
        enqueue(fulfil(std::move(promise), std::move(procedure)));
        return future;
    }

    /// Starts `procedure(item)` for each item of the range, which is read as there is room, with at
    /// most `maxInFlight` unfinished. A range that is not a temporary must outlive the run.
    template <std::ranges::input_range Range, class Procedure>
    void start(Range&& range, Procedure procedure, std::int64_t maxInFlight = 1'000) {
        startFeed(feedOf(std::forward<Range>(range), std::move(procedure)), maxInFlight);
    }

    /// `start`, then `wait`, which throws ItemsFailed.
    template <std::ranges::input_range Range, class Procedure>
    Summary forEach(Range&& range, Procedure procedure, std::int64_t maxInFlight = 1'000) {
        start(std::forward<Range>(range), std::move(procedure), maxInFlight);
        return wait();
    }

private:
    friend struct ProcedureAccess;

    /// A promise that is set to FlowCancelled if it is destroyed without a result.
    template <class T>
    struct CancellingPromise {
        ~CancellingPromise() {
            if (!hasResult) {
                promise.set_exception(std::make_exception_ptr(FlowCancelled()));
            }
        }

        std::promise<T> promise;
        bool hasResult = false;
    };

    /// `result` is the first parameter, so it is destroyed after the procedure's locals.
    template <class T>
    static Task<> fulfil(std::unique_ptr<CancellingPromise<T>> result, Task<T> procedure) {
        try {
            if constexpr (std::is_void_v<T>) {
                co_await procedure;
                result->promise.set_value();
            } else {
                result->promise.set_value(co_await procedure);
            }
        } catch (...) {
            result->promise.set_exception(std::current_exception());
        }
        result->hasResult = true;
    }
    void enqueue(Task<> procedure);

    /// Keeps the item alive for a procedure that takes it by reference.
    template <class Procedure, class Input>
    static Task<> process(Procedure& procedure, Input item) {
        auto task = std::invoke(procedure, std::move(item));
        co_await task;
    }

    template <class Range, class Procedure>
    static Feed feedOf(Range&& range, Procedure procedure) {
        using View = std::views::all_t<Range>;
        struct State {
            View view;
            Procedure procedure;
            std::optional<std::ranges::iterator_t<View>> at;
        };
        const auto state = std::make_shared<State>(
            State{std::views::all(std::forward<Range>(range)), std::move(procedure), {}});
        return [state]() -> std::optional<Task<>> {
            if (state->at) {
                ++*state->at;
            } else {
                state->at = std::ranges::begin(state->view);
            }
            if (*state->at == std::ranges::end(state->view)) {
                return {};
            }
            using Input = std::ranges::range_value_t<View>;
            if constexpr (std::is_constructible_v<Input, std::ranges::range_reference_t<View>>) {
                return process<Procedure, Input>(state->procedure, **state->at);
            } else {
                return process<Procedure, Input>(state->procedure,
                                                 std::ranges::iter_move(*state->at));
            }
        };
    }

    std::shared_ptr<detail::Element> add(const std::string& name, const BlockOptions& options,
                                         bool isAsync);
    /// `submissions` is the channel that `feed` reads, or null if it reads a range.
    void startFeed(Feed feed, std::int64_t maxInFlight,
                   const std::shared_ptr<detail::Channel<Task<>>>& submissions = nullptr);

    std::vector<std::shared_ptr<detail::Element>> blocks_;
    /// It goes with its run, and so does what still waits in it.
    std::optional<std::weak_ptr<detail::Channel<Task<>>>> submitted_;
};

} // namespace kanbanflow
