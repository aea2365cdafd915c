#include "scenario/examples.h"
#include "scenario/reader.h"
#include "stage/layout.h"
#include "stage/stage.h"
#include "support/fixtures.h"
#include "support/random_flow.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

Layout layoutOf(const Scenario& scenario, double aspect = 2.4, std::size_t level = 0) {
    Stage stage;
    stage.setAspect(aspect);
    stage.show(Playback(Playback::Sketch{scenario}));
    return stage.layoutAt(level);
}

bool crosses(const Track& track, const QRectF& box) {
    for (int distance = 0; distance < track.length(); distance += 4) {
        if (box.contains(track.at(distance))) {
            return true;
        }
    }
    return false;
}

/// What is wrong with a layout, or nothing.
QString faultIn(const Layout& layout) {
    std::vector<QRectF> boxes;
    std::vector<Track> tracks;
    for (const NodeCard& card : layout.nodes) {
        boxes.push_back(card.rect);
        if (card.detail != Detail::far &&
            (card.slot(card.forkCount - 1).bottom() > card.footer().top() ||
             card.slot(card.columns - 1).right() > card.body().right())) {
            return "a slot is outside its place on the card";
        }
    }
    for (const LinkPlace& link : layout.links) {
        if (link.isShown()) {
            boxes.push_back(link.bounds());
        }
        for (const auto* feeders : {&link.producers, &link.consumers}) {
            for (const Feeder& feeder : *feeders) {
                tracks.push_back(feeder.tracks.downstream);
                tracks.push_back(feeder.tracks.upstream);
            }
        }
    }
    for (const QRectF& box : boxes) {
        const QRectF inside = box.adjusted(1, 1, -1, -1);
        if (std::ranges::count_if(
                boxes, [&](const QRectF& other) { return other.intersects(inside); }) > 1) {
            return "cards or lanes overlap";
        }
        if (std::ranges::any_of(tracks,
                                [&](const Track& track) { return crosses(track, inside); })) {
            return QString("a feeder runs through a card or a lane at %1, %2")
                .arg(box.x())
                .arg(box.y());
        }
        if (!layout.bounds.contains(inside)) {
            return "something lies outside the bounds";
        }
    }
    return {};
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void everyExampleIsClear() {
        for (const Example& example : builtInExamples()) {
            for (const auto [aspect, level] : std::views::cartesian_product(
                     std::array{1.2, 2.4}, std::views::iota(0U, levels.size()))) {
                const QString fault =
                    faultIn(layoutOf(loadScenario(std::string(example.name)), aspect, level));
                QVERIFY2(fault.isEmpty(),
                         qPrintable(QString::fromUtf8(example.name) + ": " + fault));
            }
        }
    }

    void randomGraphsAreClear() {
        for (unsigned seed = 0; seed < 200; ++seed) {
            const QString fault = faultIn(layoutOf(
                randomFlow(seed % 4 == 0 ? FlowShape::kanbanChain : FlowShape::anyGraph, seed), 2.4,
                seed % 3 + 1));
            QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(fault)));
        }
    }

    void everyNumberOfForksFitsItsCard() {
        for (const int forks : {0, 1, 4, 5, 13, 64, 128, 129, 1024}) {
            QCOMPARE(faultIn(layoutOf(
                         loadScenario("chain", {"Translate.max_forks=" + std::to_string(forks)}))),
                     "");
        }
    }

    void aLongChainFoldsToSuitTheView() {
        const QRectF bounds =
            layoutOf(readScenario(chain(QStringList(24, "")).toStdString(), "test"), 2).bounds;
        QVERIFY(bounds.width() / bounds.height() > 1 && bounds.width() / bounds.height() < 4);
    }

    void aDeepGraphFoldsIntoRows() {
        Scenario scenario = readScenario(chain(QStringList(30, "")).toStdString(), "test");
        scenario.graph.links.push_back({.name = "shortcut", .from = {2}, .to = {27}, .trays = 1});
        const Layout layout = layoutOf(scenario, 2);
        QCOMPARE(faultIn(layout), "");
        QVERIFY(layout.bounds.width() / layout.bounds.height() < 4);
    }

    void aNodeStandsAtItsPosition() {
        const Layout layout = layoutOf(
            readScenario(chain({"position=[0, 0]", "position=[600, 250]"}).toStdString(), "test"));
        QCOMPARE(layout.nodes[1].rect.center(), QPointF(600, 250));
        QCOMPARE(faultIn(layout), "");
    }
};

TEST_SUITE(LayoutTest)
#include "layout_test.moc"
