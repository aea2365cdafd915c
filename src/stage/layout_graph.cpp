#include "stage/layered_graph.h"
#include "stage/layout.h"

#include <numeric>
#include <ranges>
#include <utility>

namespace kanbanflow {
namespace {

constexpr double backRowGap = 12;

/// One node's attachment to one link.
struct Attachment {
    NodeId node = none;
    LinkId link = none;
    /// 1 for a producer, whose feeder leaves to the right, and -1 for a consumer.
    int direction = 1;
    /// The boxes that keep its way clear, from the node on.
    std::vector<int> way;
    double portY = 0;
    double portOffset = 0;
};

/// The nodes in an order in which as few links as can be lead back.
std::vector<int> ranksOf(const Topology& topology) {
    const int count = topology.graph().nodeCount();
    std::vector<int> ranks(count, none);
    int next = count;
    const std::function<void(NodeId)> visit = [&](NodeId id) {
        ranks[id] = count;
        for (const LinkId link : topology.linksAt(id, Direction::downstream)) {
            for (const NodeId consumer : topology.link(link).to) {
                if (!topology.link(link).loop && ranks[consumer] == none) {
                    visit(consumer);
                }
            }
        }
        ranks[id] = --next;
    };
    std::ranges::for_each(topology.sources(), visit);
    for (NodeId id = 0; id < count; ++id) {
        if (ranks[id] == none) {
            visit(id);
        }
    }
    return ranks;
}

class GraphLayout {
public:
    GraphLayout(Layout& layout, const Topology& topology)
        : layout_(layout), level_(*layout.level), topology_(topology), graph_(topology.graph()),
          linkBoxes_(graph_.links.size(), none) {}

    void run(const Positions& positions) {
        addBoxes();
        layers_.arrange();
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            QRectF& rect = layout_.nodes[id].rect;
            rect.moveCenter(layers_.rect(id).center());
            if (const auto& position = positions[id]) {
                rect.moveCenter(
                    {position->x * level_.spread.width(), position->y * level_.spread.height()});
                placedByHand_ = true;
            }
        }
        placeForwardLanes();
        placeBackLanes();
        choosePorts();
        for (const Attachment& attachment : attachments_) {
            LinkPlace& link = layout_.links[attachment.link];
            (attachment.direction > 0 ? link.producers : link.consumers)
                .push_back(feederOf(attachment));
        }
    }

private:
    double offsetOf(LinkId id) const {
        return topology_.link(id).policy == Policy::kanban ? level_.nearestLanes : 0;
    }
    bool leadsBack(LinkId id) const { return linkBoxes_[id] == none; }

    /// As high above its middle as below, so that lanes line up with the middle of a card.
    QSizeF sizeOf(LinkId id) const {
        LinkPlace sample = layout_.links[id];
        sample.setLanes(0, sample.shortestLane, 0, offsetOf(id));
        return {sample.shortestLane,
                2 * std::max(sample.bounds().bottom(), -sample.bounds().top())};
    }

    /// Nodes take the even columns, and links the odd ones.
    void addBoxes() {
        const std::vector<int> ranks = ranksOf(topology_);
        const auto rankOf = [&](NodeId id) { return ranks[id]; };
        const auto isForward = [&](const LinkSpec& link) {
            return !link.loop && !link.from.empty() &&
                   ranks[std::ranges::max(link.from, {}, rankOf)] <
                       ranks[std::ranges::min(link.to, {}, rankOf)];
        };
        std::vector<int> columns(ranks.size());
        auto order =
            std::views::iota(0, static_cast<NodeId>(ranks.size())) | std::ranges::to<std::vector>();
        std::ranges::sort(order, {}, rankOf);
        const auto columnOf = [&](const LinkSpec& link) {
            return columns[std::ranges::max(link.from, {},
                                            [&](NodeId id) { return columns[id]; })] +
                   1;
        };
        for (const NodeId id : order) {
            for (const LinkId input : topology_.wiring(id).inputs) {
                if (isForward(topology_.link(input))) {
                    columns[id] = std::max(columns[id], columnOf(topology_.link(input)) + 1);
                }
            }
        }
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            QSizeF size = layout_.nodes[id].rect.size();
            for (const LinkId link : topology_.linksAt(id, Direction::downstream)) {
                // A loop back to the node itself lies under it, and must be got round.
                size.setWidth(std::max(
                    size.width(),
                    std::ranges::contains(topology_.link(link).to, id) ? sizeOf(link).width() : 0));
            }
            layers_.addBox(size, columns[id]);
        }
        for (LinkId id = 0; id < graph_.linkCount(); ++id) {
            const LinkSpec& link = topology_.link(id);
            if (isForward(link)) {
                linkBoxes_[id] = layers_.addBox(sizeOf(id), columnOf(link));
            }
            if (!link.from.empty()) {
                attach(id);
            }
        }
    }

    void attach(LinkId id) {
        const int box = linkBoxes_[id];
        for (const NodeId producer : topology_.link(id).from) {
            attachments_.push_back(
                {producer, id, 1,
                 leadsBack(id) ? std::vector<int>{} : layers_.addEdge(producer, box)});
        }
        for (const NodeId consumer : topology_.link(id).to) {
            attachments_.push_back(
                {consumer, id, -1,
                 leadsBack(id) ? std::vector<int>{} : layers_.addEdge(box, consumer)});
            std::ranges::reverse(attachments_.back().way);
        }
    }

    QPointF middleOfEnds(LinkId id) const {
        const auto meanEdge = [&](const std::vector<NodeId>& nodes, int direction) {
            QPointF sum;
            for (const NodeId node : nodes) {
                sum += layout_.nodes[node].rect.center() +
                       QPointF(direction * layout_.nodes[node].rect.width() / 2, 0);
            }
            return sum / static_cast<double>(nodes.size());
        };
        return between(meanEdge(topology_.link(id).from, 1), meanEdge(topology_.link(id).to, -1),
                       0.5);
    }

    void placeForwardLanes() {
        for (LinkId id = 0; id < graph_.linkCount(); ++id) {
            if (!leadsBack(id)) {
                const QPointF middle =
                    placedByHand_ ? middleOfEnds(id) : layers_.rect(linkBoxes_[id]).center();
                const double half = sizeOf(id).width() / 2;
                layout_.links[id].setLanes(middle.x() - half, middle.x() + half, middle.y(),
                                           offsetOf(id));
            }
        }
    }

    /// Each gets a row of its own under everything else, the shortest first, so that loops nest.
    void placeBackLanes() {
        double bottom = 0;
        for (int box = 0; box < layers_.boxCount(); ++box) {
            bottom = std::max(
                bottom,
                (box < graph_.nodeCount() ? layout_.nodes[box].rect : layers_.rect(box)).bottom());
        }
        const auto spanOf = [&](LinkId id) {
            const LinkSpec& link = topology_.link(id);
            return std::pair{
                edgeOf(
                    std::ranges::min(link.from, {}, [&](NodeId node) { return edgeOf(node, 1); }),
                    1),
                edgeOf(std::ranges::max(link.to, {}, [&](NodeId node) { return edgeOf(node, -1); }),
                       -1)};
        };
        for (LinkId id = 0; id < graph_.linkCount(); ++id) {
            if (leadsBack(id) && !topology_.link(id).from.empty()) {
                backLinks_.push_back(id);
            }
        }
        std::ranges::stable_sort(backLinks_, {},
                                 [&](LinkId id) { return spanOf(id).first - spanOf(id).second; });
        for (const LinkId id : backLinks_) {
            const auto [right, left] = spanOf(id);
            const double middle = (left + right) / 2;
            const double half =
                std::clamp(right - left, sizeOf(id).width(), 2 * sizeOf(id).width()) / 2;
            const double height = sizeOf(id).height();
            layout_.links[id].setLanes(middle + half, middle - half,
                                       bottom + backRowGap + (height / 2), offsetOf(id));
            bottom += backRowGap + height;
        }
    }

    /// The right (1) or left (-1) edge of the room that is the node's own.
    double edgeOf(NodeId id, int direction) const {
        const QRectF& rect = layout_.nodes[id].rect;
        if (placedByHand_) {
            return direction > 0 ? rect.right() : rect.left();
        }
        return direction > 0 ? layers_.right(id) : layers_.left(id);
    }

    double heightAimedAt(const Attachment& attachment) const {
        const LinkPlace& link = layout_.links[attachment.link];
        return attachment.way.empty() || placedByHand_
                   ? (link.lanes.downstream.y1() + link.lanes.upstream.y1()) / 2
                   : layers_.rect(attachment.way.front()).center().y();
    }

    /// Spreads the feeders on each side of a card in the order of where they lead.
    void choosePorts() {
        std::map<std::pair<NodeId, int>, std::vector<Attachment*>> sides;
        for (Attachment& attachment : attachments_) {
            const QRectF& card = layout_.nodes[attachment.node].rect;
            attachment.portOffset = std::min(level_.feederOffset, offsetOf(attachment.link));
            attachment.portY = card.bottom() - std::min(28.0, card.height() / 4);
            if (!leadsBack(attachment.link)) {
                sides[{attachment.node, attachment.direction}].push_back(&attachment);
            }
        }
        for (auto& [side, attachments] : sides) {
            const QRectF& card = layout_.nodes[side.first].rect;
            std::ranges::stable_sort(attachments, {},
                                     [&](const Attachment* one) { return heightAimedAt(*one); });
            const auto count = static_cast<double>(attachments.size());
            const double pitch = std::min(56.0, (card.height() - level_.laneWidth) / count);
            double y = card.center().y() - (pitch * (count - 1) / 2);
            for (Attachment* attachment : attachments) {
                attachment->portY = std::exchange(y, y + pitch);
            }
            if (Attachment& only = *attachments.front(); count == 1 && only.way.empty()) {
                only.portOffset = offsetOf(only.link);
            }
        }
    }

    Feeder feederOf(const Attachment& attachment) const {
        const QRectF& card = layout_.nodes[attachment.node].rect;
        const LinkPlace& link = layout_.links[attachment.link];
        const int direction = attachment.direction;
        const double edge = edgeOf(attachment.node, direction);
        Feeder feeder{attachment.node, {}};
        for (const Side side : bothSides) {
            const int below = side == Side::downstream ? -1 : 1;
            const double beside = below * std::min(level_.feederOffset, offsetOf(attachment.link));
            const QPointF laneEnd = (direction > 0) == (side == Side::downstream)
                                        ? link.lanes[side].p1()
                                        : link.lanes[side].p2();
            Track& track = feeder.tracks[side];
            if (leadsBack(attachment.link)) {
                const auto nesting =
                    std::ranges::find(backLinks_, attachment.link) - backLinks_.begin();
                const double out =
                    (level_.columnGap * (0.5 + (0.12 * static_cast<double>(nesting % 3)))) +
                    (beside / 2);
                track.lineTo(
                    {direction > 0 ? card.right() : card.left(), attachment.portY - beside});
                track.detourTo(edge + (direction * out), laneEnd);
                continue;
            }
            const double y = attachment.portY + (below * attachment.portOffset);
            track.lineTo({direction > 0 ? card.right() : card.left(), y}).lineTo({edge, y});
            for (const int box : placedByHand_ ? std::vector<int>{} : attachment.way) {
                const double wayY = layers_.rect(box).center().y() + beside;
                track.bendTo({direction > 0 ? layers_.left(box) : layers_.right(box), wayY});
                track.lineTo({direction > 0 ? layers_.right(box) : layers_.left(box), wayY});
            }
            track.bendTo(laneEnd);
        }
        return feeder;
    }

    Layout& layout_;
    const Level& level_;
    const Topology& topology_;
    const Graph& graph_;
    LayeredGraph layers_{level_.columnGap, level_.boxGap,
                         level_.feederWidth + (2 * level_.feederOffset)};
    std::vector<int> linkBoxes_;
    std::vector<LinkId> backLinks_;
    std::vector<Attachment> attachments_;
    bool placedByHand_ = false;
};

} // namespace

void layOutGraph(Layout& layout, const Topology& topology, const Positions& positions) {
    GraphLayout(layout, topology).run(positions);
}

} // namespace kanbanflow
