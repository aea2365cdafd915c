#include "base/files.h"
#include "scenario/examples.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/waiting.h"
#include "support/window_driver.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

#include <csignal>
#include <sys/resource.h>

using namespace kanbanflow;

namespace {

const QByteArray handWritten =
    "\xef\xbb\xbf# Mine\r\n[[node]]\r\nname = 'a'   # first\r\ntime = '1000 ms'\r\n\r\n"
    "[[node]]\r\nname = 'b'\r\n\r\n[[link]]\r\nto = 'b'\r\nfrom = 'a'\r\nwip  =  2 # trays";

QByteArray withWip(const char* wip) {
    return QByteArray(handWritten).replace("2 # trays", wip + QByteArray(" # trays"));
}

/// As an editor that replaces the file does.
void saveElsewhere(const QString& file, const QByteArray& content) {
    writeFile(file.toStdString(), [&](std::ostream& out) { out << content.toStdString(); });
}

QStringList keptEdits() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved")
        .entryList({"*.json"});
}

void crashWhileEditing(const QString& file) {
    QProcess crashing;
    crashing.setEnvironment(QProcess::systemEnvironment()
                            << "FILE_TO_EDIT=" + file
                            << "SHARED_DATA_HOME=" + qgetenv("XDG_DATA_HOME"));
    crashing.start(QCoreApplication::applicationFilePath(),
                   {"files_test", "editAndWaitToBeKilled"});
    crashing.waitForFinished(getTimeoutMs());
    QCOMPARE(crashing.exitStatus(), QProcess::CrashExit);
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void openingAndSavingAnExampleChangesNoByte() {
        WindowDriver ui("chain");
        for (const Example& example : sampleEvery(4, builtInExamples())) {
            if (!example.load().procedure) {
                const QByteArray original =
                    contentOf(QString(PROJECT_ROOT "/resources/examples/%1.toml")
                                  .arg(QString::fromUtf8(example.name)));
                const QString file = fileWith(original, "example.toml");
                ui.drop(file);
                QFile::remove(file);
                ui.press(Qt::Key_S, Qt::ControlModifier);
                QCOMPARE(contentOf(file), original);
            }
        }
    }

    void savingKeepsWhatWasNotChanged() {
        const QString file = fileWith(handWritten);
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner);
        WindowDriver ui(file.toStdString());
        ui.dragSlider("a-b.wip", 5);
        QVERIFY(ui.workspace().getFiles()->hasUnsavedEdits());
        ui.choose("Save");
        QCOMPARE(contentOf(file), withWip("5"));
        QVERIFY(!ui.workspace().getFiles()->hasUnsavedEdits() &&
                !QFile::permissions(file).testFlag(QFile::ReadOther));

        ui.choose("New");
        ui.choose("Open recent…");
        ui.click("pick " + file);
        QCOMPARE(ui.rules().link(0).limit, 5);
    }

    void whatIsStillBeingTypedIsSaved() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        ui.click("Edit");
        ui.click("key seed");
        ui.press(Qt::Key_7);
        ui.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadScenario(file.toStdString()).graph.seed, 7U);

        ui.click("key title");
        ui.press(Qt::Key_X);
        ui.click("Run");
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "x");
        ui.press(Qt::Key_Space);
        QVERIFY(ui.workspace().getPlaybackController()->isPaused());
    }

    void aBuiltInExampleIsSavedUnderANewName() {
        WindowDriver ui("one-to-one");
        ui.dragSlider("Producer-Consumer.wip", 4);
        QVERIFY(!ui.workspace().getFiles()->hasUnsavedEdits());
        const QString file = fileWith("").replace("flow.toml", "copy");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        WindowDriver::chooseFile(file);
        QCOMPARE(loadScenario(file.toStdString() + ".toml").graph.links[0].trays, 4);
    }

    void aFailedSaveLeavesTheOldFileWhole() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        ui.dragSlider("a-b.wip", 5);
        // A limit on the size of files fails a write half way, as a full disk does.
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{40, limit.rlim_max};
        static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
        setrlimit(RLIMIT_FSIZE, &tight);
        ui.workspace().getFiles()->save();
        setrlimit(RLIMIT_FSIZE, &limit);
        VERIFY_CONTAINS(ui.text("notice"), "cannot be written");
        QCOMPARE(contentOf(file), handWritten);
        QVERIFY(ui.workspace().getFiles()->hasUnsavedEdits());
        QVERIFY(
            QFileInfo(file).dir().entryList({".kanbanflow*"}, QDir::Files | QDir::Hidden).empty());
    }

    void closingAsksAboutUnsavedEdits() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        ui.dragSlider("a-b.wip", 5);
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.text("question"), "Save the changes");
        ui.press(Qt::Key_Escape);
        ui.drop(fileWith(handWritten, "other.toml"));
        ui.click("answer Cancel");
        QCOMPARE(ui.text("a-b.wip value"), "5");
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        ui.click("answer Save");
        WAIT_UNTIL(!ui.window().isVisible());
        QCOMPARE(contentOf(file), withWip("5"));
    }

    /// Run by the next test in a process of its own.
    void editAndWaitToBeKilled() {
        if (!qEnvironmentVariableIsSet("FILE_TO_EDIT")) {
            QSKIP("It is only a part of the next test.");
        }
        qputenv("XDG_DATA_HOME", qgetenv("SHARED_DATA_HOME"));
        WindowDriver ui(qgetenv("FILE_TO_EDIT").toStdString());
        ui.dragSlider("a-b.wip", 9);
        WAIT_UNTIL(!keptEdits().empty());
        static_cast<void>(std::raise(SIGKILL));
    }

    void editsComeBackAfterACrash() {
        const QString file = fileWith(handWritten);
        crashWhileEditing(file);
        {
            WindowDriver ui("chain");
            ui.click("answer Restore");
            QCOMPARE(ui.rules().link(0).limit, 9);
            QCOMPARE(contentOf(file), handWritten);
            ui.press(Qt::Key_S, Qt::ControlModifier);
            QCOMPARE(contentOf(file), withWip("9"));
        }
        QVERIFY(keptEdits().empty());
    }

    void restoredEditsDoNotOverwriteANewerFileUnasked() {
        const QString file = fileWith(handWritten);
        crashWhileEditing(file);
        saveElsewhere(file, withWip("4"));
        WindowDriver ui("chain");
        ui.click("answer Restore");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.text("question"), "changes from another program");
        QCOMPARE(contentOf(file), withWip("4"));
    }

    void escapeIsNoLeaveToOverwrite() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        ui.dragSlider("a-b.wip", 1);
        saveElsewhere(file, withWip("8"));
        ui.item("answer Keep my edits");
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.text("question"), "changes from another program");
        QCOMPARE(contentOf(file), withWip("8"));
    }

    void quittingAsksAboutTheLastCopyOfADeletedFile() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        QFile::remove(file);
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.text("question"), "has been deleted");
        ui.click("answer Save");
        QCOMPARE(contentOf(file), handWritten);
    }

    void aFileThatChangesElsewhereIsLoadedAgain() {
        const QString file = fileWith(handWritten);
        WindowDriver ui(file.toStdString());
        ui.press(Qt::Key_S);
        saveElsewhere(file, withWip("6"));
        WAIT_UNTIL(ui.text("a-b.wip value") == "6");
        QVERIFY(ui.playback().now() > 100 * oneSecond);

        saveElsewhere(file, withWip("-6"));
        WAIT_UNTIL(!ui.workspace().getPrompts()->getError().isEmpty());
        VERIFY_CONTAINS(ui.text("notice"), "flow.toml:12:9");
        QVERIFY(ui.rules().link(0).limit == 6 &&
                !ui.workspace().getPlaybackController()->isPaused());
        ui.press(Qt::Key_S, Qt::ControlModifier);
        ui.click("answer Cancel");
        QCOMPARE(contentOf(file), withWip("-6"));
        fileWith(withWip("7"));
        WAIT_UNTIL(ui.text("a-b.wip value") == "7" &&
                   ui.workspace().getPrompts()->getError().isEmpty());

        ui.dragSlider("a-b.wip", 1);
        saveElsewhere(file, withWip("8"));
        ui.click("answer Keep my edits");
        QCOMPARE(ui.text("a-b.wip value"), "1");
        saveElsewhere(file, withWip("9"));
        ui.click("answer Load it");
        QCOMPARE(ui.text("a-b.wip value"), "9");
        QVERIFY(!ui.workspace().getFiles()->hasUnsavedEdits());
    }

    void aLessonThatIsBeingWrittenStaysAtItsStep() {
        const QByteArray lesson =
            "[[step]]\ntitle='A'\ntext='a'\nscenario='chain'\n[[step]]\ntext='b'\ntitle=";
        const QString file = fileWith(lesson + "'B'");
        WindowDriver ui(file.toStdString());
        ui.press(Qt::Key_PageDown);
        saveElsewhere(file, lesson + "'Better'");
        WAIT_UNTIL(ui.text("step title") == "Better");
    }

    void aFileThatCannotRunOpensInTheEditor() {
        WindowDriver ui("chain");
        ui.drop(fileWith(handWritten + "\r\npolicy = 'unbounded'"));
        ui.click("repair file");
        VERIFY_CONTAINS(ui.text("problem"), "has no effect");
        ui.click("repair 1");
        QVERIFY(!ui.workspace().getPlaybackController()->isSketching());
        QCOMPARE(ui.rules().graph().nodes[0].name, "a");
    }
};

TEST_SUITE(FilesTest)
#include "files_test.moc"
