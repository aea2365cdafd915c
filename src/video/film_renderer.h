#pragma once

#include "playback/video_options.h"
#include "video/scene_renderer.h"

namespace kanbanflow {

/// Turns a film into frames at fixed time steps.
class FilmRenderer {
public:
    static constexpr Nanos titleCardLength = 3 * oneSecond;

    FilmRenderer(const Film& film, const VideoOptions& options);

    /// The first frame at or after this video time.
    static std::int64_t frameAt(Nanos time, int fps) {
        return ((time * fps) + oneSecond - 1 - (fps / 2)) / oneSecond;
    }
    static Nanos timeOf(std::int64_t frame, int fps) {
        return ((frame * oneSecond) + fps - 1) / fps;
    }

    /// Plays the next frame, without drawing it.
    void advance();
    /// Of the frame that was played last.
    const QImage& image();
    /// Where that image may differ from the one that was asked for before it.
    const QRegion& changed() const { return changed_; }
    /// The same as a drawing. No image may have been asked for before.
    std::string svg();
    /// Of all that has been played, and for the scene that is playing, of all that is to come.
    const std::vector<Subtitle>& subtitles() const { return subtitles_; }

private:
    void beginScene();
    /// From 0 to 1.
    double titleOpacity() const;

    const Film& film_;
    const Palette& palette_;
    int fps_;
    std::int64_t frame_ = -1;
    std::size_t scene_ = 0;
    Nanos filmStart_;
    Nanos sceneStart_;
    std::unique_ptr<SceneRenderer> sceneRenderer_;
    QImage image_;
    QImage underTitle_;
    QRegion changed_;
    std::vector<Subtitle> subtitles_;
};

/// The subtitles of a stretch, as an SRT file.
std::string toSrt(const std::vector<Subtitle>& subtitles, Nanos from, Nanos to);

} // namespace kanbanflow
