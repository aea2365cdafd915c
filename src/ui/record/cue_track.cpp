#include "ui/record/cue_track.h"

#include "document/cue_edits.h"
#include "playback/time_text.h"
#include "scenario/setting_address.h"
#include "scenario/setting_text.h"
#include "toml_edit/toml_value.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostShown = 500;

QString labelOf(const Cue& cue, const Scenario& scenario, const Topology& topology) {
    QStringList parts;
    for (const auto& [name, setting] : withNames(cue.settings, scenario, topology)) {
        parts << oneLine(name + " → " + formatValue(setting.knob, setting.value));
    }
    if (cue.speed) {
        parts << CueTrack::tr("speed %1×").arg(*cue.speed);
    }
    if (cue.closeup) {
        parts << CueTrack::tr("zoom %1×").arg(cue.closeup->zoom);
    }
    if (!cue.caption.empty()) {
        parts << u'“' + oneLine(cue.caption) + u'”';
    }
    return parts.mid(0, 6).join(QStringLiteral(", "));
}

} // namespace

CueTrack::CueTrack(QObject* parent) : WorkspaceView(parent) {
    const std::array tips{tr("The flow time at which it fires."),
                          tr("Shown from then on, and written as a subtitle."),
                          tr("Settings, as in: wip = 4, Consumer.time = \"2s\""),
                          tr("From 0.1 to 100."),
                          tr("1 fits the whole flow."),
                          tr("The node or link to zoom in on.")};
    for (std::size_t index = 0; index < cueKeys.size(); ++index) {
        const std::string_view key = cueKeys.at(index);
        const auto stage = [this, key](const std::string& typed) {
            if (selected_ != none) {
                workspace().getFiles()->setPendingEdit(
                    [cueIndex = selected_, key, typed](const std::string& text) mutable {
                        return setCueTyped(text, cueIndex, key, typed);
                    });
            }
        };
        auto* field = new KeyField(
            key, [this, key](const std::string& typed) { return set(key, typed); }, this, stage);
        field->tip = tips.at(index);
    }
}

void CueTrack::attach(Workspace& workspace) {
    connect(workspace.getDocumentController(), &DocumentController::changed, this,
            &CueTrack::refreshCues);
    connect(workspace.getFlowSession(), &FlowSession::recordingChanged, this,
            &CueTrack::refreshCues);
    connect(workspace.getDocumentController(), &DocumentController::replaced, this,
            [this] { select(none); });
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &CueTrack::refreshTime);
    connect(this, &CueTrack::subjectChanged, this, &CueTrack::refreshCues);
    refreshCues();
}

void CueTrack::select(int index) {
    selected_ = index;
    refreshCues();
}

void CueTrack::refreshCues() {
    if (!active_ || workspace().getPlaybackController()->isSketching()) {
        return;
    }
    Scenario scenario = document().scenario();
    selected_ = selected_ < std::ssize(scenario.cues) &&
                        workspace().getFlowSession()->getRecordedCues().empty() &&
                        document().isEditable()
                    ? selected_
                    : none;
    scenario.cues.append_range(workspace().getFlowSession()->getRecordedCues());
    std::ranges::stable_sort(scenario.cues, {}, &Cue::at);
    scene_ = filmOf(scenario).scenes.front();
    videoTimes_.clear();
    labels_.clear();
    const Topology topology(scenario.graph);
    for (const Cue& cue :
         std::span(scenario.cues).first(std::min(mostShown, scenario.cues.size()))) {
        videoTimes_.push_back(scene_.videoTimeOf(cue.at));
        labels_ << labelOf(cue, scenario, topology);
    }
    const auto values = selected_ != none ? typedValuesOfCue(*document().version().text, selected_)
                                          : std::vector<std::string>(cueKeys.size());
    for (std::size_t index = 0; KeyField* field : findChildren<KeyField*>()) {
        field->value = QString::fromStdString(values[index++]);
        emit field->changed();
    }
    refreshTime();
    emit cuesChanged();
}

void CueTrack::refreshTime() {
    if (!active_ || scene_.length == 0) {
        return;
    }
    const Nanos now = scene_.videoTimeOf(playback().now());
    // In steps, so that the cues do not creep while it plays past the end.
    constexpr double step = 30.0 * oneSecond;
    span_ = std::max(static_cast<double>(scene_.length),
                     now > scene_.length ? step * std::ceil(static_cast<double>(now) / step) : 0);
    playhead_ = static_cast<double>(now) / span_;
    places_.clear();
    std::ranges::transform(videoTimes_, std::back_inserter(places_),
                           [&](Nanos time) { return static_cast<double>(time) / span_; });
    timeText_ = now > scene_.length
                    ? QString::fromStdString(flowTimeText(now, 1))
                    : tr("%1 of %2")
                          .arg(QString::fromStdString(flowTimeText(now, 1)),
                               QString::fromStdString(flowTimeText(scene_.length, 1)));
    emit timeChanged();
}

void CueTrack::seekTo(double place) {
    workspace().getPlaybackController()->seek(
        scene_.flowTimeAt(std::llround(std::clamp(place, 0.0, 1.0) * span_)));
}

QString CueTrack::set(std::string_view key, const std::string& typed) {
    // A change of the cue's time moves the selection with it.
    return selected_ == none ? QString()
                             : workspace().getSession()->edit({}, [&](const std::string& text) {
                                   return setCueTyped(text, selected_, key, typed);
                               });
}

void CueTrack::moveToVideoTime(double nanos) {
    // A tenth of a second is as fine as a hand can place it.
    constexpr double grain = oneSecond / 10.0;
    const Nanos at =
        scene_.flowTimeAt(std::llround(grain * std::round(std::max(0.0, nanos) / grain)));
    workspace().getPrompts()->showError(set(
        "at",
        plainText(tomlDuration(static_cast<double>(roundedForCue(at, playback().timeScale()))))));
}

void CueTrack::moveTo(double place) { moveToVideoTime(place * span_); }

void CueTrack::moveBy(double seconds) {
    if (selected_ != none && selected_ < std::ssize(videoTimes_)) {
        moveToVideoTime(static_cast<double>(videoTimes_[selected_]) + (seconds * oneSecond));
    }
}

void CueTrack::erase() {
    if (selected_ != none) {
        workspace().getPrompts()->showError(workspace().getSession()->edit(
            {}, [index = std::exchange(selected_, none)](const std::string& text) {
                return eraseCue(text, index);
            }));
    }
}

void CueTrack::addCaption() {
    const Cue cue{{roundedForCue(playback().now(), playback().timeScale())},
                  tr("Caption").toStdString()};
    workspace().getPrompts()->showError(workspace().getSession()->edit(
        {}, [&](const std::string& text) { return addCues(text, {cue}); }));
    const auto& cues = document().draft().scenario.cues;
    select(static_cast<int>(std::ranges::upper_bound(cues, cue.at, {}, &Cue::at) - cues.begin()) -
           1);
}

} // namespace kanbanflow
