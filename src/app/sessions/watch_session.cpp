#include "app/sessions/watch_session.h"

#include "engine/text.h"

namespace kanbanflow {

void WatchSession::open(std::shared_ptr<WatchedProgram> program) {
    services.transactions.run([&] {
        activate();
        services.files.editTracker().watch({});
        flows_ = std::make_unique<ProgramFlows>(std::move(program));
        flows_->advance(0);
        showFlow(0);
    });
}

void WatchSession::deactivate() {
    Session::deactivate();
    flows_.reset();
}

void WatchSession::showFlow(int index) {
    auto previous = services.playback.editPair().open(flows_->lend(index));
    previous->setSpeed(1);
    previous->setPaused(false);
    flows_->takeBack(std::move(previous));
    services.documents.editDocument().open(getPlayback().scenario(), nullptr, {});
    finishOpening();
    threadSafeNodes_.clear();
    lastRunningTime_ = services.transactions.getScreenTime();
}

void WatchSession::setFlowIndex(int index) {
    services.transactions.run([&] {
        if (flows_ && index >= 0 && index < flows_->count() && index != getFlowIndex()) {
            showFlow(index);
            // A flow that has ended was chosen for its history, so it stays on the stage.
            if (services.playback.isOver()) {
                lastRunningTime_ = noLimit;
            }
        }
    });
}

void WatchSession::advance(double seconds) {
    constexpr double endDisplaySeconds = 1.5;
    flows_->advance(seconds);
    const PlaybackController& playback = services.playback;
    const double now = services.transactions.getScreenTime();
    if (!playback.isOver() || playback.isPaused() || playback.isRewound()) {
        lastRunningTime_ = now;
    } else if (now - lastRunningTime_ > endDisplaySeconds && getFlowIndex() + 1 < flows_->count() &&
               flows_->isLastRunning()) {
        showFlow(flows_->count() - 1);
    }
}

bool WatchSession::acceptSettings(const std::vector<Setting>& settings) {
    const Scenario& initial = *getPlayback().start();
    Prompts& prompts = services.prompts;
    if (flows_->getShownFlow().hasEnded()) {
        prompts.showError(tr("This flow has ended, so it can no longer be changed."));
        return false;
    }
    if (!std::ranges::all_of(
            settings, [&](const Setting& setting) { return initial.canChange(setting.knob); })) {
        prompts.showError(tr("Only the program's own code can change that."));
        return false;
    }
    // The library lets a body with one fork do without a lock.
    const auto unsafe = std::ranges::find_if(settings, [&](const Setting& setting) {
        return setting.knob == Knob::maxForks && setting.value > 1 &&
               initial.valueOf(setting) <= 1 &&
               !std::ranges::contains(threadSafeNodes_, setting.target);
    });
    if (unsafe == settings.end()) {
        return true;
    }
    const auto allowForks = [this, settings, node = unsafe->target,
                             generation = services.documents.getGeneration()] {
        if (generation == services.documents.getGeneration()) {
            threadSafeNodes_.push_back(node);
            moveSliders(settings);
        }
    };
    if (prompts.getQuestion().isEmpty()) {
        prompts.ask(
            tr("With more forks, the code of \"%1\" runs on several threads at once, and items can "
               "overtake each other unless it keeps the order. If the code was not written for "
               "that, the program may crash or give wrong results.")
                .arg(QString::fromStdString(initial.graph.nodes[unsafe->target].name).simplified()),
            {{tr("Give it more forks"), allowForks}, {tr("Cancel")}});
    }
    return false;
}

QStringList WatchSession::getFlowTitles() const {
    return flows_ ? mapped<QStringList>(flows_->titles(), &QString::fromStdString) : QStringList();
}

void WatchSession::publishChanges() {
    if (publishedFlows_.update(flows_ ? flows_->titles() : std::vector<std::string>{},
                               getFlowIndex())) {
        emit flowsChanged();
    }
    Session::publishChanges();
}

} // namespace kanbanflow
