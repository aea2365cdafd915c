#pragma once

#include "app/sessions/program_flows.h"
#include "app/sessions/session.h"

namespace kanbanflow {

/// Shows the flows of another program, until something else is opened.
class WatchSession final : public kanbanflow::Session {
    Q_OBJECT
    Q_PROPERTY(QStringList flowTitles READ getFlowTitles NOTIFY flowsChanged)
    Q_PROPERTY(int flowIndex READ getFlowIndex WRITE setFlowIndex NOTIFY flowsChanged)

public:
    explicit WatchSession(const SessionServices& shared) : Session(shared) {}

    SessionKind getKind() const override { return SessionKind::watch; }

    /// `program` must have begun a flow.
    void open(std::shared_ptr<WatchedProgram> program);
    void setFlowIndex(int index);
    /// Replays the history from its start, since the program cannot be restarted.
    void restart() override { services.playback.seek(0); }

    QStringList getFlowTitles() const;
    int getFlowIndex() const { return flows_ ? flows_->shown() : none; }
    /// Null unless this session is active.
    const WatchedFlow* getShownFlow() const { return flows_ ? &flows_->getShownFlow() : nullptr; }

    void advance(double seconds) override;
    void deactivate() override;
    void publishChanges() override;

signals:
    void flowsChanged();

private:
    void showFlow(int index);
    bool acceptSettings(const std::vector<Setting>& settings) override;

    std::unique_ptr<ProgramFlows> flows_;
    /// The screen time at which the shown flow was last seen to run.
    double lastRunningTime_ = 0;
    /// Nodes that the program made with one fork, and for which the user has allowed more.
    std::vector<NodeId> threadSafeNodes_;
    ChangeDetector<std::vector<std::string>, int> publishedFlows_;
};

} // namespace kanbanflow
