#include "playback/video_options.h"

#include "base/cancelled.h"
#include "base/diagnostic.h"
#include "base/files.h"
#include "base/quantity.h"

#include "base/suggestion.h"
#include "engine/text.h"

#include <array>
#include <cmath>

namespace kanbanflow {
namespace {

constexpr int shortestSide = 120;
constexpr int longestSide = 4'096;
/// A GIF counts its delays in hundredths of a second, and viewers slow down any under two.
constexpr std::array gifRates{50, 25, 20, 10, 5, 4, 2, 1};

} // namespace

VideoFormat VideoOptions::format() const {
    constexpr std::array suffixes{".mp4", ".webm", ".gif", ".png", ".svg", ".pdf", ".html"};
    const auto* found = std::ranges::find_if(suffixes, [&](const char* suffix) {
        return sameWord(nameOf(pathOf(file).extension()), suffix);
    });
    if (found == suffixes.end()) {
        throw InputError(file, say("a video's name must end in .mp4, .webm, .gif, .png or .svg, "
                                   "and a lesson's handout in .pdf or .html"));
    }
    return static_cast<VideoFormat>(found - suffixes.begin());
}

void VideoOptions::setSize(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto sideIn = [&](std::string_view digits) {
        const double side = parseNumber(digits).value_or(0);
        if (cross == std::string::npos || side != std::floor(side) || side < shortestSide ||
            side > longestSide) {
            throw InputError(
                "--size " + text,
                say("write a size as in 1920x1080, with sides from %1 to the limit of %2",
                    shortestSide, longestSide));
        }
        return static_cast<int>(side);
    };
    width = sideIn(std::string_view(text).substr(0, cross));
    height = sideIn(std::string_view(text).substr(cross + 1));
}

std::vector<std::string> VideoOptions::fitToFormat() {
    const VideoFormat kind = format();
    if (isHandout() && *this != VideoOptions{.file = file, .dark = dark}) {
        throw InputError(file, say("a handout takes no option but --theme"));
    }
    if (duration == 0 || at + duration.value_or(0) > longestVideo) {
        throw InputError(file,
                         say("a video must last longer than 0, and end within the limit of 4 h"));
    }
    std::vector<std::string> remarks;
    if (kind == VideoFormat::gif) {
        const int asked = fps == 0 ? 25 : fps;
        fps = std::ranges::min(gifRates, {}, [&](int rate) { return std::abs(rate - asked); });
        if (fps != asked) {
            remarks.push_back(
                say("A GIF cannot have %1 even frames a second, so it has %2.", asked, fps));
        }
    }
    fps = fps == 0 ? 30 : fps;
    if ((kind == VideoFormat::mp4 || kind == VideoFormat::webm) &&
        (width % 2 != 0 || height % 2 != 0)) {
        width -= width % 2;
        height -= height % 2;
        remarks.push_back(
            say("This format needs even sides, so the size is %1x%2.", width, height));
    }
    return remarks;
}

void RenderWatcher::goOn(std::int64_t done, std::int64_t all) const {
    if (!progress(done, all)) {
        throw Cancelled();
    }
}

std::string progressText(std::int64_t done, std::int64_t frames, double secondsSpent) {
    if (done == 0) {
        return say("Starting…");
    }
    const double left =
        std::ceil(secondsSpent * static_cast<double>(frames - done) / static_cast<double>(done));
    return say("%1%, about %2 left", 100 * done / frames, formatDuration(left * oneSecond));
}

} // namespace kanbanflow
