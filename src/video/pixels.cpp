#include "video/pixels.h"

#include <algorithm>

namespace kanbanflow {
namespace {

constexpr int tileWidth = 16;
constexpr int paletteSize = 256;

/// Two rows at once, since they share their chroma. The factors are BT.709's, times 2^16.
void convertTile(const QRgb* upper, const QRgb* lower, int width, std::uint8_t* upperY,
                 std::uint8_t* lowerY, std::uint8_t* u, std::uint8_t* v) {
    const auto luma = [](QRgb pixel) {
        return static_cast<std::uint8_t>(((11'966 * qRed(pixel)) + (40'254 * qGreen(pixel)) +
                                          (4'064 * qBlue(pixel)) + (33 << 15)) >>
                                         16);
    };
    std::transform(upper, upper + width, upperY, luma);
    std::transform(lower, lower + width, lowerY, luma);
    for (int x = 0; x < width; x += 2) {
        const auto sum = [&](int (*channel)(QRgb)) {
            return channel(upper[x]) + channel(upper[x + 1]) + channel(lower[x]) +
                   channel(lower[x + 1]);
        };
        const int red = sum(qRed);
        const int green = sum(qGreen);
        const int blue = sum(qBlue);
        u[x / 2] = static_cast<std::uint8_t>(
            ((-6'596 * red) - (22'188 * green) + (28'784 * blue) + (257 << 17)) >> 18);
        v[x / 2] = static_cast<std::uint8_t>(
            ((28'784 * red) - (26'145 * green) - (2'639 * blue) + (257 << 17)) >> 18);
    }
}

int distanceOf(QRgb one, QRgb other) {
    return std::abs(qRed(one) - qRed(other)) + std::abs(qGreen(one) - qGreen(other)) +
           std::abs(qBlue(one) - qBlue(other));
}

} // namespace

QByteArrayView YuvFrames::convert(const QImage& image, const QRegion& changed) {
    const std::ptrdiff_t width = image.width();
    const std::ptrdiff_t area = width * image.height();
    // No pixel of an opaque image is 0, so the first frame differs everywhere.
    last_.resize(area);
    planes_.resize(area * 3 / 2);
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    const auto update = [&](std::ptrdiff_t row, std::ptrdiff_t x) {
        const auto count = static_cast<int>(std::min<std::ptrdiff_t>(tileWidth, width - x));
        const QRgb* upper = pixels + row + x;
        QRgb* known = &last_[row + x];
        if (std::equal(upper, upper + count, known) &&
            std::equal(upper + width, upper + width + count, known + width)) {
            return;
        }
        std::copy_n(upper, count, known);
        std::copy_n(upper + width, count, known + width);
        std::uint8_t* u = &planes_[area + (row / 4) + (x / 2)];
        convertTile(upper, upper + width, count, &planes_[row + x], &planes_[row + width + x], u,
                    u + (area / 4));
    };
    for (const QRect& part : changed& image.rect()) {
        for (int y = part.top() & ~1; y <= part.bottom(); y += 2) {
            for (int x = part.left() & ~1; x <= part.right(); x += tileWidth) {
                update(y * width, x);
            }
        }
    }
    return planes_;
}

void ColorCensus::count(const QImage& image) {
    const auto* pixel = reinterpret_cast<const QRgb*>(image.constBits());
    for (const QRgb* end = pixel + (image.sizeInBytes() / sizeof(QRgb)); pixel != end;) {
        const QRgb* other = std::find_if(pixel, end, [&](QRgb next) { return next != *pixel; });
        counts_[*pixel] += other - pixel;
        pixel = other;
    }
}

QList<QRgb> ColorCensus::palette() const {
    struct Candidate {
        QRgb color;
        double weight;
        int distance = 3 * 255;
    };
    std::vector<Candidate> candidates;
    for (const auto& [color, count] : counts_) {
        candidates.push_back({color, static_cast<double>(count)});
    }
    // Each next colour is the one whose pixels are the worst served so far.
    QList<QRgb> palette;
    while (palette.size() < std::min<qsizetype>(paletteSize - 1, std::ssize(candidates))) {
        palette << std::ranges::max(candidates, {}, [](const Candidate& candidate) {
                       return std::pair(candidate.weight * candidate.distance, candidate.color);
                   }).color;
        for (Candidate& candidate : candidates) {
            candidate.distance =
                std::min(candidate.distance, distanceOf(candidate.color, palette.back()));
        }
    }
    return palette;
}

QByteArray toIndexed(const QImage& image, QList<QRgb> palette) {
    const QImage indexed =
        image.convertToFormat(QImage::Format_Indexed8, palette, Qt::ThresholdDither);
    QByteArray bytes;
    for (int y = 0; y < indexed.height(); ++y) {
        bytes.append(QByteArrayView(indexed.constScanLine(y), indexed.width()));
    }
    palette.resize(paletteSize);
    return bytes.append(reinterpret_cast<const char*>(palette.constData()),
                        palette.size() * static_cast<qsizetype>(sizeof(QRgb)));
}

} // namespace kanbanflow
