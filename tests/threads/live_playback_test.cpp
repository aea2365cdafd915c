// A playback whose inputs come from other threads: those of its run driver, or a watcher's.

#include "playback/playback.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/waiting.h"
#include "watch/watched_program.h"

#include <random>

using namespace kanbanflow;

namespace {

bool playUntilOver(Playback& playback) {
    return waitUntil([&] {
        playback.advance(1e-3);
        return playback.isOver();
    });
}

} // namespace

class LivePlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void theRunDriverLosesNoItemWhateverTheUserDoes() {
        const QString flow = chain({"time='1ms', cv=1, items=400", "time='2ms', cv=1, max_forks=2"},
                                   "wip=4", "pace=1");
        Playback playback(readScenario(flow.toStdString(), "test"));
        QVERIFY(playback.isOnThreads());
        std::mt19937 random(3); // NOLINT(*-random-generator-seed, cert-*): a test must repeat.
        for (int completedCount = 10; completedCount <= 300; completedCount += 10) {
            QVERIFY(waitUntil([&] {
                playback.advance(1e-3);
                return playback.moment().rules().counts().completed >= completedCount;
            }));
            const std::array<std::function<void()>, 5> actions{
                [&] {
                    playback.apply(std::array{
                        Setting{Knob::trays, 0, 1.0 + static_cast<double>(random() % 6)}});
                },
                [&] { playback.setSpeed(random() % 2 == 0 ? 1 : 2); }, [&] { playback.step(); },
                [&] { playback.seek(playback.now() * 9 / 10); },
                [&] { playback.setWantsThreads(false); }};
            actions.at(random() % actions.size())();
            playback.setWantsThreads(true);
            playback.setPaused(false);
        }
        QVERIFY(playUntilOver(playback));
        QCOMPARE(playback.moment().rules().counts().completed, 400);
    }

    void aWatchedProgramTakesASettingAndIsFollowedToItsEnd() {
        const WatchedProgram program({{WATCHED, "until two forks"}});
        QVERIFY(waitUntil([&] { return !program.flows().empty(); }));
        Playback playback(program.flows().front());
        QVERIFY(waitUntil([&] {
            playback.advance(1e-3);
            return !playback.isMeasuring();
        }));
        playback.apply(std::array{Setting{Knob::maxForks, 1, 2}});
        QVERIFY(playUntilOver(playback));
        QVERIFY(playback.moment().rules().done());
        QCOMPARE(playback.moment().rules().node(1).maxForks, 2);
        QVERIFY(waitUntil([&] { return program.exitStatus().has_value(); }));
        QCOMPARE(program.exitStatus(), 0);
        QCOMPARE(program.problem(), "");
    }
};

TEST_SUITE(LivePlaybackTest)
#include "live_playback_test.moc"
