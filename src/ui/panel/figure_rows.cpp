#include "ui/panel/figure_rows.h"

#include "base/quantity.h"
#include "engine/text.h"
#include "playback/figure_text.h"

#include <cmath>

namespace kanbanflow {

namespace {

struct FigureReading {
    QString value;
    QString tip;
    double gauge = -1;
};

FigureReading threadsIn(const Playback& playback, const FigureReading& held) {
    const Rules& rules = playback.moment().rules();
    double forks = 0;
    for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
        forks += std::max(rules.node(id).maxForks, rules.node(id).jobs);
    }
    const bool limited = rules.threadLimit() != unlimited;
    const double full = std::max(1.0, limited ? static_cast<double>(rules.threadLimit()) : forks);
    const QString text =
        limited ? FigureRows::tr("%1 of %2").arg(held.value).arg(rules.threadLimit()) : held.value;
    return {playback.scenario().isAboutThreads() ? text : QString(),
            held.tip + u' ' + FigureRows::tr("The bar is full when no thread is free."),
            std::min(1.0, static_cast<double>(rules.threadsHeld()) / full)};
}

/// `like` has the figure whose unit it is to share.
FigureReading readingOf(const Figure& figure, const Playback& playback, const Playback& like,
                        bool isOverloaded) {
    const Moment moment = playback.moment();
    const auto value = figure.now(playback.snapshot(), moment.figures, nullptr);
    FigureReading reading{
        QString::fromStdString(figure.format(
            value, like.scenario(), figure.now(like.snapshot(), like.moment().figures, nullptr))),
        QString::fromStdString(say(figure.kind->help))};
    if (figure.hasLongRun()) {
        reading.tip +=
            u'\n' + (value ? FigureRows::tr("Measured over %1, since the last change.")
                                 .arg(QString::fromStdString(
                                     formatDuration(static_cast<double>(moment.figures.period))))
                           : FigureRows::tr("Too few items have completed since the last change."));
    }
    const std::string_view name = figure.kind->name;
    if (name == "lead_time" && isOverloaded && value) {
        return {FigureRows::tr("growing"),
                FigureRows::tr("More comes in than can go out, so there is no steady lead time. "
                               "The latest items took %1.")
                    .arg(reading.value)};
    }
    if (name == "memory") {
        // So that it moves for a few documents and for a runaway alike.
        return {
            value ? reading.value : QString(),
            reading.tip + u' ' +
                FigureRows::tr("The bar runs from 1 MB to 100 GB, ten times more for each fifth."),
            std::clamp((std::log10(std::max(1.0, value.value_or(0))) - 6) / 5, 0.0, 1.0)};
    }
    const bool isZeroSoFar =
        name == "merged" ? value == 0
                         : name.starts_with("failed") && moment.rules().counts().failed == 0;
    return name == "threads_held" ? threadsIn(playback, reading)
           : isZeroSoFar          ? FigureReading{}
                                  : reading;
}

} // namespace

QVariantList FigureRows::named(const QStringList& names) const {
    QObjectList found;
    std::ranges::transform(names, std::back_inserter(found),
                           [&](const QString& name) { return findChild<FigureRow*>(name); });
    return asModel(found);
}

void FigureRows::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &FigureRows::refresh);
    refresh();
}

FigureRows::FigureRows(QObject* parent) : WorkspaceView(parent) {
    for (const FigureKind& kind : allFigureKinds() | std::views::filter(&FigureKind::inPanel)) {
        auto* row = new FigureRow(this);
        row->setObjectName(QString::fromUtf8(kind.name));
        row->kind = &kind;
        row->settles = kind.mean != nullptr;
        row->label = QString::fromStdString(say(kind.label));
    }
}

void FigureRows::refresh() {
    const Moment moment = playback().moment();
    const bool isOverloaded = workspace().getSession()->showsVerdict() &&
                              moment.verdict != nullptr && moment.verdict->estimate.unstable;
    const Playback* rival = workspace().getPlaybackController()->getPair().getBaseline();
    for (FigureRow* row : findChildren<FigureRow*>()) {
        const Figure figure{row->kind};
        const FigureReading own = readingOf(figure, playback(), playback(), isOverloaded);
        const QString other =
            rival != nullptr ? readingOf(figure, *rival, playback(), false).value : QString();
        const QString note = QString::fromStdString(settlingText(figure, playback(), moment));
        if (auto shown = std::tie(row->value, row->tip, row->gauge, row->rivalValue, row->note);
            shown != std::tie(own.value, own.tip, own.gauge, other, note)) {
            shown = std::tie(own.value, own.tip, own.gauge, other, note);
            emit row->changed();
        }
    }
}

} // namespace kanbanflow
