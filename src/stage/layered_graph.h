#pragma once

#include <QRectF>

#include <vector>

namespace kanbanflow {

/// Arranges the boxes of an acyclic graph in columns, with few crossings and no edge through a box.
class LayeredGraph {
public:
    LayeredGraph(double columnGap, double boxGap, double edgeHeight)
        : columnGap_(columnGap), boxGap_(boxGap), edgeHeight_(edgeHeight) {}

    int addBox(QSizeF size, int column);
    /// `to` must be in a later column. Returns the boxes that keep the edge's way clear in between.
    std::vector<int> addEdge(int from, int to);
    void arrange();

    int boxCount() const { return static_cast<int>(boxes_.size()); }
    QRectF rect(int box) const;
    /// The left and right of the box's whole column.
    double left(int box) const { return columns_[boxes_[box].column].left; }
    double right(int box) const { return left(box) + columns_[boxes_[box].column].width; }

private:
    struct Box {
        QSizeF size;
        int column = 0;
        double y = 0;
        std::vector<int> before;
        std::vector<int> after;
    };
    struct Column {
        std::vector<int> boxes;
        double left = 0;
        double width = 0;
    };

    void sweep(bool rightwards, bool reorder);
    void settle(const Column& column);

    double columnGap_;
    double boxGap_;
    double edgeHeight_;
    std::vector<Box> boxes_;
    std::vector<Column> columns_;
};

} // namespace kanbanflow
