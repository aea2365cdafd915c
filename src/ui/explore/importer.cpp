#include "ui/explore/importer.h"

#include "base/files.h"
#include "base/quantity.h"
#include "document/typed_text.h"
#include "engine/text.h"

#include "analysis/trial.h"
#include "scenario/keys.h"
#include "scenario/reader.h"
#include "scenario/setting_text.h"
#include "ui/edit/key_field.h"

#include <QClipboard>
#include <QGuiApplication>

namespace kanbanflow {

void Importer::attach(Workspace& /*workspace*/) {
    connect(this, &Importer::arrivalsChanged, this, &Importer::read);
    connect(&background_, &BackgroundJob::failed, this, [this](const QString& reason) {
        failed_ = true;
        show({}, reason);
    });
}

void Importer::paste() {
    receive(tr("Pasted cells"),
            std::make_shared<std::string>(QGuiApplication::clipboard()->text().toStdString()));
}

void Importer::receive(const QString& origin, std::shared_ptr<const std::string> text) {
    origin_ = origin;
    pasted_ = std::move(text);
    choices_.clear();
    showHeaders({});
    read();
    emit received();
}

void Importer::read() {
    if (origin_.isEmpty()) {
        return;
    }
    failed_ = false;
    show({}, tr("Reading…"), true);
    runsOnceRead_ = false;
    ImportRequest request{origin_.toStdString(), withDecimalPoint(arrivals_.toStdString()),
                          choices_};
    background_.start([this, request, pasted = pasted_](const std::stop_token& stop,
                                                        const BackgroundJob::Post& post) mutable {
        request.progress = [&](double share) {
            if (stop.stop_requested()) {
                throw Cancelled();
            }
            post([this, share] { show({}, tr("Reading… %1%").arg(qRound(100 * share)), true); });
        };
        const auto text =
            pasted ? pasted : std::make_shared<std::string>(readFile(request.origin, largestTable));
        post([this, meanings = columnsOf(*text, request)] { showHeaders(meanings); });
        const Import import = importTable(*text, request);
        post([this, import, scenario = readScenario(import.toml, request.origin)] {
            toml_ = import.toml;
            comparison_ = QString::fromStdString(joinWith(import.comparison, " "));
            show(scenario, QString::fromStdString(joinWith(import.assumptions, " ")));
            if (runsOnceRead_) {
                run();
            }
        });
    });
}

void Importer::cancel() {
    if (reading_) {
        background_.cancel();
        show({}, {});
    }
}

void Importer::showHeaders(const std::vector<std::pair<std::string, std::string>>& meanings) {
    constexpr std::size_t mostShown = 200;
    std::ranges::for_each(findChildren<KeyField*>(), &QObject::deleteLater);
    headers_.clear();
    for (const auto& [header, meaning] : meanings | std::views::take(mostShown)) {
        auto* field = new KeyField(
            header,
            [this, header](const std::string& chosen) {
                // The latest choice of a meaning takes it from any other column.
                if (chosen != columnMeanings().front() && chosen != "stage date") {
                    std::erase_if(choices_, [&](const auto& other) {
                        return other.second.substr(0, other.second.find(" (")) ==
                               chosen.substr(0, chosen.find(" ("));
                    });
                }
                choices_[header] = chosen;
                read();
                return QString();
            },
            this);
        field->label = oneLine(header);
        field->tip = tr("What this column holds");
        field->value = QString::fromStdString(meaning);
        field->idle = meaning == columnMeanings().front();
        field->choices = mapped<QStringList>(columnMeanings(), &QString::fromStdString);
        headers_ << QVariant::fromValue(field);
    }
    emit headersChanged();
}

void Importer::show(std::optional<Scenario> scenario, const QString& message, bool isReading) {
    reading_ = isReading;
    comparison_ = scenario ? comparison_ : QString();
    scenario_ = std::move(scenario);
    message_ = message;
    cells_.clear();
    if (scenario_) {
        const Graph& graph = scenario_->graph;
        const Topology topology(graph);
        cells_ = {tr("Stage"), tr("Mean time"), tr("Variability"), tr("maxForks"),
                  tr("Link before it")};
        for (NodeId id = 0; id < graph.nodeCount(); ++id) {
            const WorkModel& model = scenario_->models[id];
            const auto inputs = topology.linksAt(id, Direction::upstream);
            const LinkSpec link = inputs.empty() ? LinkSpec{} : graph.links[inputs.front()];
            const QString limit = inputs.empty() ? QString()
                                  : link.policy == Policy::unbounded
                                      ? tr("unbounded")
                                      : QString::fromStdString(
                                            say(keyOf({Knob::trays, inputs.front()}, graph).label) +
                                            ' ' + std::to_string(link.trays));
            cells_ << oneLine(graph.nodes[id].name)
                   << QString::fromStdString(formatDuration(model.meanTimes().front()))
                   << (model.samples.empty() ? QString::fromStdString(formatNumber(model.cv))
                                             : tr("%1 samples").arg(model.samples.size()))
                   << QString::number(graph.nodes[id].maxForks) << limit;
        }
    }
    emit changed();
}

void Importer::run() {
    runsOnceRead_ = !scenario_;
    if (scenario_) {
        workspace().getFiles()->open([&] { return SourceFile{.text = toml_}; });
    }
}

} // namespace kanbanflow
