#include "ui/explore/sweep_view.h"

#include "base/quantity.h"
#include "playback/slider_sweep.h"
#include "plot/sweep_plots.h"

namespace kanbanflow {
namespace {

/// For each point, in passes that replace one another.
constexpr std::array jobsPerPass{8'000, 60'000, 300'000, 1'200'000};

} // namespace

void SweepView::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            &SweepView::listSettings);
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this,
            &SweepView::refresh);
    connect(this, &SweepView::choiceChanged, this, [this] {
        sweep_.reset();
        basis_.clear();
        refresh();
    });
    connect(&background_, &BackgroundJob::busyChanged, this, &SweepView::statusChanged);
    connect(&background_, &BackgroundJob::failed, this, &SweepView::showExcuse);
    connect(&throughput_, &PlotSource::clicked, this, &SweepView::applyPoint);
    connect(&leadTime_, &PlotSource::clicked, this, &SweepView::applyPoint);
    listSettings();
}

void SweepView::listSettings() {
    controls_.clear();
    const QStringList titlesBefore = std::exchange(titles_, {});
    for (const SliderSpecGroup& group : slidersFor(playback().scenario())) {
        for (const SliderSpec& control : group.controls) {
            if (control.kind == none) {
                controls_.push_back(control);
                titles_ << oneLine(group.node == none && group.link == none
                                       ? control.label
                                       : group.title + ": " + control.label);
            }
        }
    }
    if (titles_ != titlesBefore) {
        chooseLikelySettings();
    }
    emit settingsChanged();
    emit choiceChanged();
}

void SweepView::chooseLikelySettings() {
    // A slider that has a value to mark, against the forks of the slowest node.
    const Scenario& scenario = playback().scenario();
    const auto indexOf = [&](auto control) {
        return control == controls_.end() ? 0 : static_cast<int>(control - controls_.begin());
    };
    first_ = indexOf(std::ranges::find_if(controls_, [&](const SliderSpec& control) {
        return (control.knob == Knob::trays || control.knob == Knob::maxInFlight) &&
               control.valueIn(scenario).value_or(noLimit) != noLimit;
    }));
    second_ = indexOf(std::ranges::max_element(controls_, {}, [&](const SliderSpec& control) {
        const NodeId id = control.targets.front();
        return control.knob == Knob::maxForks ? scenario.models[id].meanTimes().front() /
                                                    std::max(1, scenario.graph.nodes[id].maxForks)
                                              : -1;
    }));
}

void SweepView::refresh() {
    if (!active_) {
        background_.cancel();
        return;
    }
    if (controls_.empty() || (heatMap_ && first_ == second_)) {
        background_.cancel();
        showExcuse(tr("Choose two different settings."));
        return;
    }
    const Scenario scenario = playback().ahead();
    std::vector<SweepAxis> axes;
    std::vector<double> basis;
    Scenario rest = scenario;
    for (const int index : chosen()) {
        const SliderSpec& control = controls_.at(index);
        axes.push_back(
            sweepAxisFor(control, scenario, heatMap_ ? std::optional(axes.size()) : std::nullopt));
        std::ranges::transform(
            axes.back().values, std::back_inserter(basis),
            [](const SweepAxis::Value& value) { return value.number.value_or(0); });
        rest = with(rest, control.settingsFor(0, rest));
    }
    basis.append_range(rest.liveValues());
    if (std::exchange(basis_, basis) == basis) {
        show();
        return;
    }
    if (!sweep_) {
        showExcuse(tr("Measuring…"));
    }
    background_.start(
        [this, scenario, axes](const std::stop_token& stop, const BackgroundJob::Post& post) {
            Sweep sweep(scenario, axes);
            for (const int jobs : jobsPerPass) {
                // The first curve should come at once, even with gaps.
                sweep.measure({itemsWorth(jobs, scenario), stop,
                               jobs == jobsPerPass.front() ? Effort::Patience::hasty
                                                           : Effort::Patience::limited});
                post([this, sweep] {
                    sweep_ = sweep;
                    show();
                });
                if (jobs != jobsPerPass.front() && sweep.precision() <= usualPrecision) {
                    break;
                }
            }
        });
}

void SweepView::show() {
    if (!sweep_) {
        return;
    }
    QStringList titles;
    std::vector<std::optional<double>> now;
    for (const int index : chosen()) {
        titles << titles_.at(index);
        now.push_back(controls_.at(index).valueIn(playback().scenario()));
    }
    const std::vector<Plot> plots = plotsOf(*sweep_, titles, now);
    throughput_.show(plots.front());
    leadTime_.show(plots.back());
    status_ = tr("Within ±%1%. Click a point to apply it.")
                  .arg(std::max(0.1, 100 * sweep_->precision()), 0, 'f', 1);
    emit statusChanged();
}

void SweepView::showExcuse(const QString& excuse) {
    sweep_.reset();
    throughput_.show({.title = tr("Throughput"), .excuse = excuse});
    leadTime_.show({.title = tr("Lead time"), .excuse = excuse});
    status_.clear();
    emit statusChanged();
}

void SweepView::applyPoint(QPointF point) {
    const Plot& plot = throughput_.plot();
    if (!sweep_ || (heatMap_ && !QRectF(0, 0, plot.x.to, plot.y.to).contains(point))) {
        return;
    }
    std::vector<Setting> settings;
    for (std::size_t axis = 0; axis < sweep_->axes().size(); ++axis) {
        const auto& values = sweep_->axes()[axis].values;
        auto index = static_cast<std::size_t>(std::max(0.0, axis == 0 ? point.x() : point.y()));
        if (!heatMap_) {
            const auto& dots = plot.lines.front().points;
            index = std::ranges::min_element(
                        dots, {}, [&](QPointF dot) { return std::abs(dot.x() - point.x()); }) -
                    dots.begin();
        }
        const double value = values[std::min(index, values.size() - 1)].number.value_or(0);
        settings.append_range(
            controls_.at(chosen()[axis]).settingsFor(value, playback().scenario()));
    }
    workspace().getSession()->moveSliders(settings);
}

} // namespace kanbanflow
