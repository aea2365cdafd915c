#include "stage/layered_graph.h"

#include "engine/slots.h"

#include <numeric>

namespace kanbanflow {
namespace {

constexpr int orderingSweeps = 4;

} // namespace

int LayeredGraph::addBox(QSizeF size, int column) {
    const int id = static_cast<int>(boxes_.size());
    boxes_.push_back({size, column});
    Column& home = slotFor(columns_, column);
    home.boxes.push_back(id);
    home.width = std::max(home.width, size.width());
    return id;
}

std::vector<int> LayeredGraph::addEdge(int from, int to) {
    std::vector<int> way;
    while (from != to) {
        const int column = boxes_[from].column + 1;
        const int next =
            column == boxes_[to].column ? to : way.emplace_back(addBox({0, edgeHeight_}, column));
        boxes_[from].after.push_back(next);
        boxes_[next].before.push_back(from);
        from = next;
    }
    return way;
}

void LayeredGraph::arrange() {
    double x = 0;
    for (Column& column : columns_) {
        column.left = x;
        x += column.width + columnGap_;
        settle(column);
    }
    for (int round = 0; round <= orderingSweeps; ++round) {
        sweep(round % 2 == 0, true);
    }
    sweep(false, false);
    sweep(true, false);
}

/// Draws each box to the mean height of its neighbours in the column just passed.
void LayeredGraph::sweep(bool rightwards, bool reorder) {
    for (std::size_t step = 0; step < columns_.size(); ++step) {
        Column& column = columns_[rightwards ? step : columns_.size() - 1 - step];
        for (const int id : column.boxes) {
            Box& box = boxes_[id];
            if (const auto& pulls = rightwards ? box.before : box.after; !pulls.empty()) {
                const auto addHeight = [&](double sum, int other) { return sum + boxes_[other].y; };
                box.y = std::accumulate(pulls.begin(), pulls.end(), 0.0, addHeight) /
                        static_cast<double>(pulls.size());
            }
        }
        if (reorder) {
            std::ranges::stable_sort(column.boxes, {}, [&](int id) { return boxes_[id].y; });
        }
        settle(column);
    }
}

/// Moves a column's boxes apart as little as it can, keeping their order: neighbours that collide
/// become a block, which rests at the mean of its members' wishes.
void LayeredGraph::settle(const Column& column) {
    struct Block {
        double shiftSum;
        int count;
        double shift() const { return shiftSum / count; }
    };
    std::vector<Block> blocks;
    std::vector<double> stacked;
    double bottom = 0;
    for (const int id : column.boxes) {
        const double height = boxes_[id].size.height();
        stacked.push_back(bottom + (height / 2));
        bottom += height + boxGap_;
        Block block{boxes_[id].y - stacked.back(), 1};
        for (; !blocks.empty() && blocks.back().shift() > block.shift(); blocks.pop_back()) {
            block = {block.shiftSum + blocks.back().shiftSum, block.count + blocks.back().count};
        }
        blocks.push_back(block);
    }
    std::size_t at = 0;
    for (const Block& block : blocks) {
        for (int member = 0; member < block.count; ++member, ++at) {
            boxes_[column.boxes[at]].y = stacked[at] + block.shift();
        }
    }
}

QRectF LayeredGraph::rect(int box) const {
    QRectF placed({}, boxes_[box].size);
    placed.moveCenter({(left(box) + right(box)) / 2, boxes_[box].y});
    return placed;
}

} // namespace kanbanflow
