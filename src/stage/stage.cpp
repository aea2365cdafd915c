#include "stage/stage.h"

#include "stage/frame_builder.h"
#include "stage/paint_frame.h"

namespace kanbanflow {

namespace {

/// With more new or retired trays than this in a frame, the picture jumps.
constexpr std::ptrdiff_t mostTraysAtOnce = 256;
/// In screen seconds. After a longer gap between frames, all trips would be over.
constexpr double longestGlidingFrame = 0.3;

} // namespace

void Stage::show(const Playback& playback, bool glides) {
    const bool isNew = std::exchange(start_, playback.start()) != playback.start();
    if (isNew) {
        graph_ = start_->graph;
    }
    if (isNew || positions_ != playback.positions()) {
        positions_ = playback.positions();
        layouts_ = {};
        ++layoutRevision_;
    }
    const bool jumped =
        std::exchange(lastJump_, playback.lastJump()) != playback.lastJump() || isNew;
    if (std::exchange(revision_, playback.revision()) == playback.revision() && !jumped &&
        layouts_.at(level_)) {
        return;
    }
    const Moment moment = playback.moment();
    const double seconds =
        playback.screenTime() - std::exchange(screenTime_, playback.screenTime());
    const bool rests = followEvents(playback, jumped) || !glides || seconds > longestGlidingFrame;
    measure(playback, std::exchange(settingsRevision_, playback.settingsRevision()) !=
                              playback.settingsRevision() ||
                          jumped);

    // With no motion, nothing flows either.
    const TrayMotion::Tick tick{jumped ? 0 : seconds, glides ? playback.flowRate() : 0, moment.now,
                                rests};
    motion_.measureRates(tick, moment.rules());
    motion_.advance(tick, layout(), moment.rules().topology());
    forks_ = forkViewsOf(moment, motion_);
    units_.advance(moment.rules(), forks_, layout(),
                   motion_.tripTime() > 0 ? tick.seconds / motion_.tripTime() : 1);
}

bool Stage::followEvents(const Playback& playback, bool jumps) {
    const RecentEvents& recent = playback.snapshot().recentEvents();
    const auto kept = std::ssize(recent.events());
    const auto count = recent.eventCount() - std::exchange(eventCount_, recent.eventCount());
    const auto news = recent.events() | std::views::drop(jumps || count > kept ? 0 : kept - count) |
                      std::views::transform(&RecentEvents::TimedEvent::event);
    for (const Event& event : news | std::views::take(start_->procedure ? kept : 0)) {
        if (event.link != none && discoverProducer(graph_, event)) {
            layouts_ = {};
            ++layoutRevision_;
        }
    }
    const auto isComingOrGoing = [&](const Event& event) {
        return (event.type == EventType::trayAdded || event.type == EventType::trayRetired) &&
               graph_.links[event.link].policy == Policy::kanban;
    };
    if (jumps || count > kept || std::ranges::count_if(news, isComingOrGoing) > mostTraysAtOnce) {
        motion_.jumpTo(playback.moment().rules(), !jumps);
        return true;
    }
    for (const Event& event : news) {
        motion_.follow(event, playback.snapshot().replay().rules().topology());
    }
    return false;
}

void Stage::measure(const Playback& playback, bool settingsAreNew) {
    const Moment moment = playback.moment();
    const auto nodes = std::views::iota(0, graph_.nodeCount());
    const auto dropped =
        std::ranges::fold_left(nodes, std::int64_t{0}, [&](std::int64_t sum, NodeId id) {
            return sum + moment.rules().node(id).dropped;
        });
    LayoutNeeds needs = std::exchange(dropped_, dropped) != dropped || settingsAreNew
                            ? Captions(moment).needs()
                            : needs_;
    if (settingsAreNew) {
        motion_.paceBy(moment.scenario);
    }
    for (const NodeId id : nodes) {
        // A fork that is to retire keeps its slot for as long as a job is shown in it.
        const auto& berths = motion_.berthsOf(id);
        const auto last = std::ranges::find_last_if(
            berths, [](const Berth& berth) { return !berth.visits.empty() || berth.leaving > 0; });
        needs.nodes[id].forks =
            std::max(moment.rules().node(id).maxForks,
                     last.empty() ? 0 : static_cast<int>(last.begin() - berths.begin()) + 1);
    }
    if (needs != needs_) {
        needs_ = std::move(needs);
        layouts_ = {};
        ++layoutRevision_;
    }
}

void Stage::setAspect(std::optional<double> aspect) {
    if (std::exchange(aspect_, aspect) != aspect) {
        layouts_ = {};
        ++layoutRevision_;
        revision_ = none;
    }
}

void Stage::setLevel(std::size_t level) {
    if (std::exchange(level_, level) != level) {
        ++layoutRevision_;
        revision_ = none;
    }
}

const Layout& Stage::layoutAt(std::size_t level) const {
    std::optional<Layout>& layout = layouts_.at(level);
    if (!layout) {
        layout = layOut(Topology(graph_), positions_, needs_, levels.at(level), aspect_);
    }
    return *layout;
}

std::vector<NodeOrLink> Stage::elements() const {
    std::vector<NodeOrLink> elements;
    for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
        elements.push_back({id});
        for (LinkId link = 0; link < graph_.linkCount(); ++link) {
            if (!graph_.links[link].from.empty() && graph_.links[link].from.front() == id) {
                elements.push_back({none, link});
            }
        }
    }
    return elements;
}

Frame Stage::frame(const Moment& moment, std::optional<QRectF> visible) const {
    return FrameBuilder(moment, layout(), motion_, forks_, units_, marks)
        .build(visible.value_or(layout().bounds));
}

void Stage::paint(const Canvas& canvas, const Moment& moment, const Overlay& overlay) const {
    paintFrame(canvas, frame(moment, canvas.visible()), layout(), overlay);
}

} // namespace kanbanflow
