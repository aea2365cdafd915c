#include "app/sessions/scripted_session.h"

#include "base/quantity.h"
#include "document/edits.h"
#include "document/typed_text.h"
#include "playback/step_playback.h"

namespace kanbanflow {

void ScriptedSession::showStep(int index) {
    activate();
    player.begin(index);
    const Step& step = player.step();
    const auto& baseline = step.panels.beside;
    const auto& text = step.scenario->text;
    PlaybackPair& pair = services.playback.editPair();
    pair.open(playbackFor(step), baseline ? ComparisonSetup{*baseline, baseline->title, step.title}
                                          : ComparisonSetup{});
    services.documents.editDocument().open(
        step.present(), text ? std::make_shared<std::string>(withoutSteps(*text)) : nullptr, {});
    finishOpening();
    if (const auto settings = player.attemptToResume(); !settings.empty()) {
        pair.playback().apply(settings);
        Session::recordSettings(settings, false);
    }
}

void ScriptedSession::deactivate() {
    Session::deactivate();
    player.leaveScript();
}

void ScriptedSession::leaveScript() {
    services.transactions.run([&] {
        if (isActive() && allowsAction("script")) {
            flowSession.activate();
            services.comparison.end();
        }
    });
}

void ScriptedSession::switchMode(Mode mode) {
    leaveScript();
    flowSession.setMode(mode);
}

void ScriptedSession::recordSettings(const std::vector<Setting>& settings, bool continues) {
    Session::recordSettings(settings, continues);
    player.noteAttempt(getDocument().scenario());
}

void ScriptedSession::applyDocumentChange(const Scenario& before, const QString& label) {
    if (getDocument().draft().problem || !sameStructure(before, getDocument().scenario())) {
        Session::applyDocumentChange(before, label);
        return;
    }
    // The step's own changes are cues, which a restart would lose.
    services.playback.editPair().playback().apply(
        settingsBetween(getPlayback().scenario(), getDocument().scenario()));
    player.noteAttempt(getDocument().scenario());
    services.playback.invalidateMetrics();
}

void ScriptedSession::submitPrediction(const std::string& prediction) {
    services.transactions.run([&] {
        player.predict(prediction);
        services.playback.invalidateMetrics();
    });
}

void ScriptedSession::predict(int choiceIndex) {
    if (const Prediction* question = player.openQuestion();
        question != nullptr && choiceIndex >= 0 && choiceIndex < std::ssize(question->choices)) {
        submitPrediction(question->choices[choiceIndex]);
    }
}

QString ScriptedSession::submitEstimate(const QString& input) {
    const Prediction* question = player.openQuestion();
    if (question == nullptr || !question->figure || input.trimmed().isEmpty()) {
        return {};
    }
    std::string estimate = withDecimalPoint(input.trimmed().toStdString());
    // A bare number has the answer's unit, which the field shows.
    estimate += parseNumber(estimate) ? question->unit() : "";
    if (!question->figure->parse(estimate)) {
        return tr("Type a number.");
    }
    submitPrediction(estimate);
    return {};
}

void ScriptedSession::clearPredictions() {
    services.transactions.run([&] {
        if (player.openQuestion() != nullptr) {
            player.clearPredictions();
            services.playback.invalidateMetrics();
        }
    });
}

void ScriptedSession::showSolution() {
    if (isActive() && !player.isHomework()) {
        moveSliders(player.step().challenge.value_or(Challenge{}).solution);
    }
}

} // namespace kanbanflow
