#include "ui/stage/accessible_stage.h"

#include "stage/captions.h"

#include <QAccessible>

namespace kanbanflow {

void AccessibleStage::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &AccessibleStage::refresh);
    connect(stage_, &StageItem::cameraChanged, this, &AccessibleStage::refresh);
    refresh();
}

void AccessibleStage::rebuild() {
    const QList<AccessibleEntry*> old = std::exchange(entries_, {});
    const Graph& graph = playback().scenario().graph;
    for (const NodeOrLink element : stage_->stage()->elements()) {
        AccessibleEntry& entry = *entries_.emplaceBack(new AccessibleEntry(this));
        entry.element = element;
        entry.name = Captions::nameOf(element, graph);
    }
    current_ = 0;
    emit entriesChanged();
    std::ranges::for_each(old, &QObject::deleteLater);
}

void AccessibleStage::refresh() {
    if (stage_->stage() == nullptr || workspace().getPlaybackController()->isSketching()) {
        return;
    }
    if (std::exchange(listed_, playback().start()) != playback().start()) {
        rebuild();
    }
    const Moment moment = playback().moment();
    const Captions captions(moment);
    for (qsizetype index = 0; index < entries_.size(); ++index) {
        AccessibleEntry& entry = *entries_[index];
        const bool wasCurrent = std::exchange(entry.current, index == current_);
        if (wasCurrent || entry.current || QAccessible::isActive()) {
            const auto [node, link] = entry.element;
            QStringList parts =
                node != none
                    ? QStringList{captions.verdictOn(node), captions.timeOf(node),
                                  captions.forksOf(node), captions.sharesOf(node),
                                  captions.traitsOf(node)}
                    : QStringList{
                          captions.limitOf(link),
                          captions.queueOf(
                              link, Side::downstream,
                              static_cast<int>(moment.rules().link(link).downstream.size()))};
            parts.removeAll(QString());
            entry.description = parts.join(QStringLiteral(". "));
            entry.rect = stage_->stageTransform().mapRect(stage_->stage()->areaOf(entry.element));
            emit entry.changed();
        }
    }
}

void AccessibleStage::move(int offset) {
    current_ = (current_ + offset + entries_.size()) % entries_.size();
    const NodeOrLink element = entries_[current_]->element;
    stage_->select({.node = element.node, .link = element.link});
    stage_->reveal(element);
    refresh();
}

void AccessibleStage::moveFork(int offset) {
    if (const NodeId node = entries_[current_]->element.node; node != none) {
        const auto forks = static_cast<int>(stage_->stage()->forks()[node].size());
        const int fork = stage_->selected().node == node ? stage_->selected().fork : none;
        stage_->select({node, std::clamp(fork + offset, none, forks - 1)});
    }
}

} // namespace kanbanflow
