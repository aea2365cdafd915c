#include "stage/legend.h"

#include "engine/text.h"
#include "stage/paint_frame.h"
#include "stage/paint_tray.h"

namespace kanbanflow {

namespace {

template <ForkState state>
void paintSampleFork(const Canvas& canvas) {
    paintDial(canvas,
              {.state = state, .progress = 0.65, .item = state == ForkState::working ? 1 : 0},
              {-14, -14, 28, 28});
}

void paintSampleStream(const Canvas& canvas) {
    LinkPlace lane{&levels.at(2)};
    lane.setLanes(-28, 28, 0, 0);
    paintLanes(canvas, {.isFlowing = true}, lane, 0);
}

} // namespace

std::span<const LegendEntry> legend() {
    static constexpr auto entries = std::to_array<LegendEntry>({
        {sayLater("Tray 2, with the product for item 7"),
         [](const Canvas& canvas) { paintTray(canvas, {.card = 2, .item = 7, .isClose = true}); }},
        {sayLater("A fork at work. The green grows as its job gets done."),
         paintSampleFork<ForkState::working>},
        {sayLater("Tray coming: it starts when the tray has arrived."),
         paintSampleFork<ForkState::awaiting>},
        {sayLater("Blocked: it has work, but no empty tray, room or thread."),
         paintSampleFork<ForkState::blocked>},
        {sayLater("Starved: it has nothing to work on."), paintSampleFork<ForkState::starved>},
        {sayLater("Five more wait here than there is room to draw."),
         [](const Canvas& canvas) {
             paintLabel(canvas, {{-22, -14, 44, 28},
                                 QStringLiteral("+5"),
                                 TextStyle::number,
                                 &Palette::surface,
                                 &Palette::text});
         }},
        {sayLater("Too quick to follow. Pause to see the trays."), paintSampleStream},
        {sayLater("Time working (green) and blocked (orange). It will settle at the tick."),
         [](const Canvas& canvas) {
             paintShares(canvas, {-34, -4, 68, 7},
                         {.shares = ForkTime{0.45, 0.25, 0.3}, .heading = 0.6});
         }},
        {sayLater("A unit of a pool, such as one barista, and its place."),
         [](const Canvas& canvas) {
             paintPatch(canvas, {.box = {-22, -10, 20, 20}, .radius = 10, .pool = 0});
             paintPatch(canvas, {{2, -10, 20, 20}, &Palette::surface, &Palette::starved, 10});
         }},
        {sayLater("Lost: it found no room, or gave up waiting."),
         [](const Canvas& canvas) {
             paintTray(canvas, {.item = 8, .isClose = true, .isLost = true});
         }},
        {sayLater("The bottleneck: what sets the pace of the whole flow."),
         [](const Canvas& canvas) {
             canvas.roundBox({-30, -16, 60, 32}, 9, canvas.palette().surface,
                             QPen(canvas.palette().blocked, 2.5));
         }},
    });
    return entries;
}

} // namespace kanbanflow
