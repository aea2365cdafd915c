// Contrast as WCAG 2 defines it.

#include "plot/plot.h"

#include "support/suite.h"

#include <QTest>

#include <cmath>

using namespace kanbanflow;

namespace {

double luminanceOf(const QColor& color) {
    const auto linear = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return (0.2126 * linear(color.redF())) + (0.7152 * linear(color.greenF())) +
           (0.0722 * linear(color.blueF()));
}

double contrastOf(const QColor& one, const QColor& other) {
    const double ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
    return std::max(ratio, 1 / ratio);
}

void verifyContrast(double least, const QList<QColor>& inks, const QList<QColor>& papers) {
    for (const QColor& ink : inks) {
        for (const QColor& paper : papers) {
            QVERIFY2(contrastOf(ink, paper) >= least, qPrintable(QString("%1 on %2 is %3")
                                                                     .arg(ink.name(), paper.name())
                                                                     .arg(contrastOf(ink, paper))));
        }
    }
}

} // namespace

class PaletteTest : public QObject {
    Q_OBJECT

private slots:
    void theMeasureIsWcags() { QCOMPARE(contrastOf(Qt::black, Qt::white), 21.0); }

    void textHasFourAndAHalfToOne() {
        for (const Palette& p : {Palette::light(), Palette::dark()}) {
            const QList<QColor> series(p.series.begin(), p.series.end());
            verifyContrast(4.5, {p.text, p.mutedText},
                           {p.background, p.surface, p.accentTint, p.workingTint, p.blockedTint,
                            p.dangerTint, p.highlightTint, p.upstreamLane});
            verifyContrast(4.5, series + QList{p.accent, p.working, p.blocked, p.starved, p.danger},
                           {p.background, p.surface});
            verifyContrast(4.5, {p.onAccent}, series + QList{p.accent, p.working, p.blocked});
            verifyContrast(4.5, {p.accent}, {p.accentTint});
            verifyContrast(4.5, {p.working}, {p.workingTint});
            verifyContrast(4.5, {p.blocked}, {p.blockedTint, p.dangerTint, p.highlightTint});
            verifyContrast(4.5, {p.cardText}, {p.card});
            for (const QColor& kind : series) {
                verifyContrast(4.5, {p.text}, {halfFilled(kind, p)});
            }
        }
    }

    void shapesHaveThreeToOne() {
        for (const Palette& p : {Palette::light(), Palette::dark()}) {
            const QList lanes{p.downstreamLane, p.upstreamLane, p.loopLane, p.dangerTint};
            verifyContrast(3, {p.edge, p.highlight}, {p.background, p.surface});
            verifyContrast(
                3, QList<QColor>(p.series.begin(), p.series.end()) << p.text << p.starved, lanes);
            for (const QColor& lane : lanes) {
                verifyContrast(3, {arrowColorOn(lane, p)}, {lane, p.background});
            }
        }
    }

    void statesDifferInGrey() {
        for (const Palette& p : {Palette::light(), Palette::dark()}) {
            const QColor blocked = blend(p.surface, p.blocked, shadeOf(blockedInk));
            verifyContrast(1.5, {blocked},
                           {p.working, blend(p.surface, p.starved, shadeOf(starvedInk))});
        }
    }
};

TEST_SUITE(PaletteTest)
#include "palette_test.moc"
