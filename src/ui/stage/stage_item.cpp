#include "ui/stage/stage_item.h"

#include "playback/slider_specs.h"
#include "scenario/keys.h"

namespace kanbanflow {
namespace {

constexpr double longestFrame = 1.0 / 30;
/// In pixels. A flow that is too large even for names of this size is drawn without them.
constexpr double smallestNames = 11;

/// The one that its − and + change.
Setting settingOf(NodeOrLink element) {
    return element.node != none ? Setting{Knob::maxForks, element.node}
                                : Setting{Knob::trays, element.link};
}

} // namespace

StageItem::StageItem(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setOpaquePainting(true);
    stage_.marks.isAdjustable = [this](NodeOrLink element) { return isAdjustable(element); };
    connect(this, &StageItem::pointerChanged, this, [this] {
        stepped_ = (pointer_ - steppedAt_).manhattanLength() < 12 ? stepped_ : Hit{};
        if (const NodeOrLink hovered = hitAt(pointer_).element();
            std::exchange(hovered_, hovered) != hovered) {
            update();
        }
        emit tipChanged();
    });
    connect(this, &StageItem::lookChanged, this, &StageItem::refit);
}

void StageItem::classBegin() {
    QQuickPaintedItem::classBegin();
    workspace_ = WorkspaceInQml::create(qmlEngine(this));
    connect(workspace_->getPlaybackController(), &PlaybackController::metricsChanged, this,
            &StageItem::tipChanged);
    connect(workspace_->getPlaybackController(), &PlaybackController::ticked, this,
            &StageItem::follow);
    const auto showAnew = [this] {
        stepped_ = {};
        hovered_ = {};
        deselect();
        // An edit leaves the view where the user has put it.
        if (!editing_ || camera_.isAimed()) {
            camera_.aimAt(cued_ = {});
        }
        refit();
    };
    connect(workspace_->getPlaybackController(), &PlaybackController::started, this, showAnew);
    connect(workspace_->getDocumentController(), &DocumentController::changed, this,
            [this, showAnew] {
                if (editing_) {
                    showAnew();
                }
            });
}

void StageItem::geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry) {
    QQuickPaintedItem::geometryChange(newGeometry, oldGeometry);
    refit();
}

const Playback* StageItem::playback() const {
    return showsRival_ ? workspace_->getPlaybackController()->getPair().getBaseline()
                       : workspace_->getPlaybackController()->getPair().shown();
}

const Stage* StageItem::stage() const {
    if (playback() == nullptr || width() <= 0 || height() <= 0) {
        return nullptr;
    }
    const bool isMarked = !showsRival_ && workspace_->getSession()->isScripted();
    stage_.setAspect(editing_ ? std::nullopt : std::optional(width() / height()));
    stage_.show(*playback(), workspace_->getPlaybackController()->hasMotion());
    stage_.marks.followed =
        showsRival_ ? Followed{} : workspace_->getPlaybackController()->getFollowed();
    stage_.marks.highlighted =
        isMarked ? workspace_->getLessonPlayer().step().highlight : std::vector<NodeOrLink>{};
    stage_.marks.active = {hovered_, selected_.element()};
    return &stage_;
}

Moment StageItem::moment() const {
    Moment moment = playback()->moment();
    // The verdict is that of the settings on the sliders.
    moment.verdict =
        workspace_->getSession()->showsVerdict() && !showsRival_ ? moment.verdict : nullptr;
    return moment;
}

void StageItem::refit() {
    if (stage() != nullptr) {
        frameStage();
        camera_.snapToAim();
        frameStage();
        camera_.snapToAim();
        cameraMoved();
    }
}

void StageItem::frameStage() {
    if (const Closeup cued = closeupAt(playback()->scenario(), playback()->now());
        std::exchange(cued_, cued) != cued) {
        camera_.aimAt(cued);
    }
    camera_.frame(stage_, {size(), editing_ ? 0.8 * largestFit_ : largestFit_, smallestText_,
                           editing_ ? 40.0 : 12.0});
}

void StageItem::follow(double seconds) {
    if (stage() != nullptr) {
        frameStage();
        if (camera_.advance(workspace_->getPlaybackController()->hasMotion()
                                ? std::min(seconds, longestFrame)
                                : noLimit)) {
            frameStage();
            emit cameraChanged();
        }
    }
    if (const bool moving = stage() != nullptr && (stage_.isMoving() || camera_.isGliding());
        std::exchange(moving_, moving) != moving) {
        emit movingChanged();
    }
    if (selected_.fork != none) {
        emit forkChanged();
    }
    update();
}

void StageItem::paint(QPainter* painter) {
    if (stage() == nullptr || colors_ == nullptr) {
        return;
    }
    painter->setTransform(camera_.transform(), true);
    Canvas canvas(*painter, colors_->palette());
    canvas.smallestText = smallestNames;
    stage_.paint(canvas, moment(), editing_ ? overlay_ : Overlay());

    if (selectedFork() != nullptr) {
        const QRectF slot = stage_.layout().nodes[selected_.node].slot(selected_.fork);
        canvas.roundBox(slot.adjusted(-2, -2, 2, 2), 10, Qt::NoBrush, QPen(colors_->accent(), 3));
    }
}

void StageItem::cameraMoved() {
    emit cameraChanged();
    emit forkChanged();
    update();
}

void StageItem::userMovedCamera() {
    cameraMoved();
    if (stage() != nullptr && !showsRival_) {
        workspace_->getSession()->setCameraTarget(camera_.closeupOf(stage_));
    }
}

void StageItem::fit() {
    camera_.aimAt({});
    if (stage() != nullptr) {
        frameStage();
    }
    userMovedCamera();
}

void StageItem::zoomBy(double factor, QPointF about) {
    camera_.zoomBy(factor, about);
    if (stage() != nullptr) {
        frameStage();
    }
    userMovedCamera();
}

void StageItem::panBy(QPointF pixels) {
    camera_.panBy(pixels);
    userMovedCamera();
}

Hit StageItem::hitAt(QPointF point) const {
    // One more fork can move its own + away, so that holds until the pointer moves.
    if (stepped_.step && (point - steppedAt_).manhattanLength() < 12) {
        return stepped_;
    }
    return stage() != nullptr ? stage_.hitAt(camera_.transform().inverted().map(point), moment())
                              : Hit{};
}

void StageItem::click(QPointF point) {
    if (showsRival_ || workspace_->getPlaybackController()->isSketching()) {
        return;
    }
    if (const Hit hit = hitAt(point); hit.step.value_or(0) != 0) {
        stepAndHold(hit, point, hit.step.value_or(0));
        select(hit);
        return;
    }
    if (const Followed clicked = stage_.trayAt(camera_.transform().inverted().map(point), moment());
        stage_.marks.followed.isAny() && clicked.isAny()) {
        workspace_->getPlaybackController()->follow(clicked);
        return;
    }
    select(hitAt(point));
}

bool StageItem::isOverControl() const {
    const Hit hit = hitAt(pointer_);
    return hit.fork != none || hit.step.value_or(0) != 0;
}

bool StageItem::isAdjustable(NodeOrLink element) const {
    if (showsRival_ || editing_ || workspace_->getPlaybackController()->isSketching()) {
        return false;
    }
    const Scenario& scenario = playback()->scenario();
    if (!workspace_->getSession()->isScripted()) {
        return element.node != none ||
               scenario.graph.links[element.link].policy != Policy::unbounded;
    }
    const Setting setting = settingOf(element);
    return std::ranges::any_of(
        slidersNamed(workspace_->getLessonPlayer().step().panels.sliders, scenario).controls,
        [&](const SliderSpec& slider) {
            return slider.knob == setting.knob &&
                   std::ranges::contains(slider.targets, setting.target);
        });
}

void StageItem::step(NodeOrLink element, int step) {
    const Scenario& scenario = playback()->scenario();
    Setting setting = settingOf(element);
    setting.value = scenario.valueOf(setting) + step;
    if (setting.value >= 0 &&
        setting.value <= keyOf(setting, scenario.graph).mostFor(scenario, setting.target)) {
        workspace_->getSession()->moveSliders({setting});
    }
}

void StageItem::stepAndHold(const Hit& hit, QPointF point, int step) {
    stepped_ = {.node = hit.node, .link = hit.link, .step = hit.step};
    steppedAt_ = point;
    if (isAdjustable(hit.element())) {
        this->step(hit.element(), step);
    }
    emit tipChanged();
}

bool StageItem::stepAt(QPointF point, int step) {
    const Hit hit = hitAt(point);
    if (hit.step && step != 0) {
        stepAndHold(hit, point, step);
    }
    return hit.step.has_value();
}

void StageItem::stepSelected(int step) {
    if (stage() == nullptr) {
        return;
    }
    const bool hasLinks = playback()->scenario().graph.linkCount() > 0;
    const NodeOrLink element = selected_.element() != NodeOrLink{} ? selected_.element()
                               : hasLinks                          ? NodeOrLink{none, 0}
                                                                   : NodeOrLink{0};
    if (isAdjustable(element)) {
        this->step(element, step);
    }
}

QRectF StageItem::placeOf(const QString& term) const {
    if (stage() == nullptr) {
        return {};
    }
    const Frame shown = frame();
    QRectF place;
    for (const Label& label : shown.labels | std::views::reverse) {
        place = label.adjusts != NodeOrLink{} && label.text.startsWith(term) ? label.box : place;
    }
    for (const TrayPicture& tray : shown.trays) {
        if (tray.link == 0 && tray.card == 1 && (term == u"tray" || term == u"card")) {
            place = QRectF(-27, term == u"card" ? 3 : -27, 54, term == u"card" ? 25 : 54)
                        .translated(tray.centre);
        }
    }
    return camera_.transform().mapRect(place);
}

void StageItem::reveal(NodeOrLink element) {
    const QRectF area = camera_.transform().mapRect(stage_.areaOf(element));
    if (!camera_.fits() && !boundingRect().contains(area)) {
        panBy(boundingRect().center() - area.center());
    }
}

void StageItem::select(const Hit& hit) {
    selected_ = hit;
    if (selected_.node != none || selected_.link != none) {
        emit picked(selected_.node, selected_.link);
    }
    emit forkChanged();
    update();
}

void StageItem::deselect() {
    selected_ = {};
    emit forkChanged();
    update();
}

const ForkView* StageItem::selectedFork() const {
    if (selected_.fork == none || stage() == nullptr) {
        return nullptr;
    }
    const auto& forks = stage_.forks()[selected_.node];
    return selected_.fork < std::ssize(forks) && forks[selected_.fork].state != ForkState::gone
               ? &forks[selected_.fork]
               : nullptr;
}

QString StageItem::forkTitle() const {
    const ForkView* fork = selectedFork();
    if (fork == nullptr) {
        return {};
    }
    const QString node = oneLine(playback()->scenario().graph.nodes[selected_.node].name);
    return tr("Fork %1 of %2: %3").arg(QString::number(selected_.fork + 1), node, fork->word());
}

QString StageItem::forkText() const {
    const ForkView* fork = selectedFork();
    return fork != nullptr ? fork->explanation(moment()) : QString();
}

bool StageItem::isForkStalled() const {
    const ForkView* fork = selectedFork();
    return fork != nullptr && fork->stalled;
}

QRectF StageItem::forkRect() const {
    if (selectedFork() == nullptr) {
        return {};
    }
    return camera_.transform().mapRect(stage_.layout().nodes[selected_.node].slot(selected_.fork));
}

void StageItem::toggleStall() {
    if (selectedFork() != nullptr) {
        const int stalled = moment().rules().node(selected_.node).stalled;
        workspace_->getSession()->moveSliders(
            {{Knob::stalled, selected_.node, stalled + (isForkStalled() ? -1.0 : 1.0),
              selected_.fork}});
    }
}

} // namespace kanbanflow
