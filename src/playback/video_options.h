#pragma once

#include "engine/types.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kanbanflow {

enum class VideoFormat : std::uint8_t { mp4, webm, gif, png, svg, pdf, html };

inline constexpr int mostFramesPerSecond = 60;
inline constexpr Nanos longestVideo = Nanos{4} * 3'600 * oneSecond;

struct VideoOptions {
    /// By the file's suffix. Throws InputError.
    VideoFormat format() const;
    bool isStill() const { return format() == VideoFormat::png || format() == VideoFormat::svg; }
    bool isHandout() const { return format() >= VideoFormat::pdf; }
    /// Takes text such as "1920x1080". Throws InputError.
    void setSize(const std::string& text);
    /// Moves the size and the rate to the nearest that the format has, and says what it moved.
    /// Throws InputError for what is out of range.
    std::vector<std::string> fitToFormat();

    std::string file;
    int width = 1'920;
    int height = 1'080;
    /// 0 for the format's usual rate.
    int fps = 0;
    /// Video time: where to begin, and how long to go on.
    Nanos at = 0;
    std::optional<Nanos> duration;
    /// In place of those that the film would show.
    std::optional<std::vector<std::string>> charts;
    bool titleCard = false;
    bool dark = false;
    /// For an MP4 that goes inside another file.
    bool favoursSize = false;

    bool operator==(const VideoOptions&) const = default;
};

/// Hears of a render as it goes.
struct RenderWatcher {
    /// Reports progress. Throws Cancelled.
    void goOn(std::int64_t done, std::int64_t all) const;

    /// Returning false cancels the render.
    std::function<bool(std::int64_t done, std::int64_t frames)> progress;
    std::function<void(const std::string&)> remark;
};

/// As in "40%, about 12 s left".
std::string progressText(std::int64_t done, std::int64_t frames, double secondsSpent);

} // namespace kanbanflow
