// Clicks, drags and types at random. MONKEY_SEED chooses what it does, and MONKEY_ROUNDS how many
// windows it works in each mode. The window runs on the monkey's clock, so a seed repeats a run
// exactly.

#include "scenario/examples.h"
#include "support/fixtures.h"
#include "support/law_checker.h"
#include "support/odd_names.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "ui/monkey.h"

#include <QTemporaryDir>

#include <QClipboard>
#include <QSettings>
#include <iostream>

using namespace kanbanflow;

namespace {

const int actionsPerRound = chooseSize(48, 16);
/// It is led back to its mode so often, which it soon leaves by chance.
constexpr int actionsPerReturn = 16;

/// Fills the folder, and returns the flow or lesson to begin with.
std::string furnish(const QDir& folder, bool withLesson, unsigned seed) {
    const auto put = [&](const QString& name, const QByteArray& content) {
        QFile::copy(fileWith(content), folder.filePath(name));
        return folder.filePath(name).toStdString();
    };
    const Example& example = builtInExamples()[seed / 3 % builtInExamples().size()];
    const Example& lesson = builtInLessons()[seed % builtInLessons().size()];
    put("table.csv", servicePipeline);
    put("cycle.toml", graph({"a", "b"}, {"a b", "b a"}).toUtf8());
    put("broken.toml", "[[node");
    const std::array lessons{std::string(lesson.name),
                             put("lesson.toml", QByteArray::fromStdString(lesson.source().text))};
    const std::array flows{std::string(example.name), put("<u>odd.toml", flowOfOddNames),
                           put("flow.toml", QByteArray::fromStdString(example.source().text))};
    if (withLesson) {
        return lessons.at(seed / 12 % lessons.size());
    }
    return example.load().procedure ? flows.front() : flows.at(seed % flows.size());
}

void verifySound(WindowDriver& ui) {
    for (const Playback* playback :
         {&ui.playback(), ui.workspace().getPlaybackController()->getPair().getBaseline()}) {
        if (playback != nullptr) {
            QCOMPARE(LawChecker::breachIn(playback->moment().rules(), playback->scenario().graph),
                     "");
        }
    }
    QCOMPARE(labelsWithOddNames(ui, false), QStringList());
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        WindowDriver::prepare();
        // So that an export of a video finds no ffmpeg to start.
        qputenv("PATH", home_.path().toUtf8());
        qputenv("HOME", home_.path().toUtf8());
        QVERIFY(QDir::setCurrent(home_.path()));
    }
    // QtTest itself warns if the window shrinks from under a drag.
    void init() { QTest::failOnWarning(QRegularExpression("^(?!Mouse event at)")); }

    void nothingBreaks_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<unsigned>("seed");
        std::mt19937 seeds(qEnvironmentVariableIntValue("MONKEY_SEED"));
        for (int round = 1; round <= std::max(1, qEnvironmentVariableIntValue("MONKEY_ROUNDS"));
             ++round) {
            for (const QString& mode : modes_ + QStringList{"lesson", "present"}) {
                QTest::addRow("%s %d", qPrintable(mode), round)
                    << mode << static_cast<unsigned>(seeds());
            }
        }
    }

    void nothingBreaks() {
        QFETCH(const QString, mode);
        QFETCH(const unsigned, seed);
        play(mode, seed, actionsPerRound);
    }

    void aSeedRepeatsARunExactly() {
        const QStringList first = play("run", 7, actionsPerRound);
        QCOMPARE(play("run", 7, actionsPerRound), first);
    }

private:
    QStringList play(const QString& mode, unsigned seed, int actions) {
        QSettings().clear();
        QGuiApplication::clipboard()->clear();
        double clock = 0;
        const QTemporaryDir folder(home_.filePath("files"));
        const qsizetype tab = modes_.indexOf(mode);
        const std::string first = furnish(folder.path(), tab < 0, seed);
        std::cout << "open " << first << '\n';
        WindowDriver ui(first, {1280, 760}, mode == "present", [&] { return clock; });
        Monkey monkey(ui, folder.path(), seed, clock);
        for (int action = 0; action < actions && !QTest::currentTestFailed(); ++action) {
            if (tab >= 0 && action % actionsPerReturn == 0) {
                ui.press(Qt::Key_Escape);
                ui.press(static_cast<Qt::Key>(Qt::Key_1 + tab), Qt::ControlModifier);
            }
            monkey.act();
            verifySound(ui);
        }
        return monkey.transcript();
    }
    QTemporaryDir home_;
    QStringList modes_{"run", "explore", "compare", "edit", "record"};
};

TEST_SUITE(MonkeyTest)
#include "monkey_test.moc"
