#include "video/video_sliders.h"

#include "scenario/setting_address.h"

#include <cmath>
#include <ranges>

namespace kanbanflow {
namespace {

constexpr double glideSeconds = 0.09;
constexpr double glowSeconds = 1.5;
constexpr std::size_t mostWatched = 64;

std::vector<std::string> namesThatMove(const Playback& playback) {
    const Scenario& scenario = playback.scenario();
    const Topology topology(scenario.graph);
    std::vector<TimedSettings> changes(scenario.cues.begin(), scenario.cues.end());
    changes.append_range(playback.moves());
    std::ranges::stable_sort(changes, {}, &TimedSettings::at);
    std::vector<std::string> names;
    for (const TimedSettings& change : changes) {
        for (const NamedSetting& setting : change.at >= playback.now()
                                               ? withNames(change.settings, scenario, topology)
                                               : std::vector<NamedSetting>{}) {
            if (names.size() < mostWatched && !std::ranges::contains(names, setting.name)) {
                names.push_back(setting.name);
            }
        }
    }
    return names.empty() ? std::vector<std::string>{"wip"} : names;
}

} // namespace

VideoSliders::VideoSliders(const Playback& playback, const std::vector<std::string>& names)
    : revision_(playback.settingsRevision()) {
    for (SliderSpec& control :
         slidersNamed(names.empty() ? namesThatMove(playback) : names, playback.scenario())
             .controls) {
        Slider& slider = all_.emplace_back(std::move(control));
        read(slider, playback.scenario());
        slider.place = slider.target;
        if (shown_.size() < most) {
            shown_.push_back(shown_.size());
        }
    }
}

bool VideoSliders::read(Slider& slider, const Scenario& scenario) {
    const SliderSpec& control = slider.control;
    slider.target = control.stopNearest(scenario) /
                    std::max(1.0, static_cast<double>(control.stops.size() - 1));
    const QString text = oneLine(control.textIn(scenario));
    return std::exchange(slider.text, text) != text;
}

bool VideoSliders::advance(const Playback& playback, double seconds) {
    const bool anyNew =
        std::exchange(revision_, playback.settingsRevision()) != playback.settingsRevision();
    bool changed = false;
    for (const auto [index, slider] : std::views::enumerate(all_)) {
        changed = changed || slider.sinceChange < glowSeconds;
        slider.sinceChange += seconds;
        if (anyNew && read(slider, playback.scenario())) {
            slider.sinceChange = 0;
            changed = true;
            if (!std::ranges::contains(shown_, static_cast<std::size_t>(index))) {
                *std::ranges::max_element(
                    shown_, {}, [&](std::size_t shown) { return all_[shown].sinceChange; }) = index;
            }
        }
        slider.place =
            std::lerp(slider.place, slider.target, 1 - std::exp(-seconds / glideSeconds));
    }
    return changed;
}

void VideoSliders::paint(const Canvas& canvas, const QRectF& area) const {
    const Palette& palette = canvas.palette();
    const double pitch = std::min(58.0, area.height() / static_cast<double>(shown_.size()));
    QRectF row(area.left(), area.center().y() - (pitch * static_cast<double>(shown_.size()) / 2),
               area.width(), pitch);
    for (const std::size_t index : shown_) {
        const Slider& slider = all_[index];
        const bool glows = slider.sinceChange < glowSeconds;
        if (glows) {
            canvas.roundBox(row.adjusted(-6, 0, 6, 0), 7, palette.accentTint);
        }
        const QRectF words(row.left(), row.center().y() - 21, row.width(), 22);
        canvas.text(words.adjusted(0, 0, -textWidth(slider.text, TextStyle::strong) - 8, 0),
                    Qt::AlignLeft, oneLine(slider.control.label), TextStyle::word,
                    glows ? palette.text : palette.mutedText);
        canvas.text(words, Qt::AlignRight, slider.text, TextStyle::strong, palette.text);
        const QRectF track(row.left(), row.center().y() + 7, row.width(), 6);
        const QPointF handle(std::lerp(track.left() + 8, track.right() - 8, slider.place),
                             track.center().y());
        canvas.roundBox(track, 3, palette.outline, QPen(palette.edge, 0.8));
        canvas.roundBox({track.topLeft(), QPointF(handle.x(), track.bottom())}, 3, palette.accent);
        canvas.roundBox(QRectF(-8, -8, 16, 16).translated(handle), 8,
                        glows ? palette.accent : palette.surface, QPen(palette.accent, 3));
        row.translate(0, pitch);
    }
}

} // namespace kanbanflow
