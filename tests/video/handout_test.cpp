// Makes handouts with the real program, and reads them with Poppler and Chromium.

#include "support/browser.h"
#include "support/command.h"
#include "support/homework.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QDir>

namespace {

/// Returns the lesson's file.
QString makeHandout(bool isHomework, const QString& output) {
    const QString lesson = fileWith(twoWorkersLesson(isHomework), "lesson.toml");
    const CommandResult result = Program({"record", lesson, "-o", output}).result();
    if (result.status != 0) {
        throw std::runtime_error(result.err.toStdString());
    }
    return lesson;
}

QString printedBy(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(getTimeoutMs());
    return process.readAllStandardOutput();
}

QStringList pagesOf(const QString& pdf) {
    QStringList pages =
        printedBy("pdftotext", {"-layout", pdf, "-"}).split(u'\f', Qt::SkipEmptyParts);
    for (QString& page : pages) {
        page = page.simplified();
    }
    return pages;
}

void pressEach(Browser& browser, const QString& keys) {
    for (const QString& key : keys.split(u' ')) {
        browser.press(key);
    }
}

} // namespace

class HandoutTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QDir::setCurrent(folder_.emplace().path()); }
    void cleanup() { QDir::setCurrent(QDir::tempPath()); }

    void aPdfHasADrawingOfEachStepAWorksheetAndItsKey() {
        makeHandout(false, "a.pdf");
        const QStringList pages = pagesOf("a.pdf");
        QCOMPARE(pages.size(), 7 + 2 + 1);
        VERIFY_CONTAINS(pages[0], "Packer");
        VERIFY_CONTAINS(pages[2], "They overlap.");
        VERIFY_CONTAINS(pages[7], "Worksheet: Two <b>workers</b> %1");
        VERIFY_CONTAINS(pages[9], "Question 1, A second tray: 1/s");
        VERIFY_CONTAINS(pages[9],
                        QRegularExpression("Question 3, Your turn: Maker-Packer.wip.* 2$"));
        // Only the two lines of the heading.
        QCOMPARE(printedBy("pdfimages", {"-list", "a.pdf"}).count(u'\n'), 2);
    }

    void aPdfOfHomeworkGivesNothingAway() {
        makeHandout(true, "a.pdf");
        const QString all = pagesOf("a.pdf").join(u' ');
        VERIFY_CONTAINS(all, "Question 3.");
        QVERIFY(!all.contains(QRegularExpression("They overlap|Key:|for the teacher")));
    }

    void homeworkIsDoneByKeyboardAtPhoneWidthAndThenMarked() {
        const QString lesson = makeHandout(true, "a.html");
        QVERIFY(!contentOf("a.html").contains("for the teacher"));
        Browser page({360, 740});
        page.open("a.html");
        VERIFY_CONTAINS(page.textOf("text"), "What will two trays give? </script><img src=x");
        QCOMPARE(page.valueOf("document.title"), "Two <b>workers</b> %1");
        page.waitUntil("document.querySelector('video').currentTime > 0");
        page.press("ArrowRight");
        VERIFY_CONTAINS(page.textOf("outcome"), "Give your answer first");
        pressEach(page, "Tab Tab Enter ArrowRight ArrowRight");
        QCOMPARE(page.textOf("outcome"), "You said 1/s ✓ · The answer is 1/s");
        pressEach(page, "ArrowLeft ArrowLeft");
        QCOMPARE(page.valueOf("document.querySelectorAll('#exercise :enabled').length"), 0);
        pressEach(page, "ArrowRight ArrowRight ArrowRight Tab");
        page.type("2.5");
        pressEach(page, "Enter ArrowRight");
        QCOMPARE(page.textOf("outcome"), "You said 2.5 s ✗ · The answer is 2 s");
        page.press("ArrowRight");
        QCOMPARE(page.textOf("outcome"), "Not yet: throughput 0.500 /s (goal: 1.00 /s).");
        QVERIFY(!page.textOf("exercise").contains("Solution"));
        pressEach(page, "Tab ArrowRight");
        page.open("a.html");
        QCOMPARE(page.textOf("position"), "7 of 7");
        QCOMPARE(page.textOf("outcome"), "Solved: throughput 1.00 /s.");
        QVERIFY(page.valueOf("document.documentElement.scrollWidth <= innerWidth").toBool());
        for (int tabs = 0; tabs < 20 && page.valueOf("document.activeElement.id") != "student";
             ++tabs) {
            page.press("Tab");
        }
        page.type("Student 1");
        page.press("Enter");
        QTRY_COMPARE_WITH_TIMEOUT(QDir().entryList({"*.json"}).size(), 1, 60'000);
        VERIFY_CONTAINS(command({"mark", lesson, QDir().entryList({"*.json"}).front()}).out,
                        ",Student 1,2,3,,1,1/s,0,2.5 s,1,Maker-Packer.wip = 2");
    }

    void whatCannotBeAHandoutIsRefused() {
        VERIFY_CONTAINS(Program({"record", "chain", "-o", "a.pdf"}).result().err,
                        "this is a scenario");
        VERIFY_CONTAINS(Program({"record", "lesson-1", "-o", "a.html", "--at", "3s"}).result().err,
                        "no option but --theme");
        QVERIFY(QDir().isEmpty());
    }

private:
    std::optional<QTemporaryDir> folder_;
};

TEST_SUITE(HandoutTest)
#include "handout_test.moc"
