#include "paint/palette.h"

namespace kanbanflow {

const Palette& Palette::light() {
    static const Palette palette{
        .background = 0xf3f5f9,
        .surface = 0xffffff,
        .outline = 0xd3d9e3,
        .edge = 0x7a859b,
        .text = 0x1a2130,
        .mutedText = 0x535d72,
        .accent = 0x006bab,
        .accentTint = 0xe0eef8,
        .onAccent = 0xffffff,
        .working = 0x00774f,
        .workingTint = 0xe6f5ee,
        .blocked = 0xb04400,
        .blockedTint = 0xfdf0e5,
        .starved = 0x616b80,
        .danger = 0xb3202c,
        .dangerTint = 0xfbe3e4,
        .highlight = 0x8b3f97,
        .highlightTint = 0xf4e6f7,
        .downstreamLane = 0xd0e3f0,
        .upstreamLane = 0xe0e4eb,
        .loopLane = 0xe5dcf3,
        .card = 0xfff1c7,
        .cardText = 0x1a2130,
        .series = {0x006bab, 0xa85a00, 0x8b3f97, 0x00776f, 0xb3305c, 0x5b6500},
    };
    return palette;
}

const Palette& Palette::dark() {
    static const Palette palette{
        .background = 0x11151d,
        .surface = 0x1c222e,
        .outline = 0x394255,
        .edge = 0x76829a,
        .text = 0xeef1f6,
        .mutedText = 0xa8b2c5,
        .accent = 0x5db8f5,
        .accentTint = 0x1b3549,
        .onAccent = 0x0b1420,
        .working = 0x4fd6a0,
        .workingTint = 0x17342f,
        .blocked = 0xffa05c,
        .blockedTint = 0x38291f,
        .starved = 0x9aa5ba,
        .danger = 0xff8a90,
        .dangerTint = 0x45222a,
        .highlight = 0xd69ae6,
        .highlightTint = 0x2f2340,
        .downstreamLane = 0x1c3a52,
        .upstreamLane = 0x272e3c,
        .loopLane = 0x352c52,
        .card = 0xf4dfa0,
        .cardText = 0x1a2130,
        .series = {0x5db8f5, 0xf2b24e, 0xd69ae6, 0x52d1c4, 0xf58fb0, 0xbfcd5e},
    };
    return palette;
}

QColor arrowColorOn(const QColor& lane, const Palette& palette) {
    return blend(lane, palette.text, 0.55);
}

QColor halfFilled(const QColor& kind, const Palette& palette) {
    return blend(palette.surface, kind, 0.42);
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](float a, float b) { return a + ((b - a) * static_cast<float>(share)); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

} // namespace kanbanflow
