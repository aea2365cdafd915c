#pragma once

#include "support/waiting.h"

#include <QImage>
#include <QProcess>

inline QByteArray outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, QStringList{"-v", "error"} + arguments);
    process.waitForFinished(getTimeoutMs());
    return process.readAllStandardOutput();
}

/// The values of entries such as "stream=width,height", as ffprobe gives them.
inline QStringList probe(const QString& file, const QString& entries) {
    return QString(
               outputOf("ffprobe", {"-show_entries", entries, "-of", "default=nw=1:nk=1", file}))
        .split(u'\n', Qt::SkipEmptyParts);
}

inline QList<QImage> framesOf(const QString& file, QSize size) {
    const QByteArray pixels = outputOf("ffmpeg", {"-i", file, "-fps_mode", "passthrough",
                                                  "-sws_flags", "accurate_rnd+full_chroma_int",
                                                  "-f", "rawvideo", "-pix_fmt", "bgra", "-"});
    QList<QImage> frames;
    const qsizetype each = 4 * size.width() * size.height();
    for (qsizetype at = 0; at + each <= pixels.size(); at += each) {
        frames << QImage(reinterpret_cast<const uchar*>(pixels.constData() + at), size.width(),
                         size.height(), QImage::Format_RGB32)
                      .copy();
    }
    return frames;
}

/// In brightness, by more than compression would make them.
inline int pixelsThatDiffer(const QImage& one, const QImage& other, int margin = 40) {
    int count = one.size() == other.size() ? 0 : std::numeric_limits<int>::max();
    for (int y = 0; y < one.height() && one.size() == other.size(); ++y) {
        for (int x = 0; x < one.width(); ++x) {
            count += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > margin ? 1 : 0;
        }
    }
    return count;
}
