#include "support/command.h"

#include "support/suite.h"

#include <QJsonDocument>

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void everyExampleIsListedChecksAndRuns() {
        const QStringList lines = command({"examples"}).out.split(u'\n', Qt::SkipEmptyParts);
        QVERIFY(lines.first().startsWith("kanban-3-3-6 "));
        for (const QString& line : lines) {
            const QString name = line.section(u' ', 0, 0);
            QCOMPARE(command({"check", name}).out.section(u' ', 0, 1), name + ": ok");
            const QString expected = name.contains("deadlock") ? "deadlock" : "done";
            QVERIFY2(runFile(name, "--items 300")["end"] == expected, qPrintable(name));
        }
    }

    void theExamplesDoWhatTheirDescriptionsSay() {
        const auto rate = [](const char* name, const QString& set = {}) {
            return runFile(name, "--items 20000 " + set)["throughput_per_s"].toDouble();
        };
        COMPARE_WITHIN(rate("slow-consumer", "--set Consumer.max_forks=2"),
                       2 * rate("slow-consumer"), 0.001);
        COMPARE_WITHIN(rate("async-work", "--set threads=2"), rate("async-work"), 0.1);
        QCOMPARE(runFile("dedicated-threads", "--set threads=4")["end"], "deadlock");
        COMPARE_WITHIN(named(runFile("retry"), "Upload")["processed"].toDouble(), 10'000 / 0.6,
                       0.02);
        QVERIFY(named(runFile("loop-safe"), "Rework")["peak_waiting"].toInt() <= 4);
        COMPARE_WITHIN(rate("conwip"), 0.5, 0.001);
        // Of the ids up to 120, ten are both Spanish (1 mod 3) and unreadable (0 mod 4).
        QCOMPARE(named(runFile("procedural", "--items 120"), "faults")["processed"], 10);
    }

    void theReportHasEveryFigureOfAWorkedExample() {
        // a works 0-1, 1-2 and 3-4, and waits for a tray in between. b works 1-3, 3-5 and 5-7.
        const auto report = runText(chain({"time=1", "time=2"}, "wip=2"), "--items 3");
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["elapsed_s"], 7);
        QCOMPARE(report["started"], 3);
        QCOMPARE(report["completed"], 3);
        QCOMPARE(report["failed"], 0);
        QCOMPARE(report["in_flight"], 0);
        QCOMPARE(report["throughput_per_s"].toDouble(), 3.0 / 7);
        QCOMPARE(report["mean_in_flight"].toDouble(), 11.0 / 7);
        QCOMPARE(report["peak_in_flight"], 2);
        QCOMPARE(report["lead_time_s"]["mean"].toDouble(), 11.0 / 3);
        QCOMPARE(report["lead_time_s"]["p50"], 4);
        QCOMPARE(named(report, "a")["processed"], 3);
        QCOMPARE(named(report, "a")["working"].toDouble(), 3.0 / 7);
        QCOMPARE(named(report, "a")["blocked"].toDouble(), 1.0 / 7);
        QCOMPARE(named(report, "a")["starved"].toDouble(), 3.0 / 7);
        QCOMPARE(named(report, "b")["peak_forks"], 1);
        QCOMPARE(named(report, "a-b")["mean_waiting"].toDouble(), 2.0 / 7);
        QCOMPARE(named(report, "a-b")["peak_waiting"], 1);
    }

    void theTextReportSaysTheSame() {
        const QString text =
            command({"run", "slow-consumer", "--warmup", "1min", "--until", "2min"}).out;
        VERIFY_CONTAINS(text, "Throughput  0.5 per s\nLead time   mean 12 s, p50 12 s");
    }

    void idleForksAreBlockedUpToTheProductsThatWait() {
        // The last node never gives its one tray back, so two products come to wait for b's three
        // forks.
        const auto report = runText(chain({"items=3", "max_forks=3", "time='1h'"}, "wip=2"),
                                    "--set b-c.wip=1 --warmup 10 --until 20");
        QCOMPARE(named(report, "b")["blocked"].toDouble(), 2.0 / 3);
        QCOMPARE(named(report, "b")["starved"].toDouble(), 1.0 / 3);
    }

    void aTrayThatWaitsNoTimeIsNotWaiting() {
        QCOMPARE(named(runText(chain({"max_forks=5", "time=0"})), "a-b")["peak_waiting"], 0);
    }

    void workThatEndsAtUntilCountsAndTheWarmupStaysInTheCounts() {
        const auto report = runText(chain({"", ""}, "policy='unbounded'"), "--until 5 --warmup 2");
        QCOMPARE(report["end"], "until");
        QCOMPARE(report["completed"], 4);
        QCOMPARE(report["throughput_per_s"], 1);
        QVERIFY(named(report, "a-b")["wip"].isNull());
    }

    void itemsOverridesTheFileWhichOverridesTheDefault() {
        QCOMPARE(runText(chain({""}))["completed"], 10'000);
        QCOMPARE(runText(chain({"items=7"}))["completed"], 7);
        QCOMPARE(runText(chain({"items=7"}), "--items 010")["completed"], 10);
        QCOMPARE(runText(chain({""}), "--until 20000")["completed"], 20'000);
    }

    void theLogIsThePatterns() {
        QVERIFY(command({"run", "one-to-one", "--items", "2", "--log"})
                    .out.startsWith("[0:1]\n0:1\n[1:2]\n1:2\n"));
    }

    void theTraceHasEachJobAndEachWaitForRoom() {
        const QString file = fileWith("", "trace.json");
        runText(chain({"time=1", "time=3"}, "capacity=0"), "--items 2 --trace " + file);
        QFile trace(file);
        QVERIFY(trace.open(QIODevice::ReadOnly));
        QStringList slices;
        for (const auto& member :
             QJsonDocument::fromJson(trace.readAll())["traceEvents"].toArray()) {
            if (const QJsonObject event = member.toObject(); event["ph"] == "X") {
                slices << QString("%1 %2 %3+%4")
                              .arg(event["pid"].toInt())
                              .arg(event["name"].toString())
                              .arg(event["ts"].toDouble() / 1e6)
                              .arg(event["dur"].toDouble() / 1e6);
            }
        }
        slices.sort();
        QCOMPARE(slices, (QStringList{"1 blocked 2+2", "1 item 1 0+1", "1 item 2 1+1",
                                      "2 item 1 1+3", "2 item 2 4+3"}));
        QCOMPARE(command({"run", "chain", "--trace", file + "/no/such.json"}).status, 1);
    }

    void slicesOfATraceNeverOverlapWhenReadAsDoubles() {
        const QString file = fileWith("", "trace.json");
        // Some eighty years.
        runText(chain({"time='10d', cv=1"}), "--items 3000 --trace " + file);
        qint64 end = 0;
        int slices = 0;
        for (const auto& member :
             QJsonDocument::fromJson(contentOf(file))["traceEvents"].toArray()) {
            if (const QJsonObject event = member.toObject(); event["ph"] == "X") {
                const qint64 start = std::llround(event["ts"].toDouble() * 1'000);
                QVERIFY(start >= end && start - end <= 64'000);
                end = start + std::llround(event["dur"].toDouble() * 1'000);
                ++slices;
            }
        }
        QCOMPARE(slices, 3'000);
    }

    void noOutputReplacesTheInput() {
        const QByteArray flow = chain({""}).toUtf8();
        const QString file = fileWith(flow, "flow.png");
        QVERIFY(QFile::link(file, file + ".json"));
        for (const QStringList& arguments : {QStringList{"run", file, "--trace", file},
                                             {"run", file, "--trace", file + ".json"},
                                             {"sweep", file, "--vary", "seed=1", "--plot", file},
                                             {"record", file, "-o", file}}) {
            const CommandResult result = command(arguments);
            VERIFY_CONTAINS(result.err, "would replace the input");
            QCOMPARE(result.status, 2);
            QCOMPARE(contentOf(file), flow);
        }
    }

    void bothClocksGiveTheSameFiguresAtAnySpeed() {
        QJsonObject simulated = runFile("six-stages", "--until 40");
        for (const char* options : {"--speed 200", "--speed 1e6"}) {
            QJsonObject real = runFile("six-stages", QString("--until 40 --clock real ") + options);
            QCOMPARE(real.take("clock") == "virtual",
                     real.take("messages").toString().contains("virtual clock"));
            simulated.remove("clock");
            simulated.remove("messages");
            QCOMPARE(real, simulated);
        }
        VERIFY_CONTAINS(runFile("microseconds", "--items 5 --clock real")["messages"].toString(),
                        "too short for a thread to time");
    }

    void badUsageExitsWith2_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << arguments << message;
        };
        row("run", "FILE is required");
        row("run chian", R"(no such file or example; did you mean "chain"?)");
        row("run .", "cannot be read");
        row("run chain --bogus", "--bogus");
        row("run chain --items -1", "--items");
        row("run chain --until soon", "\"--until\" must be a time");
        row("run chain --until 1 --warmup 2", "shorter than --until");
        row("run chain --clock sundial", "--clock");
        row("run chain --clock real --speed nan", "--speed");
        row("run chain --seed x", "\"--seed\" must be a whole number");
        row("rnu chain", R"(did you mean "run"?)");
        row("run chain --set wip", "SETTING=VALUE");
        row("run chain --set time=1", "NAME.time");
        row("run chain --set read.time=1", R"(did you mean "Read"?)");
        row("run chain --set Read.maxForks=1", R"(did you mean "max_forks"?)");
        row("run chain --set Save.items=1", "only a source starts items");
        row("run chain --set Read-Translate.to=Save", "change it in the file");
        row("run variability --set Producer.distribution=uniform", "up to 0.577");
        row("--set wip=1 run chain", "write the command first");
        row("sweep chain", "--vary is required");
        row("sweep chain --vary wip=5..1", "rising");
        row("sweep chain --vary cv=0..1.5", "needs a step");
        row("sweep chain --vary wip=1,two", "--vary wip: \"wip\" must be a whole number");
        row("sweep chain --vary wip=1..200 --vary max_forks=1..200", "10000 points");
        row("sweep chain --vary wip=1 --plot x.pdf", ".png");
        row("--theme pink", "--theme");
    }

    void badUsageExitsWith2() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, message);
        const CommandResult result = command(arguments.split(u' '));
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.status, 2);
    }

    void withNoCommandItOpensTheWindow() {
        QCOMPARE(command({"chain", "--theme", "dark"}).out, "window on chain dark");
        QCOMPARE(command({"--help"}).status, 0);
    }
};

TEST_SUITE(CommandLineTest)
#include "command_line_test.moc"
