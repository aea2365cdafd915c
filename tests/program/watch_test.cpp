// `kanbanflow watch` on real programs, with no window.

#include "support/command.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QJsonDocument>

namespace {

CommandResult watch(const QStringList& options, const QStringList& program) {
    return Program(QStringList{"watch", "--json"} + options + QStringList{"--"} + program).result();
}

QJsonObject figuresIn(const CommandResult& result) {
    return QJsonDocument::fromJson(result.out.toUtf8()).object();
}

double allowedBy(const QString& node, const QJsonObject& analysis) {
    const QJsonArray limits = analysis["limits"].toArray();
    const auto limit = std::find_if(limits.begin(), limits.end(), [&](const auto& any) {
        return any.toObject()["name"] == node;
    });
    return limit == limits.end() ? 0 : limit->toObject()["allows_per_s"].toDouble();
}

} // namespace

class WatchTest : public QObject {
    Q_OBJECT

private slots:
    void itPrintsTheFiguresAndSavesAModel() {
        const QString model = fileWith("", "model.toml");
        const CommandResult result = watch({"-o", model}, {WATCHED, "chain"});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.err, "completed 40");
        const QJsonObject figures = figuresIn(result);
        QCOMPARE(figures["end"], "done");
        QCOMPARE(named(figures, "slow")["processed"], 40);
        QCOMPARE(named(figures, "keep")["processed"], 30);
        // A job of 5 ms or more allows no more than 200 a second.
        QVERIFY(allowedBy("slow", analyzeText(contentOf(model))) > 0 &&
                allowedBy("slow", analyzeText(contentOf(model))) <= 200);
        COMPARE_WITHIN(named(runFile(model), "keep")["processed"].toDouble(), 7'500.0, 0.02);
    }

    void aProceduresWaysAreFound() {
        const QString model = fileWith("", "model.toml");
        const CommandResult result = watch({"-o", model}, {WATCHED, "procedure"});
        QCOMPARE(named(figuresIn(result), "check")["processed"], 20);
        COMPARE_WITHIN(named(runFile(model), "check")["processed"].toDouble(), 10'000.0 / 3, 0.05);
    }

    void eachFlowOfEachProgramInAScriptHasItsFigures() {
        const CommandResult result =
            watch({}, {"sh", "-c", R"("$0" several; "$0" "$1"; echo "$2"; exit 7)", WATCHED,
                       "chain", "[a,b]"});
        QCOMPARE(result.out.count(R"("end": "done")"), 3);
        VERIFY_CONTAINS(result.err, "[a,b]");
        QCOMPARE(result.status, 7);
    }

    void aCrashLeavesTheFiguresSoFar() {
        const CommandResult result = watch({}, {WATCHED, "crash"});
        QCOMPARE(result.status, 128 + SIGKILL);
        QCOMPARE(figuresIn(result)["end"], "interrupted");
        QVERIFY(figuresIn(result)["completed"].toInt() > 0);
    }

    void aWatcherThatStopsOrDiesDoesNotHoldTheProgramUp() {
        // The watcher continues only after the program has exited.
        const CommandResult stopped =
            watch({}, {"sh", "-c", R"("$0" "stop the watcher" $PPID; kill -CONT $PPID)", WATCHED});
        QCOMPARE(figuresIn(stopped)["completed"], 100'000);
        QCOMPARE(figuresIn(stopped)["end"], "done");
        QCOMPARE(stopped.status, 0);
        const QString output = fileWith("", "output.txt");
        watch({}, {"sh", "-c", R"(exec "$0" "kill the watcher" > "$1")", WATCHED, output});
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(output), "completed 100000\n", getTimeoutMs());
    }

    void statusZeroMeansThatTheFiguresAreComplete() {
        const CommandResult complete = watch({}, {WATCHED, "_exit after the flow"});
        QCOMPARE(figuresIn(complete)["completed"], 40);
        QCOMPARE(complete.status, 0);
        const CommandResult cut = watch({}, {WATCHED, "_exit in the flow"});
        QCOMPARE(cut.status, 1);
    }

    void aLauncherThatClosesAllDescriptorsIsNoObstacle() {
        // As Python's subprocess module does.
        const CommandResult result = watch(
            {}, {"bash", "-c", R"(for n in {3..99}; do eval "exec $n>&-"; done; exec "$0" chain)",
                 WATCHED});
        QCOMPARE(figuresIn(result)["completed"], 40);
    }

    void programsThatRunAtOnceAreAllWatched() {
        const CommandResult result =
            watch({}, {"sh", "-c", R"("$0" chain & "$0" chain; wait)", WATCHED});
        QCOMPARE(result.out.count(R"("end": "done")"), 2);
    }

    void anotherVersionIsToldApart() {
        const CommandResult result = watch({}, {WATCHED, "another version"});
        VERIFY_CONTAINS(result.err, "built with KanbanFlow 0.0.9");
        QCOMPARE(result.status, 1);
    }

    void whatCannotBeWatchedIsSaid() {
        VERIFY_CONTAINS(watch({}, {"true"}).err, "no flow");
        QCOMPARE(watch({}, {"/no/such/program"}).status, 2);
        const QString input = fileWith("precious", "input.toml");
        VERIFY_CONTAINS(watch({"-o", input}, {WATCHED, "chain", input}).err,
                        "would replace the input");
        // A grandchild may inherit the variable, and outlive the watcher.
        QProcess stray;
        stray.start("env", {"KANBANFLOW_WATCH=gone", WATCHED, "chain"});
        stray.waitForFinished(getTimeoutMs());
        QCOMPARE(stray.readAllStandardOutput(), "completed 40\n");
    }

    void theSampleCompressesInOrder() {
        QByteArray text;
        for (int line = 0; line < 200'000; ++line) {
            text += QByteArray::number(line) + '\n';
        }
        for (const QByteArray& input : {text, QByteArray()}) {
            QProcess both;
            both.start("sh", {"-c", R"("$0" < "$1" | gunzip)", SAMPLE, fileWith(input, "input")});
            both.waitForFinished(getTimeoutMs());
            QCOMPARE(both.exitCode(), 0);
            QVERIFY(both.readAllStandardOutput() == input);
        }
    }

    void aReportIsOnePageWithTheVerdictAndTheFixes() {
        const QString page = fileWith("", "report.html");
        const QString flow =
            fileWith(graph({"in time=1", "<script>x time=2"}, {"in <script>x"}).toUtf8());
        QCOMPARE(Program({"analyze", flow, "-o", page}).result().status, 0);
        const QString html = contentOf(page);
        VERIFY_CONTAINS(html, "Add a worker to &lt;script&gt;x");
        VERIFY_CONTAINS(html, "0.5");
        QVERIFY(!html.contains("<script"));
        QCOMPARE(html.count("src="), html.count("src=\"data:image/png"));
    }
};

TEST_SUITE(WatchTest)
#include "watch_test.moc"
