#include "plot/work_time_plot.h"

#include "base/quantity.h"
#include "scenario/random_draws.h"

namespace kanbanflow {
namespace {

constexpr int drawCount = 40'000;
constexpr int workTimeBins = 40;

} // namespace

Plot workTimePlot(const Scenario& scenario, NodeId node) {
    const auto& byKind = scenario.models[node].time.values;
    RandomDraws draws(scenario.graph);
    std::vector<Nanos> times;
    Job job{.node = node};
    for (auto kind = byKind.begin(); times.size() < drawCount;) {
        if (!byKind.empty()) {
            job.kind = kind->first;
            kind = std::next(kind) == byKind.end() ? byKind.begin() : std::next(kind);
        }
        times.push_back(draws.drawDuration(scenario, job));
    }
    std::ranges::sort(times);
    const auto p99 = std::max(1.0, static_cast<double>(times[drawCount * 99 / 100]));
    const Unit unit = timeUnitFor(p99);
    Plot plot{Plot::tr("Work time, %1").arg(QString::fromUtf8(unit.name)),
              Plot::tr("The share of jobs that take each time. The longest 1% may be beyond the "
                       "edge, and each kind counts alike.")};
    plot.x = Axis::upTo(1.02 * p99 / unit.size);
    plot.table = {{"from_s", "to_s", "share"}};
    const double width = plot.x.to * unit.size / workTimeBins;
    const auto below = [&](int bin) {
        return std::ranges::lower_bound(times, bin * width, {},
                                        [](Nanos time) { return static_cast<double>(time); });
    };
    double highest = 0;
    for (int bin = 0; bin < workTimeBins; ++bin) {
        const double share = static_cast<double>(below(bin + 1) - below(bin)) / drawCount;
        highest = std::max(highest, share);
        plot.table.push_back({bin * width / oneSecond, (bin + 1) * width / oneSecond, share});
        if (share > 0) {
            plot.blocks.push_back({QRectF(bin * width / unit.size, 0, width / unit.size, share)});
        }
    }
    plot.y = {0, highest, {}, {{0, {}}}};
    return plot;
}

} // namespace kanbanflow
