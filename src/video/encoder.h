#pragma once

#include "playback/video_options.h"

#include <QProcess>

#include <filesystem>

namespace kanbanflow {

/// ffmpeg as a child process, which gets only numbers and the name of a draft as its arguments.
/// Every call throws std::runtime_error if it fails. Destroying it before `finish` ends it.
class Encoder {
public:
    Encoder(const VideoOptions& options, const std::filesystem::path& draft);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder();

    /// A frame in pal8 for a GIF, and otherwise in yuv420p.
    void add(QByteArrayView frame);
    void finish();

private:
    [[noreturn]] void fail();

    std::string file_;
    QProcess process_;
};

} // namespace kanbanflow
