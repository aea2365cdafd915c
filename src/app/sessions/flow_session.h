#pragma once

#include "app/sessions/cue_recorder.h"
#include "app/sessions/session.h"

namespace kanbanflow {

/// A scenario with every control: it can be edited, compared and recorded.
class FlowSession final : public kanbanflow::Session {
    Q_OBJECT
    Q_PROPERTY(bool recording READ isRecording NOTIFY recordingChanged)

public:
    explicit FlowSession(const SessionServices& shared);

    SessionKind getKind() const override {
        return services.playback.isSketching() ? SessionKind::invalidFlow : SessionKind::flow;
    }

    // Within a transaction
    void open(const LoadedFile& file);
    /// Opens text that may have errors.
    void openDraft(const SourceFile& source);
    /// Goes on with the flow that another session has left on the stage, as one that has no file.
    void adoptCurrentFlow();

    /// Restarts the flow. Until `stopRecording`, sliders, speed and camera become cues.
    Q_INVOKABLE void startRecording();
    Q_INVOKABLE void stopRecording();
    bool isRecording() const { return recorder_.isRecording(); }
    const std::vector<Cue>& getRecordedCues() const { return recorder_.cues(); }

    void publishChanges() override;

signals:
    /// Also when a cue has been recorded.
    void recordingChanged();

private:
    void recordSettings(const std::vector<Setting>& settings, bool continues) override;

    CueRecorder recorder_;
    /// Identifies the run that is being recorded.
    std::int64_t recordedStartCount_ = 0;
    ChangeDetector<std::int64_t> publishedRecording_;
};

} // namespace kanbanflow
