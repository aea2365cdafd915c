#include "support/command.h"
#include "support/homework.h"
#include "support/suite.h"

namespace {

QByteArray handedIn(const QByteArray& answers, const QByteArray& student = "A") {
    QByteArray json = "{'kanbanflow_answers': 1, 'lesson': 'Two <b>workers</b> %1', 'student': '" +
                      student + "', 'answers': [" + answers + "]}";
    return json.replace("'", "\"");
}

QByteArray withTrays(const QByteArray& trays) {
    return "{'question': 3, 'points': 1, 'isSolved': true, 'sliders': {'Maker-Packer.wip': '" +
           trays + "'}}";
}

/// The rows after the header, from the student's column on.
QStringList marked(const QList<QByteArray>& files) {
    QStringList arguments{"mark", fileWith(twoWorkersLesson(true), "lesson.toml")};
    for (const QByteArray& file : files) {
        arguments << fileWith(file, QString::number(arguments.size()) + ".json");
    }
    const CommandResult result = command(arguments);
    QStringList rows = result.out.trimmed().split(u'\n').mid(1);
    for (QString& row : rows) {
        row = row.section(u',', 1).trimmed();
    }
    return result.status == 0 ? rows : QStringList(result.err);
}

} // namespace

class MarkTest : public QObject {
    Q_OBJECT

private slots:
    void eachAnswerIsJudgedAgainWhateverTheFileClaims() {
        const QByteArray right =
            "{'question': 1, 'prediction': '1/s'}, {'question': 2, 'prediction': '2.2 s'},";
        const QByteArray wrong =
            "{'question': 1, 'prediction': '0.5/s'}, {'question': 2, 'prediction': '2.3 s'},";
        QCOMPARE(marked({handedIn(right + withTrays("2")), handedIn(wrong + withTrays("1")),
                         handedIn(withTrays("5")), "\xef\xbb\xbf" + handedIn("", "=1+1") + "\r\n"}),
                 QStringList({"A,3,3,,1,1/s,1,2.2 s,1,Maker-Packer.wip = 2",
                              "A,0,3,,0,0.5/s,0,2.3 s,0,Maker-Packer.wip = 1",
                              "A,0.5,3,,0,,0,,0.5,Maker-Packer.wip = 5", "'=1+1,0,3,,0,,0,,0,"}));
    }

    void aDamagedFileGetsARowThatSaysSo_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("problem");
        const QByteArray first = "{'question': 1, 'prediction': '1/s'}";
        QTest::newRow("empty") << QByteArray() << "damaged";
        QTest::newRow("cut") << handedIn(first).chopped(9) << "damaged";
        QTest::newRow("other JSON") << QByteArray("[1]") << "damaged";
        QTest::newRow("no list") << handedIn("").replace("[]", "null") << "damaged";
        QTest::newRow("deep") << QByteArray(200000, '[') + QByteArray(200000, ']') << "damaged";
        QTest::newRow("huge") << QByteArray(2000000, ' ') << "limit of 1 MB";
        QTest::newRow("other lesson") << handedIn("").replace("Two", "Six") << "another lesson";
        QTest::newRow("twice") << handedIn(first + ',' + first) << "answered twice";
        QTest::newRow("no question")
            << handedIn(first).replace("n\": 1", "n\": 4") << "no question 4";
        QTest::newRow("no choice")
            << handedIn(first).replace("1/s", "7/s") << "not among the choices";
        QTest::newRow("no slider")
            << handedIn(withTrays("2")).replace("Maker-Packer.wip", "Maker.time")
            << "not among the sliders";
        QTest::newRow("out of range") << handedIn(withTrays("-1")) << "question 3: ";
    }
    void aDamagedFileGetsARowThatSaysSo() {
        QFETCH(QByteArray, file);
        QFETCH(QString, problem);
        const QStringList rows = marked({file, handedIn(withTrays("2"))});
        QCOMPARE(rows.size(), 2);
        VERIFY_CONTAINS(rows[0], problem);
        QCOMPARE(rows[0].section(u',', 1, 1), "");
        QVERIFY(rows[1].startsWith("A,1,3,,"));
    }

    void aScenarioCannotBeMarked() {
        const CommandResult result = command({"mark", "chain", "answers.json"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "nothing to mark");
    }
};

TEST_SUITE(MarkTest)
#include "mark_test.moc"
