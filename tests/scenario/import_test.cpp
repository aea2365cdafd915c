#include "scenario/reader.h"
#include "support/command.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

CommandResult import(const QByteArray& table, const QStringList& options = {}) {
    return command(QStringList{"import", fileWith(table, "table.csv")} + options);
}

Scenario scenarioOf(const QByteArray& table, const QStringList& options = {}) {
    const CommandResult result = import(table, options);
    return readScenario((result.status == 0 ? result.out : result.err).toStdString(),
                        result.err.toStdString());
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormOfATableGivesTheSameFlow_data() {
        QTest::addColumn<QByteArray>("table");
        const auto row = [](const char* name, const char* table) {
            QTest::newRow(name) << QByteArray(table);
        };
        row("plain", "Stage,Mean (ms),Workers\nread,2.5,1\nwrite,1500,4\n");
        row("pasted", "stage\tmean_ms\tmaxForks\nread\t2.5\t1\nwrite\t1500\t4");
        row("German Excel",
            "\xef\xbb\xbfSTAGE;MEAN [MS];WORKERS\r\nread;2,5;1\r\nwrite;1.500;4\r\n");
        row("quoted decimal commas",
            "Name,Average time in ms,Threads\nread,\"2,5\",1\nwrite,1500,4\n");
        row("thousands", "Stage,Mean (ms),Workers\nread,2.5,1\nwrite,\"1,500\",4.0\n");
        row("units in the cells", "Step,Time,Forks\nread,2500 µs,1\nwrite,1.5 seconds,4\n");
        row("a cell's unit wins", "Stage,Mean (ms),Workers\nread,2.5,\nwrite,1.5s,4\n");
        row("title, blanks and a total",
            "Our pipeline, March\n,,\n\nStage,Mean "
            "(ms),Workers\n\nread,2.5,1\n,,\nwrite,1500,4\nTotal,1502.5,5\n");
        row("other order, more columns",
            ",Workers,Notes,Mean (ms),Stage\n, 1 ,\"quick, \"\"mostly\"\"\", 2.5 "
            ",\xc2\xa0read\n,4,\"two\nlines\",1500,write\n");
        row("a row of units", "Stage,Mean,Workers\n,(ms),\nread,2.5,1\nwrite,1 500,4\n");
        row("wide brackets", "Stage,Mean（ms）,Workers\nread,2.5,1\nwrite,1500,4\n");
        row("a column of units", "Stage,Process "
                                 "time,Unit,Pods\nread,2.5,ms,1\nwrite,1.5,s,4\nEnd-to-end,1502.5,"
                                 "ms,\nAverage,751,ms,\n");
        row("Markdown", "| Stage | Mean (ms) | Workers |\n|---|--:|--:|\n| read | 2.5 | 1 |\n| "
                        "write | 1500 | 4 |\n");
        row("French", "Stage;Mean (ms);Workers\nread;2,5;1\nwrite;1\u202f500,000;4\n");
        row("Swiss", "Stage;Mean (ms);Workers\nread;2.500E+00;1\nwrite;1’500.000;4\n");
        row("names from code", "stageName,durationMs,maxForks\nread,2.5,1\nwrite,1500,4\n");
        row("as on a clock", "Stage;Time;Workers\nread;0:00:00,0025;1\nwrite;00:00:01,500;4\n");
        row("pivot table", "Row Labels,Average of Duration (ms),Workers\nTotals,1502.5\n"
                           "read,2.5,1\nwrite,1500,4\nGrand Total,751\n");
        row("fenced Markdown", "```\n|Stage|Mean (ms)|Workers|\n|-|-|-|\n|read|2.5|1|\n"
                               "|write|1500|4|\n|**Total**|**1502.5**||\n```\n");
        row("old Mac", "Stage,Mean (ms),Workers\rread,2.5,1\rwrite,1500,4\r");
    }

    void everyFormOfATableGivesTheSameFlow() {
        QFETCH(const QByteArray, table);
        const Scenario scenario = scenarioOf(table);
        QCOMPARE(scenario.graph.nodeCount(), 2);
        QCOMPARE(scenario.graph.links.at(0).name, "read-write");
        QCOMPARE(scenario.models[0].time.otherwise, 2.5e6);
        QCOMPARE(scenario.models[1].time.otherwise, 1.5e9);
        QCOMPARE(scenario.graph.nodes[1].maxForks, 4);
        QCOMPARE(scenario.graph.links[0].trays, 5);
    }

    void whatIsAmbiguousOrWrongNamesItsCell_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* table, const char* message) {
            QTest::newRow(name) << QByteArray(table) << message;
        };
        row("empty", "", "no header row");
        row("weeks", "Stage,Mean (weeks)\na,1\n", "\"Mean (weeks)\" is not known as a time");
        row("only counts", "Row Labels,Count of Duration (ms)\na,100\n", "is not known as a time");
        row("only sums", "Row Labels,Sum of Duration (ms)\na,100\n", "is not known as a time");
        row("minutes or minimum", "stage,duration_min,duration_p50\na,1,2\n",
            "could be minutes or the minimum");
        row("point among tabs", "Stage\tMean (ms)\na\t800\nb\t1.200\n",
            R"(cell B3: "1.200" could have)");
        row("padded point among whole numbers", "Stage,Mean (ms)\na,800\nb,1.200\n", "cell B3");
        row("a capacity that is not the time's",
            "Stage,Time (min),Workers,Capacity (per hour)\na,5,1,20\n", "which is 12");
        row("a capacity that looks like a rate", "Stage,Time (min),Capacity\na,5,12\nb,10,6\n",
            "size of a queue or a rate");
        row("groups in a pivot table",
            "Row Labels,Average of Time\nFront,8\n\"  a\",5\n\"  b\",11\n", "indented in groups");
        row("variance", "Step,Cycle time (s),Variance\na,30,60\n", "would change the flow");
        row("uptime of 0.6%", "Step,Cycle time (s),Uptime (%)\na,30,0.6\n", "cell C2");
        row("only a header", "Stage,Mean\n", "no row below the header");
        row("comma", "Stage,Mean\r\n\r\na,\"1,500\"\r\n",
            R"(table.csv: cell B3: "1,500" could have decimals or thousands)");
        row("point among semicolons", "Stage;Mean\na;1.500\n", "cell B2");
        row("unquoted decimal comma", "Stage,Mean,Workers\na,2,5,1\n",
            "cell D2: this row has more cells");
        row("no time", "Stage,Mean\na,1\nb,n/a\n", R"(cell B3: "Mean" must be a time)");
        row("minutes or hours", "Stage,Mean\na,1:30\n", "12 ms or 0:01:30");
        row("a number for a unit", "Stage,Mean,Unit\na,1,0\n", "cell B2");
        row("samples with a deviation", "Stage,Time,SD\na,1,1\na,2,1\n", "has a row already");
        row("mean past the limit", "Stage,p50 (h),cv\na,9000,2\n", "cell B2");
        row("negative", "Stage,Mean\na,-1\n", "cell B2");
        row("no name", "Stage,Mean\n,1\n", R"(cell A2: "Stage" must be a name, not empty)");
        row("half a worker", "Stage,Mean,Workers\na,1,1.5\n", "cell C2");
        row("twice", "Stage,Mean\na,1\na,2\n", R"(cell A3: "a" has a row already)");
        row("two means", "Stage,Mean,Average\na,1,2\n", "cell C1");
        row("p95 below p50", "Stage,p50,p95\na,2,1\n", "cell C2");
        row("WIP and queue", "Stage,Mean,WIP,Queue\na,1,,\nb,1,2,3\n", "cell D3");
        row("open quote", "Stage,Mean\na,1\n\"b,2\n", "row 3: a quote is opened");
        row("Windows-1252", "Stage,Mean\na,1\ncaf\xe9,2\n", "row 3: this is not UTF-8");
    }

    void whatIsAmbiguousOrWrongNamesItsCell() {
        QFETCH(const QByteArray, table);
        QFETCH(const QString, message);
        const CommandResult result = import(table);
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.status, 2);
    }

    void eachColumnIsTakenForWhatItIs_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QList<double>>("seconds");
        QTest::addColumn<double>("cv");
        QTest::addColumn<int>("workers");
        const auto row = [](const char* name, const char* table, const QList<double>& seconds,
                            double cv = 0, int workers = 1) {
            QTest::newRow(name) << QByteArray(table) << seconds << cv << workers;
        };
        row("minimum", "stage,duration_ms_min,duration_ms_mean,duration_ms_max\na,2,5,40\n",
            {0.005});
        row("minimum with no unit", "stage,time_min,time_mean,time_max\na,2,5,40\n", {5});
        row("minutes", "stage,cycle_time_min\na,2\n", {120});
        row("count", "stage,duration_ms_count,duration_ms_median\na,1000,5\n", {0.005});
        row("pivot",
            "Row Labels,Average of Duration (ms),Count of Duration\na,5,100\nb,12,100\nGrand "
            "Total,8.5,200\n",
            {0.005, 0.012});
        row("Calc's total", "Stage,Average - Duration\na,5\nb,11\nTotal Result,8\n", {5, 11});
        row("pandas' total", "stage,duration\na,5\nb,11\nAll,9\n", {5, 11});
        row("a total by its time", "stage,duration\na,5\nb,11\nTotal lead time,16\n", {5, 11});
        row("a stage that totals", "stage,duration\na,5\nb,11\nTotal the bill,2\n", {5, 11, 2});
        row("a rate beside a time", "Stage,Cycle time (min),Capacity (per hour)\na,5,36\n", {300},
            0, 3);
        row("a rate alone", "Stage,Operators,Capacity/h\na,2,12\n", {600}, 0, 2);
        // The logarithm's deviation is ln(400 / 60) / 2.3263.
        row("p99", "Stage,p50 (ms),p99 (ms)\na,60,400\n", {0.083668}, 0.97187);
        row("p90", "Stage,Median,90th percentile\na,1,3.6022\n", {1.64872}, 1.31083);
        row("mean and median", "Stage,Mean,Median\na,5,4\n", {5}, 0.75);
        row("squared cv", "Stage,Mean (min),SCV\na,8,4\n", {480}, 2);
        row("figures under the table",
            "Stage,Time\na,5\nb,11\nMin,5\nMax,11\nMedian,8\nTakt time,12\n", {5, 11});
        row("a unit in the title", "All times in minutes\nStage,Time\na,5\n", {300});
        row("days", "Step,Time (days)\na,1.5\n", {129'600});
        row("several units", "Stage,Mean\na,45s\nb,1m 30s\nc,1h 5m\nd,2 days 3 h\n",
            {45, 90, 3'900, 183'600});
    }

    void eachColumnIsTakenForWhatItIs() {
        QFETCH(const QByteArray, table);
        QFETCH(const QList<double>, seconds);
        QFETCH(const double, cv);
        const CommandResult result = import(table);
        QVERIFY2(result.status == 0, qPrintable(result.err));
        const Scenario scenario = scenarioOf(table);
        QCOMPARE(scenario.graph.nodeCount(), seconds.size());
        for (qsizetype at = 0; at < seconds.size(); ++at) {
            COMPARE_WITHIN(scenario.models[at].meanTimes().front() / oneSecond, seconds[at], 1e-4);
        }
        COMPARE_WITHIN(scenario.models[0].cv, cv, 1e-4);
        QTEST(scenario.graph.nodes[0].maxForks, "workers");
    }

    void thinnedSamplesKeepTheirTail() {
        const Scenario scenario =
            scenarioOf("Stage,Duration (ms)\n" + QByteArray("a,10\n").repeated(100'000) +
                           QByteArray("a,5000\n").repeated(10),
                       {"--arrivals", "3000/min"});
        double squares = 0;
        for (const double nanos : scenario.models[1].samples) {
            squares += (nanos / oneSecond) * (nanos / oneSecond);
        }
        // Pollaczek-Khinchine, with the table's own samples, gives 147 ms.
        const double mean = scenario.models[1].meanTimes().front() / oneSecond;
        const double arrivals = oneSecond / scenario.models[0].time.otherwise;
        COMPARE_WITHIN(
            mean + (arrivals * squares / static_cast<double>(scenario.models[1].samples.size()) /
                    (2 * (1 - (arrivals * mean)))),
            0.147, 0.015);
    }

    void percentilesComeBackFromARun() {
        const QJsonValue leadTime =
            runText(import("Stage,p50 (ms),p95\na,20,90\n").out, "--items 1000000")["lead_time_s"];
        COMPARE_WITHIN(leadTime["p50"].toDouble(), 0.020, 0.005);
        COMPARE_WITHIN(leadTime["p95"].toDouble(), 0.090, 0.005);
        const QJsonValue withMean =
            runText(import("Stage,Mean,p95\na,1,2.5\n").out, "--items 1000000")["lead_time_s"];
        COMPARE_WITHIN(withMean["mean"].toDouble(), 1.0, 0.005);
        COMPARE_WITHIN(withMean["p95"].toDouble(), 2.5, 0.005);
    }

    void variabilityInEveryForm() {
        for (const char* table : {"Stage,Mean,cv\na,4,0.5", "Stage,Mean,CV (%)\na,4,50",
                                  "Stage,Mean (ms),Std dev\na,4,2"}) {
            QCOMPARE(scenarioOf(table).models[0].cv, 0.5);
        }
    }

    void wipAndQueueColumnsMakeTheirLinks() {
        const Graph before =
            scenarioOf("Stage,Mean,cv,WIP,Buffer\na,1,50%,,\nb,1,,7,\nc,1,,,3\n").graph;
        QCOMPARE(before.links[0].trays, 7);
        QCOMPARE(before.links[1].policy, Policy::bounded);
        QCOMPARE(before.links[1].trays, 3);
        const Graph after = scenarioOf("Stage,Mean,Queue size\na,1,2\nb,1,0\nc,1,\n").graph;
        QCOMPARE(after.links[0].trays, 2);
        QCOMPARE(after.links[1].trays, 0);
    }

    void rawSamplesKeepTheirMeanHoweverMany() {
        QByteArray table = "stage,duration (ms)\n";
        for (int sample = 1; sample <= 4'999; ++sample) {
            table += "b," + QByteArray::number(sample) +
                     (sample <= 3 ? "\na," + QByteArray::number(sample) : "") + '\n';
        }
        const Scenario scenario = scenarioOf(table);
        QCOMPARE(scenario.graph.nodes[0].name, "b");
        COMPARE_WITHIN(scenario.models[0].meanTimes().front(), 2'500e6, 1e-9);
        QCOMPARE(scenario.models[1].samples, (std::vector{1e6, 2e6, 3e6}));
    }

    void aSpreadsheetsSubtotalsAreNoSamples() {
        const Scenario scenario =
            scenarioOf("Day,Stage,Duration\n1,a,1\n2,a,3\n,a Total,4\n1,b,5\n2,B,7\n3,b,9\n"
                       "1,b total,2\n2,b total,2\n,Average,4.14\nTotal,,29\n");
        QCOMPARE(scenario.graph.nodeCount(), 3);
        QCOMPARE(scenario.models[0].meanTimes().front(), 2e9);
        QCOMPARE(scenario.models[1].meanTimes().front(), 7e9);
        QCOMPARE(scenario.graph.nodes[2].name, "b total");
    }

    void aSlipInTheNameOfASampleIsPointedOut() {
        const QString said = import("Stage,Duration\nread,1\nREAD,2\nread,3\nraed,4\n").err;
        VERIFY_CONTAINS(said, R"("read" and "READ" are one stage)");
        VERIFY_CONTAINS(said, R"("raed", which has just one row)");
        QCOMPARE(scenarioOf("Stage,Duration\nread,1\nREAD,2\n").graph.nodeCount(), 2);
    }

    void theMostSamplesOfTheMostStagesFitInAScenario() {
        QByteArray round;
        for (int stage = 0; stage < 499; ++stage) {
            round += QByteArray::number(stage) + ",1234.56789\n";
        }
        const CommandResult result = import("Stage,Duration\n" + round.repeated(2'000));
        QCOMPARE(result.status, 0);
        QVERIFY(result.out.size() < qsizetype{largestScenario});
    }

    void aDeviationHasItsOwnUnit() {
        QCOMPARE(scenarioOf("Stage,Mean,SD\n,(ms),(us)\na,10,500\n").models[0].cv, 0.05);
    }

    void itSaysWhatItAssumed() {

        const QString said = import("Stage,Mean,Owner\na,1,x\nb,2,y\n").err;
        for (const char* assumption : {"taken as seconds", "not used: Owner", "every time is fixed",
                                       "one worker", "a tray for each worker"}) {
            VERIFY_CONTAINS(said, assumption);
        }
    }

    void arrivalsFeedTheChainAndNamesStayApart() {
        const Scenario scenario =
            scenarioOf("Stage,Mean\narrivals,1\n\"读 \"\"x\"\"\\\",1\n", {"--arrivals", "4"});
        QCOMPARE(scenario.graph.nodes[0].work, Work::arrival);
        QCOMPARE(scenario.models[0].time.otherwise, 0.25e9);
        QCOMPARE(scenario.graph.nodes[2].name, "读 \"x\"\\");
        QCOMPARE(import(servicePipeline, {"--arrivals", "0"}).status, 2);
    }

    void aFailedImportHarmsNoFile() {
        const QString old = fileWith("[[node]]\nname = 'old'", "old.toml");
        QCOMPARE(import("nonsense", {"-o", old}).status, 2);
        QCOMPARE(loadScenario(old.toStdString()).graph.nodeCount(), 1);
        QCOMPARE(import(servicePipeline, {"-o", fileWith("", "table.csv")}).status, 2);
        QCOMPARE(import(servicePipeline, {"-o", old}).status, 0);
        QCOMPARE(loadScenario(old.toStdString()).graph.nodeCount(), 6);
    }
};

TEST_SUITE(ImportTest)
#include "import_test.moc"
