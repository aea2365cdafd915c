#include "ui/panel/sliders.h"

#include "document/typed_text.h"
#include "scenario/override.h"

#include <QGuiApplication>

namespace kanbanflow {

SliderModel::SliderModel(SliderSpec control, Workspace& workspace, QObject* parent)
    : QObject(parent), control_(std::move(control)), workspace_(&workspace) {
    refresh();
}

void SliderModel::refresh() {
    const Scenario& scenario = workspace_->getPlayback().scenario();
    const QString text = oneLine(control_.textIn(scenario));
    const int stop = control_.stopNearest(scenario);
    if (text != text_ || stop != stop_) {
        text_ = text;
        stop_ = stop;
        emit changed();
    }
}

void SliderModel::hold(bool held) {
    // A slider also counts as pressed while an arrow key is down.
    held_ = held && QGuiApplication::mouseButtons() != Qt::NoButton;
    if (held_) {
        lastMove_.reset();
    }
}

void SliderModel::moveTo(int stop) {
    if (workspace_ == nullptr) {
        return;
    }
    const auto settings = control_.settingsFor(control_.stops.at(std::clamp(stop, 0, lastStop())),
                                               workspace_->getPlayback().scenario());
    const bool continues =
        lastMove_ && (held_ || workspace_->getTransactions()->getScreenTime() - *lastMove_ <
                                   longestPauseInGesture);
    if (!settings.empty()) {
        lastMove_ = workspace_->getTransactions()->getScreenTime();
        emit used();
        workspace_->getSession()->moveSliders(settings, continues);
    }
}

QString SliderModel::enter(const QString& typed) {
    if (workspace_ == nullptr || typed == text_) {
        return {};
    }
    const Scenario& scenario = workspace_->getPlayback().scenario();
    const std::string text =
        withDecimalPoint(withShownUnit(*control_.key, typed.toStdString(), text_.toStdString()));
    emit used();
    try {
        workspace_->getSession()->moveSliders(control_.settingsFor(
            readTypedValue(*control_.key, text, scenario, control_.targets.front()), scenario));
        return {};
    } catch (const InputError& problem) {
        return QString::fromUtf8(problem.cause());
    }
}

void Sliders::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            &Sliders::rebuild);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &Sliders::showBottleneck);
    connect(this, &Sliders::namesChanged, this, &Sliders::rebuild);
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this,
            [this] { std::ranges::for_each(models_, &SliderModel::refresh); });
    rebuild();
}

void Sliders::rebuild() {
    std::ranges::for_each(std::exchange(models_, {}), &SliderModel::retire);
    const QList<SliderGroup*> old = std::exchange(groups_, {});
    const Scenario& scenario = playback().scenario();
    const auto names = mapped(std::as_const(names_), &QString::toStdString);
    for (SliderSpecGroup& controls :
         selective_ ? std::vector{slidersNamed(names, scenario)} : slidersFor(scenario)) {
        auto* group = new SliderGroup(this);
        group->title = oneLine(controls.title);
        group->element = {controls.node, controls.link};
        for (SliderSpec& control : controls.controls) {
            models_.push_back(new SliderModel(std::move(control), workspace(), group));
            connect(models_.back(), &SliderModel::used, this,
                    [this, group] { shown_.keep(group); });
        }
        groups_ << group;
    }
    shown_.reset(groups_);
    emit groupsChanged();
    // After the delegates, which QML deletes later too.
    std::ranges::for_each(old, &QObject::deleteLater);
}

void Sliders::showBottleneck() {
    std::vector<NodeOrLink> elements;
    if (const Verdict* verdict = playback().verdict();
        verdict != nullptr && verdict->type != Verdict::Type::balanced) {
        for (const Bound& bound : verdict->bottleneck) {
            if (bound.type == Bound::Type::forks || bound.type == Bound::Type::trays) {
                elements.push_back(bound.isNode() ? NodeOrLink{bound.id}
                                                  : NodeOrLink{none, bound.id});
            }
        }
    }
    shown_.setBottleneck(elements);
}

} // namespace kanbanflow
