#include "video/film.h"

#include "playback/step_playback.h"

#include <cmath>
#include <numeric>

namespace kanbanflow {
namespace {

constexpr Nanos lengthWithNoCue = 30 * oneSecond;
/// Time to see what the last cue does, and to read its caption.
constexpr Nanos afterLastCue = 5 * oneSecond;

Nanos rounded(double nanos) {
    return std::llround(std::min(nanos, static_cast<double>(limits::flowTime)));
}

Panels usualPanels(const Scenario& scenario) {
    Panels panels{.charts = {"throughput", "lead_time"},
                  .figures = {"throughput", "lead_time", "in_flight"}};
    if (RunSnapshot(scenario).bytesInFlight()) {
        panels.figures.back() = "memory";
    }
    return panels;
}

/// Each speed cue after `start` begins a beat.
std::vector<PaceChange> pacesOf(const Scenario& scenario, Nanos start, double speed) {
    const double scale = scenario.timeScale();
    std::vector<PaceChange> paces{{0, start, speed * scale, speed}};
    for (const Cue& cue : scenario.cues) {
        if (cue.speed && cue.at >= start && speed > 0) {
            const PaceChange& last = paces.back();
            paces.push_back({std::min(limits::flowTime,
                                      last.video + rounded(static_cast<double>(cue.at - last.flow) /
                                                           last.rate)),
                             cue.at, *cue.speed * scale, *cue.speed});
        }
    }
    return paces;
}

} // namespace

const PaceChange& Scene::paceAt(Nanos video) const {
    return *std::prev(std::ranges::upper_bound(paces, video, {}, &PaceChange::video));
}

Nanos Scene::flowTimeAt(Nanos video) const {
    const PaceChange& pace = paceAt(video);
    return flowTimeAfter(pace.flow, rounded(static_cast<double>(video - pace.video) * pace.rate));
}

Nanos Scene::videoTimeOf(Nanos flow) const {
    const auto after =
        std::ranges::find_if(paces, [&](const PaceChange& pace) { return pace.flow >= flow; });
    if (after == paces.begin()) {
        return 0;
    }
    const PaceChange& pace = *std::prev(after);
    const Nanos within =
        pace.rate > 0 ? pace.video + rounded(static_cast<double>(flow - pace.flow) / pace.rate)
                      : never;
    return std::min(within, after == paces.end() ? never : after->video);
}

Nanos Film::length() const {
    return std::transform_reduce(scenes.begin(), scenes.end(), Nanos{0}, std::plus{},
                                 [](const Scene& scene) { return scene.length; });
}

Film filmOf(const Scenario& scenario) {
    Scene scene{.title = scenario.title,
                .makePlayback = [scenario] { return std::make_unique<Playback>(scenario, false); },
                .paces = pacesOf(scenario, 0, 1),
                .panels = usualPanels(scenario)};
    // Cues at the very start only dress the flow.
    const Nanos lastCue = scenario.cues.empty() ? 0 : scene.videoTimeOf(scenario.cues.back().at);
    scene.length = lastCue == 0 ? lengthWithNoCue : lastCue + afterLastCue;
    return {scenario.title, scenario.description, {scene}, scenario};
}

Scene sceneOf(Step step) {
    Scene scene{.title = step.title,
                .paces = pacesOf(*step.scenario, step.start, step.paused ? 0 : step.panels.speed),
                .length = rounded(step.lasts * oneSecond),
                .panels = step.panels};
    scene.step = std::make_shared<Step>(std::move(step));
    scene.makePlayback = [shown = scene.step] { return playbackFor(*shown); };
    return scene;
}

Film filmOf(const Lesson& lesson) {
    Film film{.title = lesson.title};
    for (Step step : lesson.steps) {
        if (step.challenge && !lesson.isHomework) {
            // With nobody to try it, the solution is shown.
            const Scene unsolved = sceneOf(step);
            step.changes.push_back(std::make_shared<Cue>(
                Cue{{unsolved.flowTimeAt(unsolved.length / 3), step.challenge->solution}}));
        }
        film.scenes.push_back(sceneOf(std::move(step)));
    }
    return film;
}

Film filmOf(const Playback& playback, std::vector<PaceChange> paces) {
    const Nanos begin = paces.front().video;
    for (std::size_t index = 0; index < paces.size(); ++index) {
        PaceChange& pace = paces[index];
        const PaceChange& next = paces[std::min(index + 1, paces.size() - 1)];
        pace.rate = next.video > pace.video && next.flow > pace.flow
                        ? static_cast<double>(next.flow - pace.flow) /
                              static_cast<double>(next.video - pace.video)
                        : 0;
        pace.video -= begin;
    }
    const auto makePlayback = [history = std::make_shared<const Playback>(playback),
                               start = paces.front().flow] {
        auto copy = std::make_unique<Playback>(*history);
        copy->seek(start);
        return copy;
    };
    const Scenario& scenario = playback.scenario();
    return {scenario.title,
            scenario.description,
            {{scenario.title, makePlayback, paces, paces.back().video, usualPanels(scenario)}}};
}

std::vector<Subtitle> captionsOf(const Scene& scene, const Scenario& scenario) {
    std::vector<Subtitle> captions;
    for (const Cue& cue : scenario.cues) {
        if (!cue.caption.empty()) {
            const Nanos from = scene.videoTimeOf(cue.at);
            if (!captions.empty()) {
                captions.back().to = from;
            }
            captions.push_back({from, never, cue.caption});
        }
    }
    return captions;
}

} // namespace kanbanflow
