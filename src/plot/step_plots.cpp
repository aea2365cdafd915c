#include "plot/step_plots.h"

#include "engine/text.h"
#include "paint/canvas.h"
#include "playback/slider_sweep.h"
#include "plot/job_plots.h"
#include "plot/limit_plot.h"
#include "plot/sweep_plots.h"
#include "plot/time_plots.h"

namespace kanbanflow {

StepPlots::StepPlots(const Panels& panels, const Playback& playback)
    : sliders_(slidersNamed(panels.sliders, playback.scenario()).controls),
      followed_{.item = playback.moment().rules().counts().started + 1} {
    const Scenario scenario = playback.ahead();
    if (std::ranges::contains(panels.charts, "sweep") && !sliders_.empty()) {
        sweeps_.try_emplace("sweep", scenario,
                            std::vector{sweepAxisFor(sliders_[0], scenario, {})});
    }
    if (std::ranges::contains(panels.charts, "heat_map") && sliders_.size() > 1) {
        sweeps_.try_emplace("heat_map", scenario,
                            std::vector{sweepAxisFor(sliders_[0], scenario, 0),
                                        sweepAxisFor(sliders_[1], scenario, 1)});
    }
}

void StepPlots::measure(const std::stop_token& stop) {
    constexpr std::int64_t jobsForPoint = 100'000;
    for (Sweep& sweep : sweeps_ | std::views::values) {
        sweep.measure({itemsWorth(jobsForPoint, sweep.scenario()), stop, Effort::Patience::hasty});
    }
    isMeasured_ = true;
}

Plot StepPlots::sweepPlot(const Sweep& sweep, const Playback& playback) const {
    const auto swept = sliders_ | std::views::take(sweep.axes().size());
    return plotsOf(sweep,
                   mapped<QStringList>(
                       swept, [](const SliderSpec& slider) { return oneLine(slider.label); }),
                   mapped(swept,
                          [&](const SliderSpec& slider) {
                              return slider.valueIn(playback.scenario());
                          }))
        .front();
}

Plot StepPlots::plotNamed(const std::string& name, const Playback& playback) const {
    // In the order of their names.
    constexpr std::array ofHistory{cumulativeFlowPlot, leadTimeHistogram, statePlot, forkLanePlot};
    if (const auto index = static_cast<std::size_t>(std::ranges::find(exploreChartNames, name) -
                                                    exploreChartNames.begin());
        index < ofHistory.size()) {
        return ofHistory.at(index)(playback);
    }
    if (name == "follow") {
        return followPlot(playback, followed_);
    }
    if (name == "limits" && playback.verdict() != nullptr) {
        return limitPlot(playback.scenario(), *playback.verdict());
    }
    const auto sweep = sweeps_.find(name);
    return isMeasured_ && sweep != sweeps_.end() ? sweepPlot(sweep->second, playback)
                                                 : Plot{.excuse = Plot::tr("Measuring")};
}

} // namespace kanbanflow
