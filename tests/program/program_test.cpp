// What only the real program shows: signals, its surroundings, and the memory that it takes.

#include "support/program.h"

#include "support/command.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace {

QJsonObject figuresIn(const QString& json) {
    QJsonObject figures = QJsonDocument::fromJson(json.toUtf8()).object();
    figures.remove("end");
    figures.remove("clock");
    return figures;
}

QString fileOfSize(qint64 size, const QString& name) {
    const QString file = fileWith("", name);
    QFile::resize(file, size);
    return file;
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void anInterruptedRunPrintsItsFiguresSoFar_data() {
        QTest::addColumn<QString>("clock");
        QTest::newRow("virtual") << "virtual";
        QTest::newRow("real") << "real";
    }

    void anInterruptedRunPrintsItsFiguresSoFar() {
        QFETCH(const QString, clock);
        const QStringList endless{"run", fileWith(chain({"time=0.02", "time=0.05"}).toUtf8()),
                                  "--json", "--items", "1000000000000"};
        const QString trace = fileWith("", "trace.json");
        Program program(endless + QStringList{"--clock", clock, "--log", "--trace", trace});
        program.interruptAfter(":4]");
        const CommandResult result = program.result();
        VERIFY_CONTAINS(result.err, "Interrupted");
        QCOMPARE(result.status, 1);

        const QJsonObject report = QJsonDocument::fromJson(result.out.toUtf8()).object();
        QCOMPARE(report["end"], "interrupted");
        QVERIFY(report["completed"].toInteger() >= 2);
        const QString elapsed = QString::number(report["elapsed_s"].toDouble(), 'f', 9);
        QCOMPARE(figuresIn(result.out),
                 figuresIn(command(endless + QStringList{"--until", elapsed}).out));
        QVERIFY(QJsonDocument::fromJson(contentOf(trace))["traceEvents"].toArray().size() > 4);
    }

    void noSignalLeavesADraftBehind() {
        for (const int signal : {SIGHUP, SIGPIPE, SIGQUIT, SIGTERM}) {
            const QTemporaryDir folder;
            Program program({"run", "chain", "--json", "--log", "--items", "1000000000000",
                             "--trace", folder.filePath("trace.json")},
                            {}, {"env", "--default-signal", "prlimit", "--core=0"});
            program.interruptAfter(":4]", signal);
            program.result();
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden),
                     signal == SIGTERM ? QStringList{"trace.json"} : QStringList{});
        }
    }

    void aRunawayIsAnalysedInLittleMemory() {
        const QString flow =
            fileWith(chain({"time='1us'", "time=10"}, "policy='unbounded'").toUtf8());
        VERIFY_CONTAINS(
            Program({"analyze", flow}, {"MALLOC_ARENA_MAX=1"}, {"prlimit", "--data=400000000"})
                .result()
                .out,
            "Unstable");
    }

    void anInstantThatNeverEndsCanBeInterrupted() {
        Program program({"run", fileWith(chain({"time=0", "time=0"}).toUtf8()), "--json", "--log",
                         "--items", "1000000000000"});
        program.interruptAfter(":4]");
        VERIFY_CONTAINS(program.result().out, R"("end": "interrupted")");
    }

    void aSweepShowsItsProgressOnATerminalAndKeepsItsRowsAfterCtrlC() {
        QProcess terminal;
        terminal.start("script",
                       {"-qec",
                        "exec '" PROGRAM "' sweep variability --vary seed=1..10000 --items 100000",
                        "/dev/null"});
        QString screen;
        while (!screen.contains(QRegularExpression("[1-9][0-9]* of 10000 points")) &&
               terminal.waitForReadyRead(getTimeoutMs())) {
            screen += terminal.readAll();
        }
        terminal.write("\x03");
        terminal.waitForFinished(getTimeoutMs());
        screen = terminal.readAll();
        VERIFY_CONTAINS(screen, "seed,throughput_per_s");
        QVERIFY(screen.contains(QRegularExpression(R"(\n[0-9]+,[0-9.]+,)")));
        VERIFY_CONTAINS(screen, "These are the rows so far");
        QCOMPARE(terminal.exitCode(), 1);
    }

    void outputThatIsLostIsAFailure() {
        const CommandResult result =
            Program({"run", "chain"}, {}, {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"}).result();
        VERIFY_CONTAINS(result.err, "could not be written");
        QCOMPARE(result.status, 1);
    }

    void aDecimalCommaLocaleChangesNothing() {
        const QTemporaryDir folder;
        if (QProcess::execute(
                "localedef", {"-i", "de_DE", "-f", "UTF-8", folder.filePath("de_DE.UTF-8")}) != 0) {
            QSKIP("localedef cannot make a German locale here");
        }
        const QStringList german{"LOCPATH=" + folder.path(), "LC_ALL=de_DE.UTF-8"};
        QCOMPARE(Program({}, german, {"sh", "-c", "locale decimal_point"}).result().out, ",\n");

        const QString flow = fileWith(chain({"time=0.25, cv=0.5", "time='1.5s'"}).toUtf8());
        const QString table = fileWith("Stage,Mean\na,1.5\n", "table.csv");
        const QString picture = folder.filePath("picture.png");
        for (const QStringList& arguments : QList<QStringList>{
                 {"run", flow, "--set", "a.cv=0.75", "--until", "100.5"},
                 {"import", table, "--arrivals", "0.5"},
                 {"sweep", flow, "--vary", "cv=0..1:0.5", "--items", "500", "--plot", picture},
                 {"record", flow, "--at", "2.5", "--size", "854x480", "-o", picture}}) {
            const CommandResult plain = Program(arguments, {"LC_ALL=C.UTF-8"}).result();
            const QByteArray plainPicture = contentOf(picture);
            const CommandResult local = Program(arguments, german).result();
            QVERIFY2(plain.status == 0 && local.status == 0, qPrintable(plain.err + local.err));
            QCOMPARE(local.out, plain.out);
            QVERIFY(contentOf(picture) == plainPicture);
        }
    }

    void withLittleMemoryItRefusesInPlainWords_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("endless scenario") << QStringList{"check", "/dev/zero"} << "16 MiB";
        QTest::newRow("huge table")
            << QStringList{"import", fileOfSize(qint64{4} << 30U, "huge.csv")} << "256 MiB";
        const QByteArray wide = "Stage,Mean\na,1" + QByteArray(30'000'000, ',') + 'x';
        QTest::newRow("endless row")
            << QStringList{"import", fileWith(wide, "wide.csv")} << "more cells than the header";
        const QString runaway = chain({"time='1ms'", "time='1h'"}, "policy='unbounded'");
        QTest::newRow("runaway queue")
            << QStringList{"run", fileWith(runaway.toUtf8(), "runaway.toml"), "--until", "100h"}
            << "not enough memory|million parts";
    }

    void withLittleMemoryItRefusesInPlainWords() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("A sanitizer reserves more addresses than any cap allows");
#endif
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, message);
        const CommandResult result =
            Program(arguments, {}, {"sh", "-c", R"(ulimit -v 600000 && exec "$0" "$@")"}).result();
        VERIFY_CONTAINS(result.err, QRegularExpression(message));
        QVERIFY(result.status > 0);
    }
};

TEST_SUITE(ProgramTest)
#include "program_test.moc"
