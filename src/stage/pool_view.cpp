#include "stage/pool_view.h"

#include "engine/text.h"
#include "paint/canvas.h"

#include <algorithm>
#include <ranges>

namespace kanbanflow {

namespace {

int heldAt(NodeId id, const PoolView& pool, const Rules& rules, const ForkViews& forks) {
    if (pool.id == none && rules.topology().node(id).work == Work::dedicated) {
        return rules.node(id).threads;
    }
    return pool.units[id] *
           static_cast<int>(std::ranges::count_if(forks[id], [](const ForkView& fork) {
               return fork.visit != nullptr && !fork.visit->workEnded;
           }));
}

} // namespace

std::vector<PoolView> poolViewsOf(const Rules& rules) {
    const Graph& graph = rules.graph();
    std::vector<PoolView> pools;
    for (PoolId id = 0; id < graph.poolCount(); ++id) {
        pools.push_back({oneLine(graph.pools[id].name), id, rules.poolSize(id),
                         mapped(graph.nodes, [&](const NodeSpec& node) {
                             const auto use = std::ranges::find(node.uses, id, &Use::pool);
                             return use == node.uses.end() ? 0 : use->units;
                         })});
    }
    if (rules.threadLimit() != unlimited) {
        pools.push_back({ForkView::tr("threads"), none, rules.threadLimit(),
                         mapped(graph.nodes, [](const NodeSpec& node) {
                             return worksOnThread(node.work) ? 1 : 0;
                         })});
    }
    return pools;
}

QRectF placeInRow(const QRectF& row, std::int64_t index, std::int64_t count) {
    const double pitch =
        std::min({24.0, row.height(), row.width() / std::max(1.0, asValue(count))});
    const double width = std::max(3.0, pitch - std::min(4.0, pitch / 5));
    QRectF place(0, 0, width, std::max(width, std::min(10.0, row.height() - 2)));
    place.moveCenter({row.left() + ((asValue(index) + 0.5) * pitch), row.center().y()});
    return place;
}

void UnitMotion::advance(const Rules& rules, const ForkViews& forks, const Layout& layout,
                         double share) {
    std::vector<PoolView> views = poolViewsOf(rules);
    pools_.resize(views.size());
    for (auto&& [pool, view] : std::views::zip(pools_, views)) {
        pool.view = std::move(view);
        pool.held = mapped(std::views::iota(0, rules.graph().nodeCount()),
                           [&](NodeId id) { return heldAt(id, pool.view, rules, forks); });
        pool.busy = std::ranges::fold_left(pool.held, std::int64_t{0}, std::plus{});
        reassign(pool);
    }
    move(rules, layout, share);
}

void UnitMotion::reassign(Pool& pool) {
    const std::int64_t count = std::max(pool.view.size, pool.busy);
    pool.units.resize(count > mostUnitsDrawn ? 0 : count);
    const std::vector<Unit> before = pool.units;
    std::vector<int> seated(pool.held.size());
    std::vector<Unit*> free;
    for (Unit& unit : pool.units) {
        if (unit.node != none && unit.node < std::ssize(seated) &&
            unit.seat < pool.held[unit.node]) {
            ++seated[unit.node];
        } else {
            free.push_back(&unit);
        }
    }
    // One that has just finished goes straight on to the next job.
    std::ranges::stable_partition(
        free, [](const Unit* unit) { return unit->node != none || unit->gone < 1; });
    std::ranges::for_each(free, [](Unit* unit) { unit->node = none; });
    auto next = free.begin();
    for (NodeId id = 0; id < std::ssize(seated); ++id) {
        for (int seat = 0; seated[id] < pool.held[id] && next != free.end(); ++seat) {
            if (std::ranges::none_of(pool.units, [&](const Unit& unit) {
                    return unit.node == id && unit.seat == seat;
                })) {
                (*next)->node = id;
                (*next++)->seat = seat;
                ++seated[id];
            }
        }
    }
    for (auto&& [unit, was] : std::views::zip(pool.units, before)) {
        if (unit.node != was.node && !was.box.isNull()) {
            unit.from = was.box.center();
            unit.gone = 0;
        }
    }
}

void UnitMotion::move(const Rules& rules, const Layout& layout, double share) {
    const auto seatsAt = [&](const Pool& pool, NodeId id) {
        const std::int64_t most = std::int64_t{pool.view.units[id]} * rules.node(id).maxForks;
        return std::max<std::int64_t>(pool.held[id], std::min(most, std::ssize(pool.units)));
    };
    for (auto&& [pool, home] : std::views::zip(pools_, layout.pools)) {
        for (auto&& [index, unit] : std::views::enumerate(pool.units)) {
            std::int64_t first = 0;
            std::int64_t seats = 0;
            for (const Pool& other :
                 pools_ | std::views::take(unit.node == none ? 0 : pools_.size())) {
                first = &other == &pool ? seats : first;
                seats += seatsAt(other, unit.node);
            }
            unit.box = unit.node == none ? placeInRow(home.units, index, std::ssize(pool.units))
                                         : placeInRow(layout.nodes[unit.node].shelf(Shelf::units),
                                                      first + unit.seat, seats);
            unit.gone = std::min(1.0, unit.gone + share);
            unit.box.moveCenter(between(unit.from, unit.box.center(), eased(unit.gone)));
        }
    }
}

bool UnitMotion::isMoving() const {
    return std::ranges::any_of(pools_ | std::views::transform(&Pool::units) | std::views::join,
                               [](const Unit& unit) { return unit.gone < 1; });
}

} // namespace kanbanflow
