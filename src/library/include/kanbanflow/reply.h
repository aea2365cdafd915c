#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>

namespace kanbanflow {

/// Stands where a type is needed and there is no product.
using Nothing = std::monostate;

template <class T>
using ValueOf = std::conditional_t<std::is_void_v<T>, Nothing, T>;

/// How async work reports its result, from any thread. Copies share one answer, and the first
/// counts. If the last copy dies without one, the work fails.
template <class T = void>
class Reply {
public:
    using Value = T;
    using Deliver = std::function<void(ValueOf<T>* value, std::exception_ptr error)>;

    explicit Reply(Deliver deliver) : state_(std::make_shared<State>(std::move(deliver))) {}

    void send(ValueOf<T> value) const { state_->answer(&value, nullptr); }
    void send() const
        requires std::is_void_v<T>
    {
        send({});
    }
    void fail(const std::exception_ptr& error) const {
        state_->answer(nullptr, error ? error : noAnswer());
    }

private:
    static std::exception_ptr noAnswer() {
        return std::make_exception_ptr(
            std::logic_error("async work dropped its Reply without a value or an error"));
    }

    class State {
    public:
        explicit State(Deliver deliver) : deliver_(std::move(deliver)) {}
        State(const State&) = delete;
        State& operator=(const State&) = delete;
        ~State() {
            if (!answered_) {
                answer(nullptr, noAnswer());
            }
        }

        void answer(ValueOf<T>* value, const std::exception_ptr& error) {
            if (!answered_.exchange(true)) {
                deliver_(value, error);
            }
        }

    private:
        Deliver deliver_;
        std::atomic<bool> answered_ = false;
    };

    std::shared_ptr<State> state_;
};

} // namespace kanbanflow
