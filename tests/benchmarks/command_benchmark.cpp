// The commands that read, analyse and sweep.

#include "chain_file.h"
#include "side_by_side.h"
#include "support/command.h"
#include "support/homework.h"
#include "support/waiting.h"

#include <QDateTime>
#include <QProcess>

namespace {

void check(benchmark::State& state) {
    const QString file = chainFile(state.range(0), 1, 1);
    for ([[maybe_unused]] const auto round : state) {
        if (command({"check", file}).status != 0) {
            state.SkipWithError("the file was refused");
        }
    }
}

void analyze(benchmark::State& state) {
    const QString file = chainFile(state.range(0), 1, 1);
    for ([[maybe_unused]] const auto round : state) {
        if (command({"analyze", file}).status != 0) {
            state.SkipWithError("the analysis failed");
        }
    }
}

/// A chain whose times, forks and cv differ from node to node.
void analyzeUneven(benchmark::State& state) {
    QStringList nodes;
    for (std::int64_t node = 1; node <= state.range(0); ++node) {
        nodes << QString("time='%1ms', cv=0.%2, max_forks=%3")
                     .arg(50 + (node * 7'919 % 211))
                     .arg(node * 7 % 10)
                     .arg(1 + (node * 5 % 3));
    }
    const QString flow = chain(nodes);
    for ([[maybe_unused]] const auto round : state) {
        analyzeText(flow);
    }
}

void sweep32Points(benchmark::State& state) {
    const QString file = chainFile(6, 1, static_cast<double>(state.range(0)) / 100);
    double widest = 0;
    for ([[maybe_unused]] const auto round : state) {
        const QString csv = command({"sweep", file, "--vary", "wip=1..32"}).out;
        for (const QString& row : csv.split(u'\n', Qt::SkipEmptyParts).mid(1)) {
            widest = std::max(
                widest,
                (row.section(u',', 3, 3).toDouble() / row.section(u',', 1, 1).toDouble()) - 1);
        }
    }
    state.counters["widest_percent"] = 100 * widest;
}

/// The real program, held to one core and not.
void sweepOnTwoCores(benchmark::State& state) {
    const QString file = chainFile(7, 2, 0.8);
    const auto sweepsPerSecond = [&](const QString& cores) {
        return 1 / secondsFor([&] {
                   QProcess process;
                   process.start("taskset", {"-c", cores, PROGRAM, "sweep", file, "--vary",
                                             "wip=1..24", "--items", "60000"});
                   if (!process.waitForFinished(getTimeoutMs()) || process.exitCode() != 0) {
                       throw std::runtime_error("the sweep failed");
                   }
               });
    };
    sideBySide(state, [&] { return sweepsPerSecond("0,1"); }, [&] { return sweepsPerSecond("0"); });
}

/// The items that real threads complete in a second of wall time, over the virtual clock's.
void realClock(benchmark::State& state) {
    const QString file = fileWith(
        chain({"time='10ms'", "time='30ms', cv=0.5, max_forks=3", "time='10ms', work='cpu'"},
              "wip=4")
            .toUtf8());
    sideBySide(
        state, [&] { return 400 / secondsFor([&] { runFile(file, "--items 400 --clock real"); }); },
        [&] { return runFile(file, "--items 400")["throughput_per_s"].toDouble(); });
}

/// The job with this number, as a file of each kind has it: six stages for each item.
QString sampleRow(std::int64_t job, std::int64_t /*start*/, std::int64_t length) {
    return (job == 0 ? "Stage,Duration (ms)\n" : "") +
           QString("stage %1,%2\n").arg(job % 6).arg(length);
}

QString logRow(std::int64_t job, std::int64_t start, std::int64_t length) {
    const auto stamp = [](std::int64_t time) {
        return QDateTime::fromMSecsSinceEpoch(time, Qt::UTC).toString(Qt::ISODateWithMs);
    };
    return (job == 0 ? "case,activity,start,end,worker\n" : "") +
           QString("%1,stage %2,%3,%4,worker %2\n")
               .arg(job / 6)
               .arg(job % 6)
               .arg(stamp(start), stamp(start + length));
}

QString zipkinSpan(std::int64_t job, std::int64_t start, std::int64_t length) {
    return QString(R"([{"traceId":"%1","id":"%2","name":"stage %3","timestamp":%4,"duration":%5}])"
                   "\n")
        .arg(job / 6)
        .arg(job)
        .arg(job % 6)
        .arg(1'000 * start)
        .arg(1'000 * length);
}

template <QString (*textOf)(std::int64_t job, std::int64_t start, std::int64_t length)>
void importJobs(benchmark::State& state) {
    QByteArray text;
    for (std::int64_t job = 0; job < state.range(0); ++job) {
        text += textOf(job, 1'700'000'000'000 + (job / 6 * 120) + (job % 6 * 100),
                       1 + (job * 7'919 % 97))
                    .toUtf8();
    }
    const QString file = fileWith(text, "jobs.txt");
    for ([[maybe_unused]] const auto round : state) {
        if (command({"import", file}).status != 0) {
            state.SkipWithError("the file was refused");
        }
    }
}

void onImports(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(1'000'000)->Iterations(3)->Unit(benchmark::kMillisecond);
}

/// The time of a flow whose jobs take 100 µs, watched over unwatched, as the program itself tells
/// it.
void watching(benchmark::State& state) {
    const auto secondsOf = [](const QStringList& words) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.start(words.front(), words.mid(1));
        process.waitForFinished(getTimeoutMs());
        return process.readAllStandardError().split('\n').front().toDouble();
    };
    sideBySide(
        state, [&] { return secondsOf({PROGRAM, "watch", "--json", "--", WATCHED, "busy"}); },
        [&] { return secondsOf({WATCHED, "busy"}); });
}

void markAClass(benchmark::State& state) {
    QStringList arguments{"mark", fileWith(twoWorkersLesson(true), "lesson.toml")};
    for (std::int64_t student = 0; student < state.range(0); ++student) {
        arguments << fileWith(
            QString(
                R"({"kanbanflow_answers": 1, "lesson": "Two <b>workers</b> @", "student": "%1", "answers": [{"question": 3, "sliders": {"Maker-Packer.wip": "%2"}}]})")
                .arg(student)
                .arg(1 + (student % 8))
                .replace("@", "%1")
                .toUtf8(),
            QString::number(student) + ".json");
    }
    for ([[maybe_unused]] const auto round : state) {
        if (command(arguments).status != 0) {
            state.SkipWithError("the answers were refused");
        }
    }
}

BENCHMARK(check)->ArgName("nodes")->Arg(50)->Arg(500)->Unit(benchmark::kMillisecond);

BENCHMARK(analyze)->ArgName("nodes")->Arg(6)->Arg(50)->Arg(500)->Iterations(1)->Unit(
    benchmark::kMillisecond);
BENCHMARK(sweep32Points)
    ->ArgName("cv_percent")
    ->Arg(30)
    ->Arg(100)
    ->Iterations(3)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(sweepOnTwoCores)->Apply(inFiveRounds);
BENCHMARK(realClock)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(analyzeUneven)
    ->ArgName("nodes")
    ->Arg(6)
    ->Arg(50)
    ->Arg(500)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(importJobs<sampleRow>)->Name("import/samples")->Apply(onImports);
BENCHMARK(importJobs<logRow>)->Name("import/event log")->Apply(onImports);
BENCHMARK(importJobs<zipkinSpan>)->Name("import/Zipkin")->Apply(onImports);
BENCHMARK(watching)->Apply(inFiveRounds);
BENCHMARK(markAClass)
    ->ArgName("students")
    ->Arg(1)
    ->Arg(300)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

} // namespace
