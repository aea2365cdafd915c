#pragma once

#include "kanbanflow/procedural_flow.h"

#include "library/code_body.h"

#include <bitset>

namespace kanbanflow::detail {

// Node 0 reads the range. Every other node is a block, with a bounded link and a loop link.
inline constexpr NodeId feedNode = 0;
constexpr LinkId queueOf(NodeId block) { return 2 * (block - 1); }
constexpr LinkId loopOf(NodeId block) { return queueOf(block) + 1; }

/// The workload of a ProceduralFlow. A part is a suspended coroutine that waits for a block.
class ProcedureWork final : public Workload {
public:
    /// `submissions` is the channel that `feed` reads, or null if it reads a range.
    ProcedureWork(ProceduralFlow::Feed feed, std::vector<std::shared_ptr<Element>> blocks,
                  std::shared_ptr<Channel<Task<>>> submissions = nullptr)
        : feed_(std::move(feed)), submissions_(std::move(submissions)), blocks_(std::move(blocks)),
          feeds_(blocks_.size() + 1), loopsTo_(feeds_.size()) {}

    std::unique_ptr<Body> makeBody() override;
    /// Releases submitted procedures, whose futures become ready when they are destroyed.
    std::shared_ptr<void> releaseIdleItems(const Rules& rules,
                                           std::span<const JobId> runningJobs) override;

    /// Call it with the run at rest.
    void throwFailures() const;

private:
    friend class Visit;
    class StepBody;
    using Nodes = std::bitset<limits::nodes>;

    struct Procedure {
        Task<> root;
        std::int64_t index = 0;
        Nodes visited;
    };

    LinkId linkFor(NodeId from, NodeId to, const Procedure& procedure);
    bool leadsTo(NodeId from, NodeId to) const;

    ProceduralFlow::Feed feed_;
    std::shared_ptr<Channel<Task<>>> submissions_;
    std::vector<std::shared_ptr<Element>> blocks_;
    /// By item slot.
    std::vector<Procedure> procedures_;
    /// By part.
    std::vector<Visit*> visits_;
    /// By node: the blocks whose bounded queues it has fed, and those whose it never may.
    std::vector<Nodes> feeds_;
    std::vector<Nodes> loopsTo_;
    std::vector<ItemsFailed::Entry> failures_;
    bool rangeFailed_ = false;
};

} // namespace kanbanflow::detail
