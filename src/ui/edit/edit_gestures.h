#pragma once

#include "ui/edit/editor.h"
#include "ui/stage/stage_item.h"

namespace kanbanflow {

/// Turns the pointer's work on the stage into the editor's commands, and draws it meanwhile.
class EditGestures : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::Editor* editor MEMBER editor_ NOTIFY changed REQUIRED)
    Q_PROPERTY(kanbanflow::StageItem* stage MEMBER stage_ NOTIFY changed REQUIRED)

public:
    explicit EditGestures(QObject* parent = nullptr);

    // Points are the stage item's. With `adds`, the selection is added to.
    Q_INVOKABLE void press(QPointF point, bool adds);
    Q_INVOKABLE void move(QPointF point);
    Q_INVOKABLE void release();
    Q_INVOKABLE void cancel();
    Q_INVOKABLE void doubleClick(QPointF point);
    /// Brings the latest of the selection into sight.
    Q_INVOKABLE void reveal();

    /// Where a link is pulled out of a node, in the stage's units.
    static QPointF portOf(const QRectF& card) { return {card.right(), card.top() + 26}; }

signals:
    void changed();

private:
    enum class Drag : std::uint8_t { nothing, nodes, link, band };

    const Stage* shown() const;
    QPointF onStage(QPointF point) const { return stage_->stageTransform().inverted().map(point); }
    double portRadius() const;
    NodeOrLink elementAt(QPointF point) const;
    /// What dropping now would link to or insert into.
    NodeOrLink target() const;
    void paint(const Canvas& canvas) const;
    void paintDrag(const Canvas& canvas, const Stage& stage) const;

    QPointer<Editor> editor_;
    QPointer<StageItem> stage_;
    Drag drag_ = Drag::nothing;
    bool moved_ = false;
    bool adds_ = false;
    NodeOrLink grabbed_;
    QPointF from_;
    QPointF to_;
};

} // namespace kanbanflow
