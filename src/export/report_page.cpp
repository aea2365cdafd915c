#include "export/report_page.h"

#include "analysis/theory.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "engine/text.h"
#include "export/web_page.h"
#include "plot/job_plots.h"
#include "plot/limit_plot.h"
#include "plot/paint_plot.h"
#include "plot/time_plots.h"
#include "stage/diagram.h"

namespace kanbanflow {

namespace {

QString escaped(const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); }

QString element(const char* tag, const QString& html) {
    return QStringLiteral("<%1>%2</%1>\n").arg(QLatin1String(tag), html);
}

QString bulletsOf(const std::vector<std::string>& sentences) {
    return element("ul", mapped<QStringList>(sentences, [](const std::string& sentence) {
                             return element("li", escaped(sentence));
                         }).join(QString()));
}

/// The first row has the headings.
QString tableOf(const std::vector<std::vector<std::string>>& rows) {
    QString html;
    for (const auto& row : rows) {
        html += element("tr", mapped<QStringList>(row, [&](const std::string& cell) {
                                  return element(&row == rows.data() ? "th" : "td", escaped(cell));
                              }).join(QString()));
    }
    return element("table", html);
}

QString imageOf(const std::string& png, const QString& description) {
    return QStringLiteral(R"(<img alt="%1" src="data:image/png;base64,%2">)")
        .arg(description.toHtmlEscaped(),
             QString::fromLatin1(QByteArray::fromStdString(png).toBase64()));
}

class ReportWriter {
public:
    ReportWriter(const Scenario& scenario, const Analysis& analysis)
        : scenario_(scenario), analysis_(analysis), verdict_(analysis.verdict) {}

    QString write(const Playback& shown) {
        html_ = QStringLiteral(R"(<p class="verdict"><b>%1.</b> %2.</p>)")
                    .arg(escaped(verdict_.headline), escaped(verdict_.gist));
        html_ += imageOf(diagramAsPng(shown, Palette::light()),
                         QString::fromStdString(say("The flow, at one moment")));
        heading(say("Why"));
        html_ += bulletsOf(mapped(
            verdict_.reasons, [](const std::string& reason) { return capitalised(reason) + '.'; }));
        addFigures();
        addFixes();
        addCharts(shown);
        addAssumptions(shown.scenario().isWatched);
        return html_;
    }

private:
    void heading(const std::string& text) { html_ += element("h2", escaped(text)); }
    void paragraph(const std::string& text) {
        html_ += text.empty() ? QString() : element("p", escaped(text));
    }

    void addFigures() {
        heading(say("In the long run"));
        std::vector<std::vector<std::string>> rows{{say("Figure"), say("Value")}};
        for (const auto& [name, value] : figureTextsOf(verdict_.estimate, scenario_.rateBasis())) {
            rows.push_back({name, value});
        }
        html_ += tableOf(rows);
        paragraph(whyLeadTimesAreMissing(verdict_.estimate));
        paragraph(say("Throughput is how many items are finished in a given time, and lead time "
                      "how long one takes from start to end. 95 items in 100 take no longer than "
                      "the p95. A range is where the true value lies, with 95% certainty."));
    }

    void addFixes() {
        heading(say("Fixes"));
        std::vector<Fix> fixes = analysis_.advice.fixes;
        fixes.append_range(analysis_.advice.speedups);
        for (const auto* asked : {&analysis_.fewestTrays, &analysis_.moreForks}) {
            if (*asked) {
                fixes.push_back(asked->value_or(Fix{}));
            }
        }
        std::vector<std::vector<std::string>> rows{{say("Change"), say("What it gives")}};
        for (const Fix& fix : fixes) {
            rows.push_back({describe(fix, scenario_), capitalised(effectOf(fix, scenario_))});
        }
        html_ += fixes.empty()
                     ? element("p", escaped(say("No change that was tried gains anything.")))
                     : tableOf(rows);
        if (!analysis_.targets.empty()) {
            const bool changes = analysis_.cheapest && !analysis_.cheapest->settings.empty();
            paragraph(
                say("The cheapest way to meet %1: %2",
                    joinWith(mapped(analysis_.targets,
                                    [&](const Target& target) { return target.text(scenario_); }),
                             ", "),
                    (changes ? describe(Fix{analysis_.cheapest->settings}, scenario_) + ". " : "") +
                        outcomeOf(analysis_.cheapest, analysis_.targets, scenario_)));
        }
    }

    void addCharts(const Playback& shown) {
        heading(say("Charts"));
        html_ += QStringLiteral(R"(<div class="charts">)");
        for (const Plot& plot : {limitPlot(scenario_, verdict_), statePlot(shown),
                                 leadTimeHistogram(shown), cumulativeFlowPlot(shown)}) {
            html_ += imageOf(toPng({plot}, Palette::light()), plot.title);
        }
        html_ += QStringLiteral("</div>");
    }

    void addAssumptions(bool isWatched) {
        heading(say("Assumptions"));
        paragraph(scenario_.description);
        std::vector<std::vector<std::string>> rows{
            {say("Node"), say("Workers"), say("Mean time"), say("Variability"), say("Fails")}};
        for (const auto& [node, model] : std::views::zip(scenario_.graph.nodes, scenario_.models)) {
            rows.push_back(
                {node.name,
                 node.work == Work::arrival ? say("arrivals") : std::to_string(node.maxForks),
                 joinWith(mapped(model.meanTimes(), formatDuration), ", "),
                 model.samples.empty() ? say("cv %1", formatNumber(model.cv))
                                       : say("%1 measured times", model.samples.size()),
                 formatNumber(100 * model.failureRate) + '%'});
        }
        html_ += tableOf(rows);
        std::vector<std::string> notes{
            say("The figures come from a simulation, in which each job's time is drawn by chance, "
                "apart from all others. The cv is their standard deviation divided by their mean."),
            say("A fix takes it that a further worker is as quick as the others, and slows nobody "
                "down."),
            isWatched ? say("The picture and three of the charts are of the program itself.")
                      : say("The picture and three of the charts are of one short run, so they can "
                            "differ from the long run.")};
        for (const TheoryNote& note :
             theoryOf(scenario_, verdict_.estimate) | std::views::filter(&TheoryNote::applies)) {
            notes.push_back(note.title + ": " + note.text);
        }
        html_ += bulletsOf(notes) +
                 element("footer", escaped(say("Made with KanbanFlow, with the random seed %1.",
                                               scenario_.graph.seed)));
    }

    const Scenario& scenario_;
    const Analysis& analysis_;
    const Verdict& verdict_;
    QString html_;
};

} // namespace

std::string reportPageOf(const Scenario& scenario, const Analysis& analysis,
                         std::unique_ptr<Playback> watched) {
    std::unique_ptr<Playback> shown = std::move(watched);
    if (!shown) {
        Scenario uncued = scenario;
        uncued.cues.clear();
        shown = std::make_unique<Playback>(std::move(uncued), false);
        shown->skipToSteadyState();
    }
    shown->setVerdict(analysis.verdict);
    shown->hideForecast();
    return pagePart(QStringLiteral("report.html"))
        .arg(oneLine(scenario.title).toHtmlEscaped(),
             ReportWriter(scenario, analysis).write(*shown))
        .toStdString();
}

} // namespace kanbanflow
