#include "ui/explore/target_view.h"

#include "analysis/cheapest.h"
#include "base/diagnostic.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/typed_text.h"
#include "engine/text.h"
#include "paint/canvas.h"

#include <format>

namespace kanbanflow {

void TargetView::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            &TargetView::listFigures);
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this, [this] {
        search_.cancel();
        show({});
    });
    connect(&search_, &BackgroundJob::failed, this,
            [this](const QString& reason) { show(reason); });
    listFigures();
}

void TargetView::listFigures() {
    const Scenario& scenario = playback().scenario();
    const QStringList before = std::exchange(figures_, {});
    const QStringList examplesBefore = std::exchange(examples_, {});
    conditions_.clear();
    const auto add = [&](const QString& words, std::string condition, const std::string& example) {
        figures_ << words;
        examples_ << QString::fromStdString(example);
        conditions_.push_back(std::move(condition));
    };
    const QString items = oneLine(scenario.itemWord(true));
    const std::string time = formatDuration(
        roundedBy(asValue(scenario.typicalTime()), 3 * asValue(scenario.typicalTime())));
    const auto addTimes = [&](const std::string& figure, const QString& mean, const QString& most) {
        add(mean, figure + "<=", time);
        for (const int percent : {50, 80, 90, 95, 99}) {
            add(tr("%1% of %2 %3").arg(QString::number(percent), items, most),
                std::format("{}_p{}<=", figure, percent), time);
        }
    };
    add(tr("Throughput is at least"),
        "throughput>=", "10/" + std::string(rateUnitFor(scenario.rateBasis()).name));
    add(tr("The share of %1 that fail or leave is at most").arg(items), "failed_share<=", "1%");
    addTimes("lead_time", tr("The mean lead time is at most"), tr("are done within"));
    for (const LinkSpec& link : scenario.graph.links) {
        addTimes(link.name + ".wait", tr("The mean wait on %1 is at most").arg(oneLine(link.name)),
                 tr("wait on %1 at most").arg(oneLine(link.name)));
    }
    if (figures_ != before || examples_ != examplesBefore) {
        emit figuresChanged();
    }
}

void TargetView::show(const QString& status, FixRow* answer) {
    status_ = status;
    const QList<FixRow*> old =
        std::exchange(answers_, answer != nullptr ? QList{answer} : QList<FixRow*>());
    emit changed();
    std::ranges::for_each(old, &QObject::deleteLater);
}

void TargetView::search(const QList<int>& figures, const QStringList& values) {
    const Scenario scenario = playback().ahead();
    std::vector<Target> targets;
    search_.cancel();
    try {
        for (const auto& [figure, value] : std::views::zip(figures, values)) {
            if (!value.trimmed().isEmpty()) {
                targets.push_back(parseTarget(
                    conditions_.at(figure) + withDecimalPoint(value.toStdString()), scenario));
            }
        }
    } catch (const InputError& problem) {
        show(QString::fromStdString(capitalised(problem.cause())) + u'.');
        return;
    }
    if (targets.empty()) {
        show(tr("Type a value for the target first."));
        return;
    }
    show(tr("Searching…"));
    search_.start(
        [this, scenario, targets](const std::stop_token& stop, const BackgroundJob::Post& post) {
            post([this, scenario, targets, cheapest = cheapestFor(scenario, targets, stop)] {
                const std::string outcome = outcomeOf(cheapest, targets, scenario);
                if (cheapest && !cheapest->settings.empty()) {
                    show({}, new FixRow(cheapest->settings, outcome, workspace(), this));
                } else {
                    show(QString::fromStdString(outcome));
                }
            });
        });
}

} // namespace kanbanflow
