#pragma once

#include "lesson/loaded_file.h"
#include "playback/playback.h"

namespace kanbanflow {

/// From here on, flow time passes at one rate.
struct PaceChange {
    Nanos video = 0;
    Nanos flow = 0;
    double rate = 0;
    /// As the user would call it, for the badge.
    double speed = 1;
    /// In place of the one that the cues give.
    std::optional<Closeup> closeup;
};

/// A stretch of video that shows one run.
struct Scene {
    const PaceChange& paceAt(Nanos video) const;
    Nanos flowTimeAt(Nanos video) const;
    /// The first time at which the flow has come this far.
    Nanos videoTimeOf(Nanos flow) const;

    std::string title;
    /// The flow as the scene begins.
    std::function<std::unique_ptr<Playback>()> makePlayback;
    /// In order, the first at 0.
    std::vector<PaceChange> paces;
    Nanos length = 0;
    /// With no sliders named, those are shown that move.
    Panels panels;
    /// Null but in a lesson, where its text stands in place of the cues' captions.
    std::shared_ptr<const Step> step;
    /// A handout sets the text itself.
    bool showsText = true;
    /// Of a scene that is to loop: the exact figures of its period. It shows nothing that counts
    /// up.
    std::optional<Figures> loopFigures;
};

/// What is to be shown, whatever the format. The last scene goes on for as long as it is asked to.
struct Film {
    Nanos length() const;

    std::string title;
    std::string description;
    std::vector<Scene> scenes;
    /// Of a film that is a scenario played from its start.
    std::optional<Scenario> scenario;
};

Scene sceneOf(Step step);

Film filmOf(const Scenario& scenario);
Film filmOf(const Lesson& lesson);
/// What a player has shown, by beats that were noted as it did.
Film filmOf(const Playback& playback, std::vector<PaceChange> paces);

/// When a caption shows, in video time.
struct Subtitle {
    Nanos from = 0;
    Nanos to = 0;
    std::string text;
};

/// The captions of a scene's cues. The last has no end.
std::vector<Subtitle> captionsOf(const Scene& scene, const Scenario& scenario);

} // namespace kanbanflow
