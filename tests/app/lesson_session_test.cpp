#include "app/headless_workspace.h"
#include "support/homework.h"
#include "support/suite.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

using namespace kanbanflow;

namespace {

void answerFirstQuestion() {
    HeadlessWorkspace workspace(fileWith(twoWorkersLesson(true), "homework.toml"));
    workspace.getLessonSession()->predict(1);
    workspace.getLessonSession()->moveBySteps(2);
}

void verifyFirstAnswerIsFinal(HeadlessWorkspace& workspace) {
    const LessonPlayer& player = workspace.getLessonPlayer();
    QCOMPARE(player.index(), 2);
    workspace.getLessonSession()->moveBySteps(-2);
    workspace.getLessonSession()->predict(0);
    QVERIFY(player.isPredictionFinal());
    QCOMPARE(player.answers().predictions.at(1), "1/s");
}

} // namespace

class LessonSessionTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }
    void init() { QSettings().clear(); }

    void anotherModeLeavesTheScriptAndTheLessonStaysOpen() {
        HeadlessWorkspace workspace(fileWith(twoWorkersLesson(false), "lesson.toml"));
        workspace.getLessonSession()->moveBySteps(3);
        workspace.getSession()->setMode(Session::Explore);
        QCOMPARE(workspace.getSession()->getKind(), SessionKind::flow);
        QCOMPARE(workspace.getSession()->getMode(), Session::Explore);
        workspace.getLessonSession()->moveBySteps(0);
        QCOMPARE(workspace.getSession()->getKind(), SessionKind::lesson);
        QCOMPARE(workspace.getLessonPlayer().index(), 3);
    }

    void otherHomeworkUnderTheSameNameStartsUnanswered_data() {
        QTest::addColumn<QByteArray>("homework");
        const auto change = [](const char* from, const char* to) {
            return twoWorkersLesson(true).replace(from, to);
        };
        QTest::newRow("another title") << change("Two <b>", "Week 2 <b>");
        QTest::newRow("another question") << change("**two** trays", "a second tray");
        QTest::newRow("another flow") << change("wip = 1\n", "wip = 3\n");
    }

    void otherHomeworkUnderTheSameNameStartsUnanswered() {
        QFETCH(const QByteArray, homework);
        answerFirstQuestion();
        HeadlessWorkspace workspace(fileWith(homework, "homework.toml"));
        const LessonPlayer& player = workspace.getLessonPlayer();
        QCOMPARE(player.index(), 0);
        QVERIFY(player.awaitsPrediction());
        workspace.getLessonSession()->predict(0);
        QVERIFY(!player.isPredictionFinal());
    }

    void anAnswerSurvivesOtherChangesAndOtherHomework() {
        answerFirstQuestion();
        HeadlessWorkspace(
            fileWith(twoWorkersLesson(true).replace("Two <b>", "Week 2 <b>"), "homework.toml"))
            .getLessonSession()
            ->predict(0);
        HeadlessWorkspace workspace(fileWith(
            twoWorkersLesson(true).replace("They overlap.", "Both work."), "homework.toml"));
        verifyFirstAnswerIsFinal(workspace);
    }

    void progressOfRelease020IsMigrated() {
        const QString file = fileWith(twoWorkersLesson(true), "homework.toml");
        QSettings settings;
        settings.beginGroup("lessons/" +
                            QCryptographicHash::hash(QFileInfo(file).canonicalFilePath().toUtf8(),
                                                     QCryptographicHash::Sha1)
                                .toHex());
        settings.setValue("step", 2);
        settings.setValue("furthest", 2);
        settings.setValue("answers", QString::fromStdString(toJson(
                                         Answers{"Two <b>workers</b> %1", "", {{1, "1/s"}}})));
        HeadlessWorkspace workspace(file);
        verifyFirstAnswerIsFinal(workspace);
    }
};

TEST_SUITE(LessonSessionTest)
#include "lesson_session_test.moc"
