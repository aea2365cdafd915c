#include "stage/frame_builder.h"
#include "stage/trip_path.h"

#include <map>

namespace kanbanflow {

// The part of a frame that shows nodes.

namespace {

Tone toneOf(ForkState state) {
    constexpr std::array tones{&Palette::working,   &Palette::starved, &Palette::blocked,
                               &Palette::mutedText, &Palette::working, &Palette::outline};
    return tones.at(static_cast<std::size_t>(state));
}

} // namespace

void FrameBuilder::addNode(NodeId id) {
    const NodeCard& card = layout_.nodes[id];
    // Arrivals are no workers, and have no load.
    NodePicture node{.id = id,
                     .shares = captions_.forksOf(id).isEmpty() ? std::nullopt
                                                               : moment_.figures.nodes[id].shares};
    const QString verdict = captions_.verdictOn(id);
    const bool limits = !verdict.isEmpty() && moment_.verdict->type != Verdict::Type::balanced;
    node.outline = limits ? &Palette::blocked : node.outline;
    node.outline = std::ranges::contains(moment_.ending.circle, id, &Wait::node) ? &Palette::danger
                                                                                 : node.outline;
    node.heading = captions_.headingOf(id);
    addHeader(id, card);
    if (level_.detail != Detail::far) {
        const QRectF edge(card.body().left() - 8, card.rect.top() - 13,
                          card.body().width() + (isClose() ? -2 : 12), 21);
        addText(edge, Qt::AlignRight,
                {.text = verdict,
                 .style = TextStyle::number,
                 .ink = &Palette::onAccent,
                 .fill = limits ? &Palette::blocked : &Palette::working},
                7);
        for (int fork = 0; fork < std::ssize(forks_[id]); ++fork) {
            addFork(node, card, fork);
        }
        if (forks_[id].empty()) {
            addText({card.footer().left(), card.slot(0).top(), card.footer().width(),
                     card.slot(0).height()},
                    Qt::AlignHCenter,
                    {.text = Captions::tr("no forks"),
                     .style = TextStyle::word,
                     .ink = &Palette::blocked});
        }
    }
    addShelves(node, card);
    if (isClose()) {
        addText(card.footer().adjusted(0, 12, 6, -5), Qt::AlignLeft,
                {.text = captions_.sharesOf(id)});
    }
    frame_.nodes.push_back(std::move(node));
}

void FrameBuilder::addHeader(NodeId id, const NodeCard& card) {
    addText(card.line(0), Qt::AlignLeft,
            {.text = captions_.titleOf(id),
             .style = isClose() ? TextStyle::title : TextStyle::strong,
             .ink = &Palette::text});
    const QString forks = captions_.forksOf(id);
    if (level_.detail != Detail::far && !forks.isEmpty() && hasSteppers({id})) {
        frame_.labels.push_back({card.forksPill(),
                                 forks,
                                 TextStyle::word,
                                 &Palette::text,
                                 &Palette::surface,
                                 &Palette::edge,
                                 {id}});
    } else if (isClose()) {
        addText(card.line(1), Qt::AlignLeft,
                {.text = forks, .style = TextStyle::word, .ink = &Palette::text});
    }
    if (isClose()) {
        addText(card.line(1), forks.isEmpty() ? Qt::AlignLeft : Qt::AlignRight,
                {.text = captions_.timeOf(id)});
        addText(
            card.line(2), Qt::AlignLeft,
            {.text = captions_.traitsOf(id), .style = TextStyle::word, .ink = &Palette::accent});
    } else if (level_.detail == Detail::compact) {
        addText(card.line(1), Qt::AlignLeft, {.text = captions_.summaryOf(id)});
    }
}

void FrameBuilder::addFork(NodePicture& node, const NodeCard& card, int fork) {
    const ForkView& view = forks_[node.id][fork];
    if (view.state == ForkState::gone) {
        return;
    }
    SlotPicture slot{fork, view.state, view.stalled, view.hangs(), view.progress};
    slot.glyph = card.slot(fork).center();
    if (view.visit != nullptr) {
        addDocked(slot, node.id, view);
    }
    if (card.hasSlots) {
        addSlotWords(slot, card, view);
    }
    node.forks.push_back(std::move(slot));
}

void FrameBuilder::addSlotWords(SlotPicture& slot, const NodeCard& card, const ForkView& view) {
    const QRectF text = card.slotText(slot.fork);
    const auto row = [&](double offset) {
        return QRectF(text.left(), text.center().y() + offset - 10, text.width(), 20);
    };
    const bool working = view.state == ForkState::working;
    // In a middle node the product passes from tray to tray, and the word keeps below it.
    const bool carries = view.visit != nullptr && view.visit->hasInput && card.outputPlaces > 0;
    const QString reason = view.reason(moment_);
    const double wordAt = working && carries ? 14 : working || !reason.isEmpty() ? -11 : 0;
    const bool hasGlyph =
        view.stalled || (view.state != ForkState::awaiting && view.state != ForkState::done);
    const bool indents = hasGlyph && view.state != ForkState::awaiting;
    slot.glyph = indents ? QPointF(text.left() + 7, row(wordAt).center().y())
                         : text.topLeft() + QPointF(7, 10);
    addText(
        row(wordAt).adjusted(indents ? 18 : 2, 0, 0, 0), Qt::AlignLeft,
        {.text = working && view.visit != nullptr && view.visit->products > 1
                     ? Captions::tr("%1 at once").arg(Captions::shortCount(view.visit->products))
                     : view.word(),
         .style = TextStyle::word,
         .ink = toneOf(view.state)});
    addText(row(11).adjusted(1, 0, 0, 0), Qt::AlignLeft, {.text = reason});
    if (working) {
        slot.bar = row(carries ? -productLift : 12).adjusted(1, 6, -2, -6);
    }
}

void FrameBuilder::addDocked(SlotPicture& slot, NodeId id, const ForkView& view) {
    const NodeCard& card = layout_.nodes[id];
    const Visit& visit = *view.visit;
    const auto addProduct = [&](QPointF place, double level) {
        slot.item = visit.item;
        slot.kind = visit.kind;
        slot.isBatch = visit.products > 1;
        if (card.hasSlots && visit.item != 0) {
            addTray({.centre = place - QPointF(0, productLift),
                     .state = TrayPicture::State::docked,
                     .item = visit.item,
                     .kind = visit.kind,
                     .level = level,
                     .isStack = visit.products > 1});
        }
    };
    const bool isReady = visit.isReady();
    bool isHere = visit.products > 0;
    bool isHandedOn = false;
    // The trays of a batch share a place, and the first lies on top.
    std::map<double, std::size_t> tops;
    for (const Visit::Held& held : visit.held) {
        const QPointF place = TripPath::dockOf({id, slot.fork}, held.link, held.isInput, layout_,
                                               moment_.rules().topology());
        isHere = isHere && (held.isDocked || !held.isInput ||
                            &held != &*std::ranges::find_if(visit.held, &Visit::Held::isInput));
        if (held.card == none) {
            continue;
        }
        if (!held.isDocked) {
            if (!tops.contains(place.x()) && !std::ranges::contains(slot.awaited, place)) {
                slot.awaited.push_back(place);
            }
            continue;
        }
        slot.trays.push_back({held.link, held.card});
        const auto [top, isFirst] = tops.emplace(place.x(), frame_.trays.size());
        if (card.hasSlots && isFirst) {
            addTray({.centre = place,
                     .state = TrayPicture::State::docked,
                     .link = held.link,
                     .card = held.card});
        } else if (card.hasSlots) {
            frame_.trays[top->second].isStack = true;
        }
        if (held.isFilled && isReady && isFirst) {
            addProduct(place, 1);
            isHandedOn = true;
        }
    }
    const double progress = view.progress.value_or(0.5);
    const QPointF input = card.inputPlace(slot.fork);
    const QPointF output = card.outputPlace(slot.fork, 0);
    if (!isHere || isHandedOn) {
        return;
    }
    if (visit.hasInput && card.outputPlaces > 0) {
        addProduct(between(input, output, progress), 1);
    } else if (visit.hasInput && view.state != ForkState::done) {
        addProduct(input, 1 - progress);
    } else if (!visit.hasInput && view.state != ForkState::awaiting) {
        addProduct(output, progress);
    }
}

} // namespace kanbanflow
