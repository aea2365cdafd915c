#pragma once

#include <QImage>
#include <QRegion>

#include <unordered_map>
#include <vector>

namespace kanbanflow {

/// Turns frames into yuv420p in BT.709's limited range. It converts only what has changed.
class YuvFrames {
public:
    /// The sides must be even, and the same each time. It looks only at the region.
    QByteArrayView convert(const QImage& image, const QRegion& changed);

private:
    std::vector<QRgb> last_;
    std::vector<std::uint8_t> planes_;
};

/// Chooses one palette for a whole GIF, in which the most common colours are exact.
class ColorCensus {
public:
    void count(const QImage& image);
    /// Up to 255, which leaves the encoder one to mark the pixels that stay as they are.
    QList<QRgb> palette() const;

private:
    std::unordered_map<QRgb, std::int64_t> counts_;
};

/// As ffmpeg's pal8: the nearest colours' indices with no dither, and then the palette.
QByteArray toIndexed(const QImage& image, QList<QRgb> palette);

} // namespace kanbanflow
