#include "ui/edit/edit_gestures.h"

namespace kanbanflow {
namespace {

/// In pixels.
constexpr double leastDrag = 6;
constexpr double leastPortRadius = 9;

void ring(const Canvas& canvas, const QRectF& area, const QColor& color,
          Qt::PenStyle style = Qt::SolidLine) {
    canvas.roundBox(area.adjusted(-6, -6, 6, 6), 18, Qt::NoBrush,
                    QPen(color, std::max(3.5, 2.5 / canvas.zoom()), style));
}

} // namespace

EditGestures::EditGestures(QObject* parent) : QObject(parent) {
    connect(this, &EditGestures::changed, this, [this] {
        if (editor_ != nullptr && stage_ != nullptr) {
            editor_->setStage(stage_);
            stage_->setOverlay([self = QPointer(this)](const Canvas& canvas) {
                if (self != nullptr) {
                    self->paint(canvas);
                }
            });
            connect(editor_, &Editor::selectionChanged, stage_,
                    [stage = stage_] { stage->update(); });
        }
    });
}

const Stage* EditGestures::shown() const { return stage_->stage(); }

double EditGestures::portRadius() const {
    return std::max(13.0, leastPortRadius / stage_->stageTransform().m11());
}

NodeOrLink EditGestures::elementAt(QPointF point) const {
    if (shown() == nullptr) {
        return {};
    }
    const Hit hit = shown()->hitAt(
        point, editor_->workspace().getPlaybackController()->getPair().shown()->moment());
    return {hit.node, hit.link};
}

void EditGestures::press(QPointF point, bool adds) {
    from_ = to_ = onStage(point);
    moved_ = false;
    adds_ = adds;
    grabbed_ = elementAt(from_);
    drag_ = grabbed_.node != none ? Drag::nodes : Drag::band;
    for (NodeId id = 0; id < editor_->graph().nodeCount(); ++id) {
        if (QLineF(from_, portOf(shown()->areaOf({id}))).length() <= 1.3 * portRadius()) {
            grabbed_ = {id};
            drag_ = Drag::link;
            adds_ = false;
            editor_->select({grabbed_});
        }
    }
    if (!adds_ && grabbed_.node != none && !std::ranges::contains(editor_->selection(), grabbed_)) {
        editor_->select({grabbed_});
    }
}

void EditGestures::move(QPointF point) {
    to_ = onStage(point);
    moved_ = moved_ || QLineF(from_, to_).length() * stage_->stageTransform().m11() > leastDrag;
    stage_->update();
}

void EditGestures::cancel() {
    drag_ = Drag::nothing;
    stage_->update();
}

NodeOrLink EditGestures::target() const {
    const NodeOrLink element = elementAt(to_);
    if (drag_ == Drag::link) {
        return {element.node};
    }
    if (element.link == none) {
        return !std::ranges::contains(editor_->selection(), element) ? element : NodeOrLink{};
    }
    const LinkSpec& link = editor_->graph().links[element.link];
    const bool isOwn = std::ranges::contains(link.from, grabbed_.node) ||
                       std::ranges::contains(link.to, grabbed_.node);
    return editor_->selectedNodeCount() == 1 && !isOwn ? element : NodeOrLink{};
}

void EditGestures::release() {
    const NodeOrLink dropped =
        drag_ == Drag::nodes || drag_ == Drag::link ? target() : NodeOrLink{};
    const Drag drag = drag_;
    cancel();
    if (drag == Drag::nothing) {
        return;
    }
    if (!moved_ && drag == Drag::link) {
        editor_->addNode();
    } else if (!moved_ && adds_ && grabbed_ != NodeOrLink{}) {
        editor_->toggle(grabbed_);
    } else if (!moved_) {
        editor_->select(grabbed_ == NodeOrLink{} ? std::vector<NodeOrLink>{}
                                                 : std::vector{grabbed_});
    } else if (drag == Drag::band) {
        std::vector<NodeOrLink> elements = adds_ ? editor_->selection() : std::vector<NodeOrLink>{};
        for (NodeId id = 0; id < editor_->graph().nodeCount(); ++id) {
            if (QRectF(from_, to_).normalized().intersects(shown()->areaOf({id})) &&
                !std::ranges::contains(elements, NodeOrLink{id})) {
                elements.push_back({id});
            }
        }
        editor_->select(std::move(elements));
    } else if (dropped.node != none) {
        editor_->linkTo(dropped.node);
    } else if (dropped.link != none) {
        editor_->insertInto(dropped.link);
    } else if (drag == Drag::link) {
        editor_->addNodeAt(to_, grabbed_.node);
    } else {
        editor_->moveBy(to_ - from_, false);
    }
}

void EditGestures::doubleClick(QPointF point) {
    // A click on a port has added a node already.
    const bool onPort = drag_ == Drag::link;
    cancel();
    if (elementAt(onStage(point)) == NodeOrLink{} && !onPort) {
        editor_->addNodeAt(onStage(point), none);
    }
    emit editor_->renameRequested();
}

void EditGestures::reveal() {
    if (!editor_->selection().empty()) {
        stage_->reveal(editor_->selection().back());
    }
}

void EditGestures::paint(const Canvas& canvas) const {
    const Stage& stage = *shown();
    const Palette& palette = canvas.palette();
    const auto isShown = [&](NodeOrLink element) {
        return element.node != none ||
               (element.link != none && stage.layout().links[element.link].isShown());
    };
    if (!editor_->document().isEditable()) {
        return;
    }
    for (const NodeOrLink element : editor_->selection()) {
        if (isShown(element)) {
            ring(canvas, stage.areaOf(element), palette.accent);
        }
    }
    const Problem problem = editor_->document().draft().problem.value_or(Problem{});
    if (const NodeOrLink element =
            problem.link != none ? NodeOrLink{none, problem.link} : NodeOrLink{problem.node};
        isShown(element)) {
        const QRectF area = stage.areaOf(element).adjusted(-6, -6, 6, 6);
        ring(canvas, area, palette.danger, Qt::DashLine);
        // Down to the words, which stand under the stage.
        const QPointF foot(area.center().x(), area.bottom() + 6);
        canvas.stroke(QPolygonF({foot, QPointF(foot.x(), onStage({0, stage_->height()}).y())}),
                      palette.danger, 2 / canvas.zoom());
    }
    const double radius = portRadius();
    for (const NodeCard& card : stage.layout().nodes) {
        const QPointF port = portOf(card.body());
        canvas.roundBox(QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(port), radius,
                        palette.accent);
        for (const QPointF arm : {QPointF(radius / 2, 0), QPointF(0, radius / 2)}) {
            canvas.stroke(QPolygonF({port - arm, port + arm}), palette.onAccent, radius / 5);
        }
    }
    if (drag_ != Drag::nothing && moved_) {
        paintDrag(canvas, stage);
    }
}

void EditGestures::paintDrag(const Canvas& canvas, const Stage& stage) const {
    const Palette& palette = canvas.palette();
    if (drag_ == Drag::band) {
        canvas.roundBox(QRectF(from_, to_).normalized(), 0, Qt::NoBrush,
                        QPen(palette.accent, 2 / canvas.zoom(), Qt::DashLine));
        return;
    }
    const NodeOrLink dropped = target();
    if (dropped != NodeOrLink{}) {
        ring(canvas, stage.areaOf(dropped), palette.working);
    }
    for (const NodeId id : editor_->selectedNodes()) {
        if (drag_ == Drag::link || dropped.node != none) {
            canvas.stroke(QPolygonF({portOf(stage.areaOf({id})), to_}), palette.accent, 5);
        } else {
            ring(canvas, stage.areaOf({id}).translated(to_ - from_), palette.accent, Qt::DashLine);
        }
    }
}

} // namespace kanbanflow
