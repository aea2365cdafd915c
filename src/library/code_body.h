#pragma once

#include "engine/body.h"
#include "kanbanflow/detail/pending_work.h"
#include "kanbanflow/flow_control.h"

namespace kanbanflow::detail {

/// Whether it only says that work was cut short.
inline bool isCancellation(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const FlowCancelled&) {
        return true;
    } catch (...) {
        return false;
    }
}

/// A body that runs a user's code, which may throw, or answer later through a Reply.
class CodeBody : public Body, public PendingWork {
public:
    virtual void work() = 0;
    /// `error` is null if the work went well.
    virtual void conclude(std::exception_ptr error) noexcept = 0;

protected:
    /// `Body::perform` for a final class, whose `work` and `conclude` can then be inlined.
    template <class Self>
    Progress performAs(Self& self, JobId job, Fork& fork) {
        job_ = job;
        fork_ = &fork;
        awaitsReply_ = false;
        try {
            self.work();
        } catch (...) {
            thrown_ = std::current_exception();
        }
        if (awaitsReply_ && --unfinished_ > 0) {
            return Progress::pending;
        }
        self.conclude(takeError());
        return Progress::finished;
    }

private:
    void endWithReply() final {
        conclude(takeError());
        fork_->complete(job_);
    }

    std::exception_ptr takeError() {
        if (!thrown_ && !replied_) [[likely]] {
            return nullptr;
        }
        std::exception_ptr error = thrown_ ? thrown_ : replied_;
        thrown_ = replied_ = nullptr;
        return error;
    }

    JobId job_ = none;
    Fork* fork_ = nullptr;
    std::exception_ptr thrown_;
};

} // namespace kanbanflow::detail
