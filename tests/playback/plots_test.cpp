#include "analysis/variants.h"
#include "plot/job_plots.h"
#include "plot/time_plots.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

void playSeconds(Playback& playback, int seconds) {
    for (int step = 0; step < 8 * seconds; ++step) {
        playback.advance(0.125);
    }
}

QString csvOf(const Plot& plot) { return QString::fromStdString(toCsv(plot.table)); }

} // namespace

// The producer takes 1 s and the consumer 2 s, with two trays: item n is made from 2n - 3 and
// consumed from 2n - 1, after a second in the queue.
class PlotsTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        playback_ =
            std::make_unique<Playback>(loadScenario("slow-consumer", {"wip=2", "pace=1s"}), false);
        playSeconds(*playback_, 20);
    }

    void anItemIsFollowedThroughWorkAndWaiting() {
        QCOMPARE(csvOf(followPlot(*playback_, {.item = 5})),
                 "lane,state,item,start_s,end_s\nProducer,working,5,7,8\nConsumer,working,5,9,"
                 "11\nConsumer,waiting,5,8,9\n");
    }

    void aTrayIsFollowedRoundItsCircuit() {
        VERIFY_CONTAINS(csvOf(followPlot(*playback_, {.tray = {0, 0}})),
                        "at the producer,working,3,3,4\ndownstream,waiting,3,4,5\nat the "
                        "consumer,working,3,5,7\n");
    }

    void eachForkHasItsLane() {
        const QString lanes = csvOf(forkLanePlot(*playback_));
        VERIFY_CONTAINS(lanes, "Producer,working,10,17,18\n");
        VERIFY_CONTAINS(lanes, "Consumer,working,10,19,20\n");
    }

    void statesAreShares() {
        QCOMPARE(csvOf(statePlot(*playback_)),
                 "node,working,blocked,starved\nProducer,0.5,0.5,0\nConsumer,1,0,0\n");
    }

    void theHistogramHasEveryItemAndItsPercentiles() {
        const Plot plot = leadTimeHistogram(*playback_);
        double items = 0;
        std::ranges::for_each(plot.blocks,
                              [&](const Plot::Block& bar) { items += bar.rect.height(); });
        QCOMPARE(items, 9);
        QCOMPARE(plot.marks.front().label, "p50 4 s");
    }

    void cumulativeLinesAreApartByTheWorkInProgress() {
        const Plot plot = cumulativeFlowPlot(*playback_);
        QCOMPARE(plot.lines.front().points.back(), QPointF(20, 11));
        QCOMPARE(plot.lines.back().points.back(), QPointF(20, 9));
    }

    void aQueueThatStandsStillIsChartedSoAtAnySpeed() {
        Playback playback(loadScenario("loop-deadlock"), false);
        playback.setSpeed(100);
        playSeconds(playback, 1);
        const Plot plot = queuePlot({{&playback, {}}});
        QCOMPARE(plot.lines.front().points.at(3).y(), 2.0);
    }

    void aVariantKeepsInStepOnTheSameRandomNumbers() {
        const Scenario scenario = loadScenario("variability", {"Producer.time=0.5"});
        Playback kanban(scenario, false);
        Playback push(withPolicy(scenario, Policy::unbounded), false);
        for (int step = 0; step < 400; ++step) {
            kanban.advance(0.125);
            push.advanceBeside(kanban, 0.125);
            QCOMPARE(push.moment().now, kanban.moment().now);
        }
        QVERIFY(push.moment().rules().inFlight() > 20);
        const auto timeOfItem = [](const Playback& playback) {
            const auto jobs = playback.snapshot().recentEvents().jobs();
            const JobSpan job = *std::ranges::find_if(
                jobs, [](const JobSpan& span) { return span.node == 1 && span.item == 17; });
            return job.workEnd - job.start;
        };
        QCOMPARE(timeOfItem(push), timeOfItem(kanban));
    }

private:
    std::unique_ptr<Playback> playback_;
};

TEST_SUITE(PlotsTest)
#include "plots_test.moc"
