#include "library/procedure_work.h"

namespace kanbanflow::detail {

/// One job: a block's function, and then the procedure up to its next `co_await`.
class ProcedureWork::StepBody final : public CodeBody {
public:
    /// The job that is resuming a procedure on this thread.
    static thread_local StepBody* current;

    explicit StepBody(ProcedureWork& work) : work_(work) {}

    Nanos begin(const Job& job, const Rules& rules) override {
        node_ = job.node;
        slot_ = rules.part(job.part).itemSlot;
        Procedure& procedure = slotFor(work_.procedures_, slot_);
        if (node_ == feedNode) {
            procedure = {.index = job.item - 1};
            visit_ = nullptr;
        } else {
            procedure.visited.set(node_);
            visit_ = work_.visits_[job.part];
        }
        next_.clear();
        ended_ = false;
        return untimed;
    }

    Progress perform(JobId job, Fork& fork) override { return performAs(*this, job, fork); }

    const Outcome& outcome() override {
        Procedure& procedure = work_.procedures_[slot_];
        outcome_.result =
            node_ == feedNode && !root_ && !error_ ? Result::exhausted : Result::passed;
        if (root_) {
            procedure.root = std::move(*root_);
            root_.reset();
        }
        if (ended_) {
            procedure.root = {};
        }
        if (error_) {
            outcome_.result = Result::failed;
            if (std::exception_ptr error = std::exchange(error_, nullptr); !isCancellation(error)) {
                work_.failures_.push_back({procedure.index, std::move(error)});
            }
        }
        outcome_.links.clear();
        outcome_.lines.clear();
        for (const Visit* visit : next_) {
            outcome_.links.push(work_.linkFor(node_, visit->block->id, procedure));
            outcome_.lines.push(visit->line);
        }
        return outcome_;
    }

    void handOver(const Job& job) override {
        for (std::size_t at = 0; at < job.made.size(); ++at) {
            slotFor(work_.visits_, job.made[at]) = next_[at];
        }
    }

    void enqueue(Visit& visit) {
        const auto index = static_cast<std::size_t>(visit.block->id - 1);
        if (index >= work_.blocks_.size() || work_.blocks_[index].get() != visit.block) {
            throw std::logic_error("this block belongs to another flow");
        }
        next_.push(&visit);
    }

    void work() override {
        if (visit_ != nullptr) {
            visit_->work(*this);
            return;
        }
        // A range that has thrown cannot be trusted to go on.
        if (!std::exchange(work_.rangeFailed_, true)) {
            if (auto procedure = work_.feed_()) {
                root_ = watch(std::move(*procedure));
            }
            work_.rangeFailed_ = false;
        }
    }

    void conclude(std::exception_ptr error) noexcept override {
        StepBody* const outer = std::exchange(current, this);
        if (visit_ != nullptr) {
            visit_->fail(std::move(error));
            resumeInTurn(visit_->procedure);
        } else if (root_) {
            resumeInTurn(root_->handle());
        } else {
            error_ = std::move(error);
        }
        current = outer;
    }

private:
    /// Tells whichever job is running the procedure when it ends. Another job of the same item may
    /// be at work beside it, so the coroutine's own state is not safe to ask.
    static Task<> watch(Task<> procedure) {
        std::exception_ptr error;
        try {
            // So that its item dies here, and not later under the runner's lock.
            Task<> own = std::move(procedure);
            co_await own;
        } catch (...) {
            error = std::current_exception();
        }
        reportEnd(std::move(error));
    }

    /// Not inlined, so that the compiler cannot keep one thread's `current` across a suspension.
    [[gnu::noinline]] static void reportEnd(std::exception_ptr error) {
        current->ended_ = true;
        current->error_ = std::move(error);
    }

    ProcedureWork& work_;
    NodeId node_ = none;
    std::int32_t slot_ = none;
    Visit* visit_ = nullptr;
    std::optional<Task<>> root_;
    Stack<Visit*> next_;
    bool ended_ = false;
    std::exception_ptr error_;
};

thread_local ProcedureWork::StepBody* ProcedureWork::StepBody::current = nullptr;

void Visit::await_suspend(std::coroutine_handle<> caller, std::source_location place) {
    if (ProcedureWork::StepBody::current == nullptr) {
        throw std::logic_error(
            "a block can be awaited only in a procedure that its flow is running");
    }
    procedure = caller;
    line = static_cast<int>(place.line());
    ProcedureWork::StepBody::current->enqueue(*this);
}

std::unique_ptr<Body> ProcedureWork::makeBody() { return std::make_unique<StepBody>(*this); }

std::shared_ptr<void> ProcedureWork::releaseIdleItems(const Rules& rules,
                                                      std::span<const JobId> runningJobs) {
    if (!submissions_) {
        return nullptr;
    }
    submissions_->close();
    auto idle = std::make_shared<std::deque<Task<>>>(submissions_->takeAll());
    std::vector<bool> isRunning(procedures_.size());
    for (const JobId job : runningJobs) {
        isRunning[rules.part(rules.job(job).part).itemSlot] = true;
    }
    for (std::size_t slot = 0; slot < procedures_.size(); ++slot) {
        if (!isRunning[slot]) {
            idle->push_back(std::move(procedures_[slot].root));
        }
    }
    return idle;
}

/// The bounded queues must never form a cycle. An item that comes back would make one, and so would
/// items that visit two blocks in opposite orders.
LinkId ProcedureWork::linkFor(NodeId from, NodeId to, const Procedure& procedure) {
    if (procedure.visited[to]) {
        return loopOf(to);
    }
    if (!feeds_[from][to] && !loopsTo_[from][to]) {
        (leadsTo(to, from) ? loopsTo_ : feeds_)[from].set(to);
    }
    return feeds_[from][to] ? queueOf(to) : loopOf(to);
}

bool ProcedureWork::leadsTo(NodeId from, NodeId to) const {
    Nodes reached = feeds_[from];
    for (Nodes before; reached != before;) {
        before = reached;
        for (std::size_t node = 0; node < feeds_.size(); ++node) {
            reached |= before[node] ? feeds_[node] : Nodes{};
        }
    }
    return reached[to];
}

void ProcedureWork::throwFailures() const {
    if (!failures_.empty()) {
        throw ItemsFailed(failures_);
    }
}

} // namespace kanbanflow::detail
