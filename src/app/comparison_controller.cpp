#include "app/comparison_controller.h"

#include "analysis/variants.h"
#include "document/edits.h"
#include "engine/text.h"
#include "scenario/setting_text.h"

namespace kanbanflow {

ComparisonController::ComparisonController(Transactions& transactions, Prompts& prompts,
                                           PlaybackController& playback,
                                           DocumentController& documents,
                                           const FileChooser& fileChooser)
    : transactions_(transactions), prompts_(prompts), playback_(playback), documents_(documents),
      fileChooser_(fileChooser) {
    connect(&playback, &PlaybackController::settingsChanged, this,
            &ComparisonController::differenceChanged);
    connect(this, &ComparisonController::changed, this, &ComparisonController::differenceChanged);
}

void ComparisonController::compareWith(Baseline baseline) {
    const Scenario current = documents_.getDocument().scenario();
    if (baseline == Before) {
        start(baseline, {followsFix() ? beforeFix_ : current, say("before"), say("after")});
    } else if (baseline == File) {
        fileChooser_.chooseFileToOpen(*this, tr("Compare with a scenario"),
                                      {tr("Scenarios (*.toml)")},
                                      [this](const QString& file) { compareWithFile(file); });
    } else {
        const std::array names{say("kanban"), say("blocking queues"), say("push")};
        start(baseline, {withPolicy(current, static_cast<Policy>(baseline - Kanban)),
                         names.at(baseline - Kanban), say("this flow")});
    }
}

void ComparisonController::compareWithFile(const QString& file) {
    auto other = attempt([&] { return loadScenario(file.toStdString()); });
    if (!other) {
        prompts_.showError(QString::fromUtf8(other.error().what()));
        return;
    }
    other->graph.seed = playback_.getPlayback().scenario().graph.seed;
    start(File, {*other, other->title, say("this flow")});
}

void ComparisonController::start(Baseline baseline, ComparisonSetup setup) {
    transactions_.run([&] {
        // A comparison restarts the flow, which these two cannot do.
        if (!playback_.isSketching() && playback_.getPlayback().getInputSource() == nullptr) {
            baseline_ = baseline;
            playback_.editPair().compare(documents_.getDocument().scenario(), std::move(setup));
        }
    });
}

void ComparisonController::branch() {
    transactions_.run([&] {
        if (canBranch()) {
            transactions_.flushPendingInput();
            documents_.editDocument().noteSliders(playback_.editPair().branch(), false);
        }
    });
}

void ComparisonController::dropBranch() {
    transactions_.run([&] {
        if (isBranched()) {
            documents_.editDocument().noteSliders(playback_.editPair().dropBranch(), false);
        }
    });
}

void ComparisonController::end() {
    transactions_.run([&] { playback_.editPair().endComparison(); });
}

void ComparisonController::recordFix(Scenario before) {
    beforeFix_ = std::move(before);
    fixedVersion_ = documents_.getDocument().version().number;
}

QString ComparisonController::getBaselineName() const {
    return QString::fromStdString(getPair().comparison().name).simplified();
}

QString ComparisonController::getOwnName() const {
    return QString::fromStdString(getPair().comparison().ownName).simplified();
}

QString ComparisonController::describeDifference() const {
    const auto& before = getPair().comparison().scenario;
    const Scenario& current = playback_.getPlayback().scenario();
    if (baseline_ != Before || !before || !sameStructure(*before, current)) {
        return {};
    }
    QStringList changes;
    for (const Setting& setting : settingsBetween(*before, current)) {
        changes << QString::fromStdString(
                       describeChange(setting, before->valueOf(setting), before->graph))
                       .simplified();
    }
    return changes.join(QStringLiteral(", "));
}

void ComparisonController::publishChanges() {
    if (published_.update(getPair().runCount(), isActive(), canBranch(), followsFix())) {
        emit changed();
    }
}

} // namespace kanbanflow
