#pragma once

#include "../reply.h"

namespace kanbanflow::detail {

/// The part of a job that a user's async function sees: it may answer later, through a Reply.
class PendingWork {
public:
    PendingWork(const PendingWork&) = delete;
    PendingWork& operator=(const PendingWork&) = delete;

    /// Makes the work async. It is over when the function has returned and the reply has come, in
    /// either order; `store` gets the value.
    template <class T, class Store>
    Reply<T> expectReply(Store store) {
        Reply<T> reply([this, store](ValueOf<T>* value, const std::exception_ptr& error) {
            replied_ = error;
            try {
                if (value != nullptr) {
                    store(std::move(*value));
                }
            } catch (...) {
                replied_ = std::current_exception();
            }
            if (--unfinished_ == 0) {
                endWithReply();
            }
        });
        unfinished_ = 2;
        awaitsReply_ = true;
        return reply;
    }

protected:
    PendingWork() = default;
    ~PendingWork() = default;

    virtual void endWithReply() = 0;

    bool awaitsReply_ = false;
    std::atomic<int> unfinished_ = 0;
    std::exception_ptr replied_;
};

} // namespace kanbanflow::detail
