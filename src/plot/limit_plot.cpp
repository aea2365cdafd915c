#include "plot/limit_plot.h"

#include "base/quantity.h"
#include "paint/canvas.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostBars = 10;

} // namespace

Plot limitPlot(const Scenario& scenario, const Verdict& verdict) {
    const Estimate& estimate = verdict.estimate;
    const Unit unit = rateUnitFor(scenario.rateBasis());
    const double perUnit = unit.size / oneSecond;
    Plot plot{Plot::tr("What each resource allows, %1/%2")
                  .arg(oneLine(scenario.itemWord(true)), QString::fromUtf8(unit.name)),
              Plot::tr("Its forks, trays, threads or places, over the time for which each "
                       "completed item holds one. The shortest bar is the ceiling.")};
    plot.table = {{"resource", "units", "seconds_per_item", "allows_per_s"}};
    QStringList rows;
    for (const Bound& bound : estimate.bounds) {
        plot.table.push_back({describe(bound, scenario.graph), bound.units, bound.secondsPerItem,
                              bound.perSecond()});
        if (plot.blocks.size() < mostBars) {
            const QString sum =
                QString::fromStdString(formatNumber(bound.units) + " ÷ " +
                                       formatDuration(bound.secondsPerItem * oneSecond) + " = ");
            plot.blocks.push_back({QRectF(0, static_cast<double>(rows.size()) + 0.08,
                                          bound.perSecond() * perUnit, 0.84),
                                   std::ranges::any_of(verdict.bottleneck,
                                                       [&](const Bound& limit) {
                                                           return limit.type == bound.type &&
                                                                  limit.id == bound.id;
                                                       })
                                       ? blockedInk
                                       : 0,
                                   0.4, sum + shortNumber(bound.perSecond() * perUnit)});
            rows << oneLine(bound.name(scenario.graph));
        }
    }
    // A resource with far more to spare runs off the edge.
    const double longest = plot.blocks.empty() ? 0 : plot.blocks.back().rect.width();
    plot.x = Axis::between(0, Axis::upTo(estimate.ceiling() > 0
                                             ? std::min(longest, 2.5 * estimate.ceiling() * perUnit)
                                             : longest)
                                  .to);
    plot.y = Axis::ofRows(rows);
    plot.marks = {{estimate.throughput.value * perUnit, Plot::tr("a long run")}};
    return plot;
}

} // namespace kanbanflow
