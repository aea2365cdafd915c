#include "ui/explore/advisor.h"

#include "base/suggestion.h"
#include "engine/text.h"

namespace kanbanflow {
FixRow::FixRow(const Fix& fix, Workspace& workspace, QObject* parent)
    : FixRow(fix.settings, effectOf(fix, workspace.getPlayback().scenario()), workspace, parent) {
    benefit_ = QString::fromStdString(benefitOf(fix));
}

FixRow::FixRow(std::vector<Setting> settings, const std::string& effect, Workspace& workspace,
               QObject* parent)
    : QObject(parent), workspace_(workspace), settings_(std::move(settings)),
      change_(QString::fromStdString(describe(Fix{settings_}, workspace.getPlayback().scenario()))
                  .simplified()),
      effect_(QString::fromStdString(capitalised(effect))) {}

void Advisor::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            [this] { verdict_.clear(); });
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this,
            &Advisor::analyze);
    analyze();
}

void Advisor::replace(QList<FixRow*>& rows, const std::vector<Fix>& fixes) {
    const QList<FixRow*> old = std::exchange(rows, {});
    for (const Fix& fix : fixes) {
        rows << new FixRow(fix, workspace(), this);
    }
    emit changed();
    std::ranges::for_each(old, &QObject::deleteLater);
}

void Advisor::analyze() {

    question_.cancel();
    answerState_.clear();
    searching_ = true;
    for (auto* rows : {&fixes_, &speedups_, &answers_}) {
        replace(*rows, {});
    }
    if (playback().isMeasuring()) {
        analysis_.cancel();
        verdict_ = tr("Measuring the program's times…");
        emit changed();
        return;
    }
    analysis_.start([this, scenario = playback().ahead()](const std::stop_token& stop,
                                                          const BackgroundJob::Post& post) {
        for (const Effort& effort : {firstEffort(scenario, stop), decidingEffort(scenario, stop)}) {
            post([this, verdict = verdictOn(scenario, effort)] { show(verdict); });
        }
        post([this, advice = adviceOn(scenario, decidingEffort(scenario, stop))] {
            searching_ = false;
            replace(fixes_, advice.fixes);
            replace(speedups_, advice.speedups);
        });
    });
}

void Advisor::show(const Verdict& verdict) {
    const auto escaped = [](const std::string& text) {
        return QString::fromStdString(text).simplified().toHtmlEscaped().replace(
            QStringLiteral(" /"), QStringLiteral("&nbsp;/\u2060"));
    };
    verdict_ =
        QStringLiteral("<b>%1.</b> %2.").arg(escaped(verdict.headline), escaped(verdict.gist));
    why_ = mapped<QStringList>(verdict.reasons, [](const std::string& reason) {
               return QString::fromStdString(capitalised(reason)).simplified() + u'.';
           }).join(u'\n');
    alarming_ = verdict.type != Verdict::Type::balanced;
    workspace().getPlaybackController()->setVerdict(verdict);
    emit changed();
}

void Advisor::ask(Question question) {
    answerState_ = tr("Searching…");
    replace(answers_, {});
    question_.start([this, question = std::move(question), scenario = playback().ahead()](
                        const std::stop_token& stop, const BackgroundJob::Post& post) {
        post([this, answer = question(scenario, decidingEffort(scenario, stop))] {
            answerState_ = answer ? QString() : tr("Nothing of that kind helps this flow.");
            replace(answers_, answer ? std::vector{*answer} : std::vector<Fix>{});
        });
    });
}

void Advisor::askForFewestTrays() { ask(fewestTrays); }

void Advisor::askWhereToPut(int forks) {
    ask([forks](const Scenario& scenario, const Effort& effort) {
        return bestPlacesForForks(scenario, forks, effort);
    });
}

} // namespace kanbanflow
