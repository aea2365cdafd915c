#include "plot/time_plots.h"

#include "playback/time_text.h"

#include <numeric>

namespace kanbanflow {
namespace {

using Sample = ChartHistory::Sample;
using Reading = std::function<std::optional<double>(const Sample&)>;

/// Short, so that the first figures fill the chart.
constexpr double shortestScreenSpan = 4;
constexpr std::size_t mostLines = 6;

void addLine(Plot& plot, const Playback& playback, const QString& name, const Reading& read,
             bool smooth = false) {
    Plot::Line line{name, static_cast<Ink>(plot.lines.size()), {}, styleOf(plot.lines.size())};
    std::deque<double> latest;
    std::deque<Nanos> times;
    const Nanos smoothing = smooth ? playback.scenario().typicalTime() : 0;
    for (const Sample& sample : playback.samples()) {
        if (const auto value = read(sample)) {
            latest.push_back(*value);
            times.push_back(sample.at);
            while (latest.size() > 1 && times.front() <= sample.at - smoothing) {
                latest.pop_front();
                times.pop_front();
            }
            line.points.emplaceBack(toSeconds(sample.at),
                                    std::reduce(latest.begin(), latest.end()) /
                                        static_cast<double>(latest.size()));
        }
    }
    plot.lines.push_back(std::move(line));
}

/// Adds the axes, the marks and the table.
Plot finished(Plot plot, const Playback& playback, double leastTop = 0) {
    const auto samples = playback.samples();
    Nanos start = samples.size() < ChartHistory::mostSamples ? 0 : samples.front().at;
    // A figure that needs some items first does not begin with an empty stretch.
    if (plot.lines.size() == 1 && !plot.lines.front().points.empty()) {
        start =
            std::max<Nanos>(start, std::llround(plot.lines.front().points.front().x() * oneSecond));
    }
    const auto shortest = static_cast<Nanos>(shortestScreenSpan * playback.timeScale() * oneSecond *
                                             std::min(1.0, playback.speed()));
    plot.x =
        timeAxis(start, std::max(playback.moment().now, start + shortest), playback.timeScale(), 2);
    plot.y = Axis::upTo(std::max(leastTop, plot.highest()));
    if (std::ranges::all_of(plot.lines, &QList<QPointF>::isEmpty, &Plot::Line::points)) {
        plot.excuse = Plot::tr("Measuring");
    }
    for (const ChartHistory::Change& change : playback.chartHistory().changes()) {
        if (change.at >= start && change.at <= playback.moment().now) {
            plot.marks.push_back({toSeconds(change.at), oneLine(change.label)});
        }
    }
    plot.table = {{"series", "time_s", plot.title.toStdString()}};
    for (const Plot::Line& line : plot.lines) {
        const std::string name = (line.name.isEmpty() ? plot.title : line.name).toStdString();
        std::ranges::transform(line.points, std::back_inserter(plot.table), [&](QPointF point) {
            return std::vector<Cell>{name, point.x(), point.y()};
        });
    }
    return plot;
}

Reading waitingIn(LinkId id) {
    return [id](const Sample& sample) { return sample.queues[id].meanDownstream.value_or(0); };
}

/// Where only one link leads to a node, the node's name says it in half the room.
QString queueName(const Graph& graph, const LinkSpec& link) {
    const auto rivals = std::ranges::count_if(graph.links, [&](const LinkSpec& other) {
        return other.to == link.to && !other.from.empty();
    });
    return rivals == 1 && link.to.size() == 1
               ? Plot::tr("at %1").arg(oneLine(graph.nodes[link.to.front()].name))
               : oneLine(link.name);
}

} // namespace

Axis timeAxis(Nanos from, Nanos to, double timeScale, int ticks) {
    Axis axis{toSeconds(from), toSeconds(std::max(to, from + 1))};
    for (int tick = 0; tick < ticks; ++tick) {
        const Nanos at = from + ((to - from) / (ticks - 1) * tick);
        axis.ticks.push_back(
            {toSeconds(at), QString::fromStdString(flowTimeText(at, timeScale, to))});
    }
    return axis;
}

Plot throughputPlot(const std::vector<Charted>& playbacks) {
    const Unit unit = rateUnitFor(playbacks.front().playback->scenario().rateBasis());
    Plot plot{
        Plot::tr("Throughput, %1/%2")
            .arg(oneLine(playbacks.front().playback->scenario().itemWord(true)),
                 QString::fromUtf8(unit.name)),
        Plot::tr("The rate at which items completed, as it was measured at each time. Dashed lines "
                 "mark changes.")};
    for (const auto& [playback, name] : playbacks) {
        addLine(plot, *playback, name, [&](const Sample& sample) {
            return sample.throughputPerSecond
                       ? std::optional(*sample.throughputPerSecond * unit.size / oneSecond)
                       : std::nullopt;
        });
    }
    return finished(std::move(plot), *playbacks.front().playback);
}

Plot leadTimePlot(const std::vector<Charted>& playbacks) {
    Plot plot{
        .tip = Plot::tr("The mean time from an item's start to its end, as it was measured at each "
                        "time. Dashed lines mark changes.")};
    for (const auto& [playback, name] : playbacks) {
        addLine(plot, *playback, name, &Sample::leadTime);
    }
    const Unit unit = timeUnitFor(
        plot.highest() > 0
            ? plot.highest()
            : static_cast<double>(playbacks.front().playback->scenario().typicalTime()));
    for (Plot::Line& line : plot.lines) {
        std::ranges::for_each(line.points, [&](QPointF& point) { point.ry() /= unit.size; });
    }
    plot.title = Plot::tr("Lead time, %1").arg(QString::fromUtf8(unit.name));
    return finished(std::move(plot), *playbacks.front().playback);
}

Plot queuePlot(const std::vector<Charted>& playbacks) {
    Plot plot{
        Plot::tr("Queue lengths"),
        Plot::tr("Trays that wait, as a mean over one typical job's time: in the longest queues "
                 "or, in a comparison, in all of them together. Dashed lines mark changes.")};
    const Playback& first = *playbacks.front().playback;
    const Graph& graph = first.scenario().graph;
    if (playbacks.size() > 1) {
        for (const auto& [playback, name] : playbacks) {
            addLine(
                plot, *playback, name,
                [](const Sample& sample) {
                    return std::transform_reduce(
                        sample.queues.begin(), sample.queues.end(), 0.0, std::plus{},
                        [](const LinkFigures& link) { return link.meanDownstream.value_or(0); });
                },
                true);
        }
    } else if (graph.linkCount() == 1 && graph.links.front().policy == Policy::kanban) {
        addLine(plot, first, Plot::tr("full trays"), waitingIn(0), true);
        addLine(
            plot, first, Plot::tr("empty trays"),
            [](const Sample& sample) { return sample.queues.front().meanUpstream; }, true);
    } else if (!first.samples().empty()) {
        for (const LinkId id : first.samples().back().longestQueues) {
            addLine(plot, first, queueName(graph, graph.links[id]), waitingIn(id), true);
        }
    }
    return finished(std::move(plot), first, 1.9);
}

Plot cumulativeFlowPlot(const Playback& playback) {
    Plot plot{
        Plot::tr("Cumulative flow, items"),
        Plot::tr(
            "How many items have passed each point. The height between two lines is the work in "
            "progress there, the width its lead time, and the slope its throughput.")};
    addLine(plot, playback, Plot::tr("started"),
            [](const Sample& sample) { return static_cast<double>(sample.items.started); });
    // Only in a chain does every item pass each node once.
    const std::vector<NodeId> chain = chainOrder(playback.moment().rules().topology());
    const std::size_t stride = 1 + ((std::max<std::size_t>(chain.size(), 2) - 2) / (mostLines - 2));
    for (std::size_t at = 0; at + 1 < chain.size(); at += stride) {
        addLine(plot, playback,
                Plot::tr("past %1").arg(oneLine(playback.scenario().graph.nodes[chain[at]].name)),
                [id = chain[at]](const Sample& sample) {
                    return static_cast<double>(sample.processed[id]);
                });
    }
    addLine(plot, playback, Plot::tr("ended"), [](const Sample& sample) {
        return static_cast<double>(sample.items.completed + sample.items.failed);
    });
    plot = finished(std::move(plot), playback);
    const auto& ended = plot.lines.back().points;
    const double least = ended.empty() ? 0 : ended.front().y();
    plot.y = Axis::between(least, std::max(least + 8, plot.highest()));
    return plot;
}

} // namespace kanbanflow
