#include "ui/stage/source_listing.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostNumbers = 3;

QString listOf(std::vector<std::int64_t> items) {
    std::ranges::sort(items);
    QStringList words;
    const std::size_t shown = items.size() > mostNumbers ? mostNumbers - 1 : items.size();
    std::for_each_n(items.begin(), shown,
                    [&](std::int64_t item) { words << QString::number(item); });
    if (shown < items.size()) {
        words << u'+' + QString::number(items.size() - shown);
    }
    return words.join(u',');
}

} // namespace

void SourceListing::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            &SourceListing::rebuild);
    connect(workspace.getPlaybackController(), &PlaybackController::ticked, this,
            &SourceListing::refresh);
    rebuild();
}

void SourceListing::rebuild() {
    const QList<SourceLine*> old = std::exchange(lines_, {});
    if (const auto& procedure = playback().scenario().procedure;
        procedure && !procedure->listing.empty()) {
        const QString listing = QString::fromStdString(procedure->listing);
        const qsizetype indent = listing.indexOf(listing.trimmed());
        for (const QString& code : listing.split(u'\n')) {
            lines_.emplaceBack(new SourceLine(this))->code =
                code.mid(indent).replace(QStringLiteral("    "), QStringLiteral("  "));
        }
        firstLine_ = procedure->firstLine;
    }
    emit linesChanged();
    std::ranges::for_each(old, &QObject::deleteLater);
}

void SourceListing::refresh() {
    if (lines_.empty()) {
        return;
    }
    const Moment moment = playback().moment();
    const Rules& rules = moment.rules();
    std::map<int, std::vector<std::int64_t>> working;
    std::map<int, std::vector<std::int64_t>> waiting;
    const auto place = [&](auto& lines, PartId part) {
        lines[moment.replay.lineOf(part) - firstLine_].push_back(rules.itemOf(part).number);
    };
    for (const Job& job : rules.jobs()) {
        if (job.state == JobState::working && job.input.link != none) {
            place(working, job.part);
        } else if (job.state == JobState::hung) {
            std::ranges::for_each(job.made, [&](PartId part) { place(waiting, part); });
        }
    }
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        std::ranges::for_each(rules.link(id).downstream,
                              [&](const Product& product) { place(waiting, product.part); });
        std::ranges::for_each(rules.link(id).line,
                              [&](const Offer& offer) { place(waiting, offer.part); });
    }
    for (int index = 0; index < lines_.size(); ++index) {
        SourceLine& line = *lines_[index];
        const std::pair now{listOf(working[index]), listOf(waiting[index])};
        if (now != std::pair{line.working, line.waiting}) {
            std::tie(line.working, line.waiting) = now;
            emit line.changed();
        }
    }
}

} // namespace kanbanflow
