#include "stage/captions.h"

#include "base/quantity.h"
#include "engine/text.h"
#include "paint/canvas.h"

#include <utility>

namespace kanbanflow {
namespace {

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · "));
}

QString duration(double nanos) { return QString::fromStdString(formatDuration(nanos)); }

int percent(double share) { return static_cast<int>(std::lrint(100 * share)); }

/// Rounded up, so that a slider seldom changes the layout.
double roomFor(const QString& text, TextStyle style, double padding = 0) {
    constexpr double step = 8;
    return text.isEmpty() ? 0 : step * std::ceil((textWidth(text, style) + padding) / step);
}

} // namespace

Captions::Captions(const Moment& moment) : moment_(moment) {
    for (const WorkModel& model : moment.scenario.models) {
        longestTime_ = std::max(longestTime_, std::ranges::max(model.meanTimes()));
    }
}

QString Captions::shortCount(std::int64_t count) {
    if (count < 1'000) {
        return QString::number(count);
    }
    return count < 100'000 ? QString::number(count / 1'000) + u'k'
                           : QString::number(static_cast<double>(count) / 1e6, 'f', 1)
                                     .mid(count < 950'000 ? 1 : 0) +
                                 u'M';
}

LayoutNeeds Captions::needs() const {
    using enum TextStyle;
    constexpr double widestLabel = 460;
    const Graph& graph = moment_.scenario.graph;
    const std::vector<PoolView> pools = poolViewsOf(moment_.rules());
    LayoutNeeds needs;
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const QString forks = forksOf(id);
        // The rate of a schedule changes, and may then be longer.
        const double spare = moment_.scenario.models[id].schedule.stretches.empty() ? 0 : 24;
        CardNeeds& card = needs.nodes.emplace_back(CardNeeds{
            .name = roomFor(titleOf(id), title),
            .forksPill = forks.isEmpty()
                             ? 0
                             : std::max(textWidth(forks, word), textWidth(forksOf(id, 40), word)),
            .time = roomFor(timeOf(id, 0), label, spare),
            .traits = roomFor(traitsOf(id), word),
            .summary =
                roomFor(dotted(QStringList{timeOf(id, 0)} + settledTraitsOf(id)), label, spare),
            .shelves = shelvesOf(id, pools)});
        for (const Use use : graph.nodes[id].uses) {
            card.reason =
                std::max(card.reason, roomFor(ForkView::lackOf(graph.pools[use.pool]), label, 2));
        }
    }
    for (const PoolView& pool : pools) {
        needs.pools.emplace_back(
            std::min(widestLabel, roomFor(useOf(pool, 10 * pool.size), word, 2)),
            std::clamp(24 * asValue(pool.size), 24.0, 288.0));
    }
    for (LinkId id = 0; id < graph.linkCount(); ++id) {
        const bool hasSteppers = graph.links[id].policy != Policy::unbounded;
        needs.exits.push_back(graph.links[id].mayLose());
        const double lost = graph.links[id].mayLose() ? 32 : 0;
        const int longest = hasSteppers ? std::max(88, moment_.rules().link(id).limit) : 88'888;
        needs.links.push_back(
            {std::min(widestLabel,
                      std::max(roomFor(queueOf(id, Side::downstream, longest), label, lost),
                               roomFor(limitOf(id), strong, 2.5 * stepperWidth))),
             std::min(widestLabel,
                      roomFor(summaryOfLink(id), word, (hasSteppers ? 2 : 1) * stepperWidth))});
    }
    for (const std::string& kind : graph.kinds) {
        needs.legend += textWidth(oneLine(kind), word) + legendMarkWidth + 1;
    }
    needs.legend += graph.kinds.empty() ? 0 : legendMarkWidth;
    return needs;
}

std::vector<Shelf> Captions::shelvesOf(NodeId id, const std::vector<PoolView>& pools) const {
    const NodeSpec& node = moment_.scenario.graph.nodes[id];
    const std::array has{
        node.joins(), node.batch > 1 || node.join == Join::pair,
        node.ordered && node.parts == 1 &&
            !moment_.rules().topology().wiring(id).kanbanOutputs.empty(),
        std::ranges::any_of(pools, [&](const PoolView& pool) { return pool.units[id] > 0; }),
        !moment_.scenario.models[id].schedule.stretches.empty()};
    std::vector<Shelf> shelves;
    for (const auto [shelf, isThere] : std::views::enumerate(has)) {
        if (isThere) {
            shelves.push_back(static_cast<Shelf>(shelf));
        }
    }
    return shelves;
}

QString Captions::titleOf(NodeId id) const {
    return oneLine(moment_.scenario.models[id].icon + ' ' + moment_.scenario.graph.nodes[id].name);
}

QString Captions::useOf(const PoolView& pool, std::int64_t busy) {
    // A pool that is made smaller interrupts no job.
    return (busy > pool.size ? tr("%1: %2 → %3 busy") : tr("%1: %2 of %3 busy"))
        .arg(pool.name, shortCount(busy), shortCount(pool.size));
}

QString Captions::forksOf(NodeId id) const {
    return forksOf(id, moment_.rules().node(id).maxForks);
}

QString Captions::forksOf(NodeId id, int forks) const {
    if (moment_.scenario.graph.nodes[id].work == Work::arrival && forks == 1) {
        return {};
    }
    return moment_.scenario.models[id].worker.empty()
               ? tr("maxForks %1").arg(forks)
               : QStringLiteral("%1 %2").arg(forks).arg(
                     oneLine(moment_.scenario.workerWord(id, forks != 1)));
}

QString Captions::timeOf(NodeId id) const { return timeOf(id, moment_.now); }

QString Captions::timeOf(NodeId id, Nanos now) const {
    const WorkModel& model = moment_.scenario.models[id];
    const auto rate = [&](double perNano) {
        const Unit unit = rateUnitFor(moment_.scenario.rateBasis());
        return QString::fromStdString(formatNumber(perNano * unit.size) + " /" +
                                      std::string(unit.name));
    };
    if (!model.schedule.stretches.empty()) {
        return tr("now %1").arg(rate(model.schedule.rateAt(static_cast<double>(now))));
    }
    const auto [least, most] = std::ranges::minmax(model.meanTimes());
    if (forksOf(id).isEmpty() && moment_.scenario.unit != RateUnit::automatic && least == most &&
        most > 0) {
        return rate(1 / most);
    }
    // All nodes have one unit, so that they can be compared at a glance.
    const auto text = [&](double nanos) {
        return QString::fromStdString(formatDurationLike(nanos, longestTime_));
    };
    const double each = model.timePerItem;
    QString time = least == most ? text(most - each)
                                 : tr("%1 to %2").arg(text(least - each), text(most - each));
    time = each > 0 ? tr("%1 + %2 each").arg(time, text(each)) : time;
    return forksOf(id).isEmpty() ? tr("one every %1").arg(time) : time;
}

QStringList Captions::settledTraitsOf(NodeId id) const {
    const NodeSpec& node = moment_.scenario.graph.nodes[id];
    const double failing = moment_.scenario.models[id].failureRate;
    const std::array works{QString(), tr("CPU"), tr("dedicated"), tr("async"),
                           forksOf(id).isEmpty() ? QString() : tr("arrivals")};
    const std::array joins{QString(), tr("joins"), tr("pairs")};
    return {works.at(std::to_underlying(node.work)),
            joins.at(std::to_underlying(node.join)),
            node.batch > 1 ? tr("batch %1").arg(node.batch) : QString(),
            node.route == Route::all ? tr("splits") : QString(),
            node.parts > 1 ? tr("%1 parts").arg(node.parts) : QString(),
            node.ordered ? tr("in order") : QString(),
            failing > 0 ? tr("%1% fail").arg(QString::fromStdString(formatNumber(100 * failing)))
                        : QString()};
}

QString Captions::traitsOf(NodeId id) const {
    const std::int64_t dropped = moment_.rules().node(id).dropped;
    return dotted(settledTraitsOf(id)
                  << (dropped > 0 ? tr("%1 dropped").arg(shortCount(dropped)) : QString()));
}

QString Captions::summaryOf(NodeId id) const {
    return dotted(QStringList{timeOf(id)} + settledTraitsOf(id));
}

std::optional<double> Captions::headingOf(NodeId id) const {
    static const FigureKind& working =
        *std::ranges::find(allFigureKinds(), "working", &FigureKind::name);
    return moment_.headingOf({&working, {.target = id}});
}

QString Captions::verdictOn(NodeId id) const {
    using enum Bound::Type;
    const Work work = moment_.scenario.graph.nodes[id].work;
    if (moment_.isLimitedBy(forks, id) || moment_.isLimitedBy(arrivals, id)) {
        const std::array words{work == Work::arrival ? tr("the limit") : tr("bottleneck"),
                               tr("balanced"), tr("variability"), tr("overloaded")};
        return words.at(static_cast<std::size_t>(moment_.verdict->type));
    }
    if (moment_.isLimitedBy(inFlight) && moment_.rules().topology().wiring(id).isSource()) {
        return tr("flow is full");
    }
    return moment_.isLimitedBy(threads) && (work == Work::blocking || work == Work::cpu)
               ? tr("thread pool")
               : QString();
}

QString Captions::nameOf(NodeOrLink element, const Graph& graph) {
    return (element.node != none ? tr("Node %1") : tr("Link %1"))
        .arg(oneLine(element.nameIn(graph)));
}

QString Captions::sharesOf(NodeId id) const {
    const auto& shares = moment_.figures.nodes[id].shares;
    if (!shares || forksOf(id).isEmpty()) {
        return {};
    }
    if (const auto heading = headingOf(id)) {
        return tr("%1% working → %2%").arg(percent(shares->working)).arg(percent(*heading));
    }
    QStringList parts{tr("%1% working").arg(percent(shares->working))};
    if (const QString rate = rateOf(id); !rate.isEmpty()) {
        parts << rate;
    } else if (percent(std::max(shares->blocked, shares->starved)) > 0) {
        parts << (shares->blocked >= shares->starved
                      ? tr("%1% blocked").arg(percent(shares->blocked))
                      : tr("%1% starved").arg(percent(shares->starved)));
    }
    return dotted(parts);
}

QString Captions::rateOf(NodeId id) const {
    const Topology& topology = moment_.rules().topology();
    const auto& rate = moment_.figures.nodes[id].jobsPerSecond;
    if (!rate || !topology.wiring(id).isSink()) {
        return {};
    }
    for (NodeId other = 0; other < topology.graph().nodeCount(); ++other) {
        if (other != id && topology.wiring(other).isSink()) {
            return QString::fromStdString(formatRate(*rate, moment_.scenario.rateBasis()));
        }
    }
    return {};
}

QString Captions::limitOf(LinkId id) const {
    const LinkSpec& spec = moment_.scenario.graph.links[id];
    const LinkState& link = moment_.rules().link(id);
    switch (spec.policy) {
    case Policy::kanban:
        return spec.earlyRelease ? tr("WIP %1 · early").arg(link.limit)
                                 : tr("WIP %1").arg(link.limit);
    case Policy::bounded:
        return link.limit == 0 ? tr("hand to hand") : tr("capacity %1").arg(link.limit);
    case Policy::unbounded:
        break;
    }
    return spec.loop ? tr("loop") : tr("unbounded");
}

QString Captions::routeOf(LinkId id) const {
    const Graph& graph = moment_.scenario.graph;
    const LinkSpec& spec = graph.links[id];
    auto parts =
        mapped<QStringList>(spec.when, [&](Kind kind) { return oneLine(graph.kinds[kind]); });
    if (spec.onError) {
        parts << tr("on error");
    } else if (spec.weight != 1) {
        parts << (spec.weight == 0
                      ? tr("closed")
                      : tr("weight %1").arg(QString::fromStdString(formatNumber(spec.weight))));
    }
    if (spec.maxPasses != unlimited) {
        parts << tr("up to %1×").arg(spec.maxPasses);
    }
    return dotted(parts);
}

QString Captions::summaryOfLink(LinkId id) const { return dotted({routeOf(id), limitOf(id)}); }

QString Captions::queueOf(LinkId id, Side side, int waiting, bool rightwards) const {
    const bool hasTrays = moment_.scenario.graph.links[id].policy == Policy::kanban;
    const auto counted = [&](const QString& noneWaits, const QString& one, const QString& several) {
        return waiting == 0 ? noneWaits : waiting == 1 ? one : several.arg(waiting);
    };
    QString text;
    if (side == Side::upstream) {
        text = counted(tr("empty trays"), tr("1 empty tray waits"), tr("%1 empty trays wait"));
    } else if (const QString route = routeOf(id); !route.isEmpty()) {
        text = dotted({route, counted({}, tr("1 waits"), tr("%1 wait"))});
    } else if (!hasTrays && !moment_.scenario.item.empty()) {
        const QString items = oneLine(moment_.scenario.itemWord(waiting != 1));
        text = waiting == 0
                   ? items
                   : (waiting == 1 ? tr("%1 %2 waits") : tr("%1 %2 wait")).arg(waiting).arg(items);
    } else {
        text = hasTrays
                   ? counted(tr("full trays"), tr("1 full tray waits"), tr("%1 full trays wait"))
                   : counted(tr("products"), tr("1 product waits"), tr("%1 products wait"));
    }
    if (side == Side::downstream && moment_.scenario.graph.links[id].mayLose()) {
        text = dotted({text, tr("%1 lost").arg(shortCount(moment_.rules().link(id).lost))});
    }
    return rightwards ? text + QStringLiteral(" →") : QStringLiteral("← ") + text;
}

QString Captions::tipForSettings(NodeId id) const {
    return tr("%1\nmaxForks is its number of workers: it can do that many jobs at once. One job "
              "takes %2 on average.")
        .arg(oneLine(moment_.scenario.graph.nodes[id].name), timeOf(id));
}

QString Captions::tipForShares(NodeId id) const {
    QString tip = tr("How this node's forks spend their time: working (green), blocked because "
                     "they lack a tray, room or thread (orange), or starved of work.");
    if (const auto heading = headingOf(id)) {
        tip += tr("\nIt is still settling, and will be working %1% of the time.")
                   .arg(percent(*heading));
    }
    if (const auto& shares = moment_.figures.nodes[id].shares) {
        tip += tr("\nOver %1: %2% working, %3% starved, %4% blocked.")
                   .arg(duration(static_cast<double>(moment_.figures.period)))
                   .arg(percent(shares->working))
                   .arg(percent(shares->starved))
                   .arg(percent(shares->blocked));
    }
    return rateOf(id).isEmpty()
               ? tip
               : tip + tr("\nThe rate is that of the jobs that this sink finishes.");
}

QString Captions::tipForLimit(LinkId id) const {
    const LinkSpec& spec = moment_.scenario.graph.links[id];
    const std::array meanings{
        tr("WIP (work in progress) is the number of trays on this link. A producer needs an empty "
           "one before it "
           "starts, and the consumer returns it %1 its work.")
            .arg(spec.earlyRelease ? tr("before") : tr("after")),
        tr("Capacity is how many products may wait here. A producer works first, and is then "
           "blocked until there is room."),
        spec.loop
            ? tr("A loop link has no limit and is served first, so that rework cannot deadlock.")
            : tr("Nothing limits this queue, so nothing slows its producer.")};
    return oneLine(spec.name) + u'\n' + meanings.at(static_cast<std::size_t>(spec.policy));
}

QString Captions::tipFor(Shelf shelf) {
    const std::array tips{
        tr("Parts that came early, and wait for the rest of their item. They need no tray."),
        tr("How many of the products that its next job takes are waiting."),
        tr("Results that were ready early. They wait in their trays until those before them have "
           "gone on."),
        tr("The units of pools that this node's jobs hold now."),
        tr("The rate of arrivals over the schedule. The line marks the present time.")};
    return tips.at(std::to_underlying(shelf));
}

QString Captions::tipForQueue(Side side) {
    return side == Side::upstream ? tr("Empty trays go back to the producer here. When WIP is "
                                       "lowered, busy trays retire once they are empty.")
                                  : tr("Products go to the consumer here, and wait until it is "
                                       "free. When they pass too fast to follow, the lane flows.");
}

} // namespace kanbanflow
