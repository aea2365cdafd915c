// Imports what other tools have written: logs, traces and summaries.

#include "scenario/reader.h"
#include "support/command.h"
#include "support/suite.h"

#include <format>

using namespace kanbanflow;

namespace {

CommandResult importFile(const QByteArray& content, const QStringList& options = {}) {
    return command(QStringList{"import", fileWith(content, "records.csv")} + options);
}

/// Each stage as its name and its mean time in seconds, with the share that fails if any does.
QString stagesOf(const QByteArray& content, const QStringList& options = {}) {
    const CommandResult result = importFile(content, options);
    if (result.status != 0) {
        return result.err;
    }
    const Scenario flow = readScenario(result.out.toStdString(), "import");
    QStringList stages;
    for (const auto& [node, model] : std::views::zip(flow.graph.nodes, flow.models)) {
        if (const double seconds = model.meanTimes().front() / oneSecond;
            node.work != Work::arrival && seconds > 0) {
            stages << QString::fromStdString(std::format(
                "{} {:.4g}{}", node.name, seconds,
                model.failureRate > 0 ? std::format(" fails {:.3g}", model.failureRate) : ""));
        }
    }
    return stages.join(", ");
}

QJsonObject analysisOf(const QByteArray& content) { return analyzeText(importFile(content).out); }

QString bottleneckOf(const QJsonObject& analysis) {
    QStringList names;
    for (const auto& member : analysis["bottleneck"].toArray()) {
        names << member.toObject()["name"].toString();
    }
    return names.join(", ");
}

const QByteArray claims = "case_id,activity,start_time,end_time,resource\n"
                          "1,Receive,2025-03-13 09:00:00,2025-03-13 "
                          "09:02:00,clerk\n1,Assess,2025-03-13 09:05:00,2025-03-13 09:15:00,Ann\n"
                          "2,Receive,2025-03-13 09:04:00,2025-03-13 "
                          "09:06:00,clerk\n2,Assess,2025-03-13 09:06:00,2025-03-13 09:16:00,Bo\n";

void row(const char* name, const QByteArray& content, const char* stages) {
    QTest::newRow(name) << content << QString(stages);
}

/// Things that tools and people add, and that a reader could take for something else.
void addAwkwardRows() {
    const char* board = "Build 1.728e+05, Review 8.64e+04";
    row("a board with other dates", R"(ID,Build,Updated,Review,Done,Due date,Cancelled
K-1,2025-03-03,2025-04-01,2025-03-05,2025-03-06,2025-03-20,
K-2,2025-03-04,2025-04-01,,,2025-03-20,2025-03-30)",
        board);
    row("the longest time", "Case,Activity,Duration\n1,a,10000h", "a 3.6e+07");
    row("dates without marks", "Case,Activity,Start,End\n1,a,20250303235900,20250304000100",
        "a 120");
    row("a unit in the title", "All times in minutes\nCase,Activity,Start,End\n1,a,0,2", "a 120");
    row("a date beside times of day", R"(Case,Activity,Date,Start,End
1,a,13/03/2025,23:30,0:10
1,b,14/03/2025,9:00,9:01)",
        "a 2400, b 60");
    row("a date and a time", R"(Case,Activity,Date,Time
1,a,2025-03-03,23:59:00
1,b,2025-03-04,00:01:00)",
        "b 120");
    row("outcomes", R"(Case,Activity,Start,End,Status
1,a,0,1,OK
2,a,1,2,timed_out
3,a,2,3,503
4,a,3,4,no error)",
        "a 1 fails 0.5");
    row("suspended work", R"(case:concept:name,concept:name,lifecycle:transition,time:timestamp
1,a,START,2025-03-03 08:05
1,a,SUSPEND,2025-03-03 08:10
1,a,RESUME,2025-03-03 08:30
1,a,COMPLETE,2025-03-03 08:35)",
        "a 600");
    row("JMeter's sub-results", R"(timeStamp,elapsed,label,success
1700000000000,200,Home,true
1700000000000,50,Home-0,true
1700000000050,150,Home-1,true
1700000001000,100,Pay,true
1700000002000,300,Pay-2,true)",
        "Home 0.2, Pay 0.1, Pay-2 0.3");
}

void addTraceRows() {
    const char* nested = "order 0.05, charge 0.05";
    row("Zipkin",
        R"([[{"traceId":"1","id":"1","name":"order","timestamp":1000000,"duration":100000},{"traceId":"1","id":"2","parentId":"1","name":"charge","timestamp":1020000,"duration":50000}]])",
        nested);
    row("Jaeger",
        R"({"data":[{"processes":{"p":{"serviceName":"s"}},"spans":[{"traceID":"1","spanID":"2","processID":"p","operationName":"charge","startTime":20000,"duration":50000,)"
        R"("references":[{"refType":"CHILD_OF","spanID":"1"}]},{"traceID":"1","spanID":"1","processID":"p","operationName":"order","startTime":0,"duration":100000}]}]})",
        nested);
    const QByteArray line = R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"1",@}]}]}]})"
                            "\n";
    row("OpenTelemetry",
        QByteArray(line).replace(
            "@",
            R"("spanId":"2","parentSpanId":"1","name":"charge","startTimeUnixNano":"1700000000020000000","endTimeUnixNano":"1700000000070000000")") +
            QByteArray(line).replace(
                "@",
                R"("spanId":"1","name":"order","startTimeUnixNano":"1700000000000000000","endTimeUnixNano":1700000000100000000)"),
        nested);
    row("Chrome, left open",
        R"([{"ph":"B","name":"order","pid":1,"tid":1,"ts":0},{"ph":"X","name":"charge","pid":1,"tid":1,"ts":20000,"dur":50000.0},{"ph":"E","pid":1,"tid":1,"ts":100000},)",
        nested);
}

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void eachFormatGivesItsStages_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("stages");
        const char* both = "Receive 120, Assess 600";
        row("event log", claims, both);
        row("a slip of the shift key", QByteArray(claims).replace("2,Assess", "2,ASSESS"), both);
        row("German dates",
            QByteArray(claims).replace("2025-03-13", "13.03.2025").replace(',', ';'), both);
        row("American dates",
            QByteArray(claims).replace("2025-03-13 0", "3/13/25 ").replace(":00,", ":00 AM,"),
            both);
        row("time zones",
            QByteArray(claims)
                .replace("13 09:02:00", "13T10:02:00.000+01:00")
                .replace("13 09:00:00", "13T09:00Z"),
            both);
        row("a row for each transition",
            "case:concept:name,concept:name,lifecycle:transition,time:timestamp\n1,a,schedule,2025-"
            "01-01 08:00\n"
            "1,a,start,2025-01-01 09:00\n1,a,complete,2025-01-01 09:01\n1,b,START,2025-01-01 "
            "10:00\n1,b,COMPLETE,2025-01-01 10:02\n",
            "a 60, b 120");
        // The second b waits for its worker until 9:03.
        row("only ends",
            "Case ID,Activity,Resource,Complete Timestamp\n1,a,x,2020/01/01 "
            "09:00\n2,a,x,2020/01/01 09:01\n1,b,y,2020/01/01 09:03\n2,b,y,2020/01/01 09:06\n",
            "b 180");
        row("a board",
            "ID,Name,Build,Review,Done\nK-1,x,2025-03-03,2025-03-05,2025-03-06\nK-2,y,2025-03-05,"
            "2025-03-09,2025-03-10\nK-3,z,2025-03-05,,\n",
            "Build 2.592e+05, Review 8.64e+04");
        row("Nextflow",
            "task_id\tname\tstatus\tsubmit\tduration\trealtime\n1\tRNA:TRIM "
            "(s1)\tCOMPLETED\t2025-01-01 10:00:00.000\t50s\t10s\n"
            "2\tRNA:ALIGN (s1)\tFAILED\t2025-01-01 10:00:50.000\t1m 1s\t1m\n3\tRNA:ALIGN "
            "(s1)\tCOMPLETED\t2025-01-01 10:02:00.000\t21s\t20s\n4\tQC (s1)\tABORTED\t2025-01-01 "
            "10:03:00.000\t-\t-\n",
            "TRIM 10, ALIGN 40");
        row("JMeter samples",
            "timeStamp,elapsed,label,responseMessage,success,Latency\n1700000000000,200,In,OK,true,"
            "20\n1700000000200,500,Pay,OK,true,9\n1700000000900,500,Pay,No,false,9\n"
            "1700000000000,700,All,\"Number of samples in transaction : 2\",true,0\n",
            "In 0.2, Pay 0.5 fails 0.5");
        row("JMeter summary",
            "Label,# Samples,Average,Median,90% Line,Min,Max,Error "
            "%,Throughput\nIn,100,200,180,300,90,700,0.000%,4.0\nPay,100,500,450,800,200,1500,10."
            "000%,4.0\nTOTAL,200,350,300,700,90,1500,5.000%,8.0\n",
            "In 0.2, Pay 0.5 fails 0.1");
        row("Locust",
            "Type,Name,Request Count,Failure Count,Median Response Time,Average Response "
            "Time,Requests/s,50%,95%\nGET,/a,300,0,40,50,15,40,120\nPOST,/"
            "a,100,10,180,200,5,180,400\n"
            "GET,/never,0,0,0,0,0.0,N/A,N/A\n,Aggregated,400,10,100,87,20,100,350\n",
            "GET /a 0.05, POST /a 0.2 fails 0.1");
        row("value stream",
            "Step,Cycle Time (s),Operators,Uptime (%),Scrap (%),Batch size,Changeover "
            "(min)\nCut,30,1,60,5,1,0\nBake,10,2,100,0,6,1\n",
            "Cut 50 fails 0.05, Bake 120");
        addTraceRows();
        addAwkwardRows();
    }

    void eachFormatGivesItsStages() {
        QFETCH(const QByteArray, content);
        QTEST(stagesOf(content), "stages");
        QTEST(stagesOf("\xef\xbb\xbf" + QByteArray(content).replace("\n", "\r\n")), "stages");
    }

    void itsOwnTraceImports() {
        const QString trace = fileWith("", "trace.json");
        command({"run", fileWith(chain({"time=1", "time=3, max_forks=2"}).toUtf8()), "--items",
                 "100", "--trace", trace});
        QCOMPARE(stagesOf(contentOf(trace)), "a 1, b 3");
    }

    void requestsArriveAtTheRateOfTheWholeTest() {
        // 1,000 requests in 100 s, of which the logins all came in 2 s.
        const QJsonObject analysis = analysisOf(R"(Label,# Samples,Average,Throughput
Login,100,200,50
Search,900,100,9
TOTAL,1000,110,10)");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 10.0, 0.03);
    }

    void aBranchGetsItsShare() {
        // One case in four is repaired, in 2 s.
        const QJsonObject model =
            analysisOf("Stage,Duration "
                       "(s),Case\nread,1,a\nsave,1,a\nread,1,b\nsave,1,b\nread,1,c\nrepair,2,"
                       "c\nsave,1,c\nread,1,d\nsave,1,d\n");
        QCOMPARE(model["ceiling_per_s"].toDouble(), 1);
        const auto limits = model["limits"].toArray();
        const auto repair = std::find_if(limits.begin(), limits.end(), [](const auto& limit) {
            return limit.toObject()["name"] == "repair";
        });
        QCOMPARE(repair->toObject()["allows_per_s"].toDouble(), 2);
    }

    void aStageThatItemsLeaveOnlyByFailingImports() {
        QCOMPARE(
            stagesOf("case,activity,duration (s),status\n1,a,1,ok\n2,b,2,failed\n2,b,2,failed\n"),
            "a 1, b 2 fails 0.5");
    }

    void aSharedWorkerIsAPool() {
        const QJsonObject table = analysisOf(
            "Stage,Mean "
            "(min),Resource\nCut,7,cutter\nGlue,5,finisher\nDry,6,dryer\nPolish,4,finisher\n");
        QCOMPARE(bottleneckOf(table), "finisher");
        QCOMPARE(table["ceiling_per_s"].toDouble(), 1.0 / 540);
        const QJsonObject log =
            analysisOf("case,activity,duration "
                       "(min),resource\n1,Glue,5,finisher\n1,Dry,6,dryer\n1,Polish,4,finisher\n");
        QCOMPARE(log["ceiling_per_s"].toDouble(), 1.0 / 540);
    }

    void theUserSaysWhatAColumnHolds() {
        const QByteArray table = "Auftrag;Schritt;Dauer\n1;Sägen;2,5\n1;Leimen;4\n";
        VERIFY_CONTAINS(stagesOf(table), "--column");
        QCOMPARE(stagesOf(table, {"--column", "Schritt=stage", "--column", "dauer=time (min)",
                                  "--column", "Auftrag=case"}),
                 "Sägen 150, Leimen 240");
        VERIFY_CONTAINS(stagesOf(table, {"--column", "Schrit=stage"}), "Schritt");
        VERIFY_CONTAINS(stagesOf(table, {"--column", "Schritt=step"}), "no meaning");
    }

    void whatIsAmbiguousOrBrokenIsRefusedWithItsPlace() {
        VERIFY_CONTAINS(stagesOf(QByteArray(claims).replace("2025-03-13", "03/04/2025")),
                        "either the day or the month");
        VERIFY_CONTAINS(stagesOf(QByteArray(claims).replace("09:15:00", "08:15:00")), "cell D3");
        VERIFY_CONTAINS(stagesOf(QByteArray(claims).replace("2025-03-13 09:04:00", "soon")),
                        "cell C4");
        VERIFY_CONTAINS(stagesOf("[{\"traceId\":\"1\"},\n{\"traceId\" 2}]"), ":2:");
        VERIFY_CONTAINS(stagesOf("ID,Done,Review,Build\nK-1,2025-03-06,2025-03-05,2025-03-03"),
                        "in \"Review\" before that in \"Done\"");
        VERIFY_CONTAINS(stagesOf("{\"name\": 1}"), "no trace");
    }
};

TEST_SUITE(RecordsTest)
#include "records_test.moc"
