#include "stage/layout.h"

#include <set>

namespace kanbanflow {
namespace {

double clearanceIn(const Layout& layout) { return std::max(14.0, layout.level->boxGap + 4); }

template <class Use>
void forEachTrack(Layout& layout, Use use) {
    for (LinkPlace& link : layout.links) {
        for (auto* feeders : {&link.producers, &link.consumers}) {
            for (Feeder& feeder : *feeders) {
                use(link, feeder.tracks.downstream);
                use(link, feeder.tracks.upstream);
            }
        }
    }
}

/// The left edges of cards at which only level, forward tracks would be cut.
std::vector<double> placesToCut(Layout& layout) {
    std::vector<QRectF> whole;
    std::set<double> edges;
    for (const NodeCard& card : layout.nodes) {
        whole.push_back(card.rect);
        edges.insert(card.rect.left());
    }
    forEachTrack(layout, [&](const LinkPlace& link, const Track& track) {
        const bool leadsBack = link.lanes.downstream.dx() < 0;
        whole.push_back(leadsBack
                            ? (link.bounds() | track.points().boundingRect()).adjusted(-1, 0, 1, 0)
                            : link.bounds());
    });
    std::vector<double> cuts;
    std::ranges::copy_if(edges, std::back_inserter(cuts), [&](double x) {
        return x > *edges.begin() && std::ranges::none_of(whole, [&](const QRectF& box) {
                   return box.left() < x && x < box.right();
               });
    });
    return cuts;
}

/// Moves all that lies right of `cut` to a new row below the rest, which then starts at `left`.
/// Only what lies below `rowTop` moves. Returns the top of the new row.
double foldAt(Layout& layout, double cut, double left, double rowTop) {
    const double trackPitch = layout.level->feederWidth + 2;
    const double clearance = clearanceIn(layout);
    const auto moves = [&](QPointF point) { return point.x() >= cut && point.y() >= rowTop; };
    double bottom = rowTop;
    double top = std::numeric_limits<double>::infinity();
    const auto measure = [&](const QRectF& box) {
        moves(box.center()) ? top = std::min(top, box.top())
                            : bottom = std::max(bottom, box.bottom());
    };
    std::set<double> crossings;
    for (const NodeCard& card : layout.nodes) {
        measure(card.rect);
    }
    forEachTrack(layout, [&](const LinkPlace& link, const Track& track) {
        measure(link.bounds());
        for (qsizetype at = 0; at < track.points().size(); ++at) {
            const QPointF point = track.points()[at];
            measure({point, QSizeF(0, 0)});
            if (at > 0 && moves(point) != moves(track.points()[at - 1])) {
                crossings.insert(moves(point) ? point.y() : track.points()[at - 1].y());
            }
        }
    });
    const double channel = trackPitch * static_cast<double>(crossings.size());
    const QPointF shift(left - cut, bottom + channel + (2 * clearance) - top);

    forEachTrack(layout, [&](const LinkPlace& /*link*/, Track& track) {
        const bool rightwards = !moves(track.points().front());
        const QPolygonF points = (rightwards ? track : track.reversed()).points();
        track = {};
        for (qsizetype at = 0; at < points.size(); ++at) {
            const QPointF point = points[at];
            if (at > 0 && moves(point) && !moves(points[at - 1])) {
                // The upper tracks take the outer way round, so that none crosses another.
                const double inner =
                    trackPitch * static_cast<double>(
                                     std::distance(crossings.begin(), crossings.find(point.y())));
                const double outer = clearance + channel - inner;
                track.bendTo({cut, point.y()})
                    .detourTo(cut + outer, {left + 1, bottom + outer})
                    .detourTo(left - clearance - inner, {left, point.y() + shift.y()});
            }
            track.lineTo(moves(point) ? point + shift : point);
        }
        track = rightwards ? track : track.reversed();
    });
    for (NodeCard& card : layout.nodes) {
        card.rect.translate(moves(card.rect.center()) ? shift : QPointF());
    }
    for (LinkPlace& link : layout.links) {
        const QPointF by = link.isShown() && moves(link.pill().center()) ? shift : QPointF();
        link.lanes = {link.lanes.downstream.translated(by), link.lanes.upstream.translated(by)};
    }
    return top + shift.y() - (clearance / 2);
}

} // namespace

void foldIntoRows(Layout& layout, double viewAspect) {
    QRectF all;
    for (const NodeCard& card : layout.nodes) {
        all |= card.rect;
    }
    // A fold costs the eye something, so only a flow far wider than the view gets one.
    const double rows = std::floor(
        std::sqrt(all.width() / (all.height() + (6 * clearanceIn(layout))) / viewAspect) + 0.3);
    const std::vector<double> cuts = rows > 1 ? placesToCut(layout) : std::vector<double>{};
    // A cut is kept as the card at which it is made, since each fold moves what is left to fold.
    std::map<double, const NodeCard*> chosen;
    for (int row = 1; row < rows && !cuts.empty(); ++row) {
        const double cut = std::ranges::min(cuts, {}, [&](double x) {
            return std::abs(x - all.left() - (row * all.width() / rows));
        });
        chosen[cut] = &*std::ranges::find(layout.nodes, cut,
                                          [](const NodeCard& card) { return card.rect.left(); });
    }
    double rowTop = -std::numeric_limits<double>::infinity();
    for (const auto& [cut, card] : chosen) {
        rowTop = foldAt(layout, card->rect.left() - 0.01, all.left(), rowTop);
    }
}

} // namespace kanbanflow
