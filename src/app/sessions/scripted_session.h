#pragma once

#include "app/sessions/flow_session.h"
#include "app/sessions/lesson_player.h"

namespace kanbanflow {

/// What playing a lesson and writing one have in common: the stage shows a step of `player`.
class ScriptedSession : public kanbanflow::Session {
    Q_OBJECT

public:
    bool isScripted() const final { return true; }
    /// Only if the step asks for it, since it could give a prediction away.
    bool showsVerdict() const final { return player.shows("verdict"); }

    /// An `offset` of 0 shows the current step again.
    Q_INVOKABLE virtual void moveBySteps(int offset) = 0;
    Q_INVOKABLE virtual void close() = 0;
    /// The flow runs on in the flow session, and the lesson stays open.
    Q_INVOKABLE void leaveScript();

    /// While presenting, each call is one vote of the class.
    Q_INVOKABLE void predict(int choiceIndex);
    /// Returns why `input` was rejected, or an empty string.
    Q_INVOKABLE QString submitEstimate(const QString& input);
    Q_INVOKABLE void clearPredictions();
    Q_INVOKABLE void showSolution();

    void deactivate() override;

protected:
    ScriptedSession(const SessionServices& shared, LessonPlayer& lessonPlayer, FlowSession& flow)
        : Session(shared), player(lessonPlayer), flowSession(flow) {}

    /// Within a transaction. It makes this the active session.
    void showStep(int index);

    LessonPlayer& player;
    FlowSession& flowSession;

private:
    void switchMode(Mode mode) final;
    void recordSettings(const std::vector<Setting>& settings, bool continues) final;
    void applyDocumentChange(const Scenario& before, const QString& label) final;
    void submitPrediction(const std::string& prediction);
};

} // namespace kanbanflow
