#include "app/sessions/flow_session.h"

#include "document/cue_edits.h"
#include "document/edits.h"

namespace kanbanflow {

FlowSession::FlowSession(const SessionServices& shared) : Session(shared) {
    connect(&shared.transactions, &Transactions::flushRequested, this, &FlowSession::stopRecording);
    connect(&shared.transactions, &Transactions::changeApplied, this, [this] {
        if (services.playback.isRewound() ||
            services.playback.getPair().startCount() != recordedStartCount_) {
            stopRecording();
        }
    });
    connect(&shared.playback, &PlaybackController::speedRequested, this,
            [this] { recorder_.noteSpeed(getPlayback()); });
    connect(this, &Session::cameraTargetChanged, this,
            [this](const Closeup& target) { recorder_.noteCloseup(getPlayback(), target); });
}

void FlowSession::open(const LoadedFile& file) {
    activate();
    std::shared_ptr<const std::string> text;
    if (const auto& original = file.scenario.text) {
        if (auto patched =
                attempt([&] { return applyFixedOverrides(*original, file.overrides); })) {
            text = std::make_shared<std::string>(std::move(*patched));
        }
    }
    services.documents.editDocument().open(file.scenario, text, file.source.withText({}));
    services.playback.editPair().open(std::make_unique<Playback>(file.scenario, false));
    finishOpening();
    services.files.editTracker().watch(file.source);
}

void FlowSession::openDraft(const SourceFile& source) {
    activate();
    services.documents.editDocument().openDraft(source);
    // As a sketch first, so that a valid draft starts from time 0.
    services.playback.editPair().sketch({});
    applyDocumentChange({}, {});
    finishOpening();
    services.files.editTracker().watch(source);
}

void FlowSession::adoptCurrentFlow() {
    activate();
    services.comparison.end();
    finishOpening();
}

void FlowSession::startRecording() {
    services.transactions.flushPendingInput();
    services.transactions.run([&] {
        if (isActive() && isEditable() && allowsAction("record")) {
            PlaybackPair& pair = services.playback.editPair();
            pair.compare(getDocument().scenario(), {});
            recordedStartCount_ = pair.startCount();
            recorder_.start(getPlayback());
        }
    });
}

void FlowSession::stopRecording() {
    if (!isRecording()) {
        return;
    }
    services.transactions.run([&] {
        if (const std::vector<Cue> cues = recorder_.stop(); !cues.empty()) {
            services.prompts.showError(
                edit(tr("Recorded"), [&](const std::string& text) { return addCues(text, cues); }));
        }
        services.playback.setPaused(true);
    });
}

void FlowSession::recordSettings(const std::vector<Setting>& settings, bool continues) {
    // In a recording, sliders make cues and leave the flow's own values unchanged.
    if (isRecording()) {
        recorder_.noteSettings(getPlayback(), settings, continues);
    } else {
        Session::recordSettings(settings, continues);
    }
}

void FlowSession::publishChanges() {
    if (publishedRecording_.update(recorder_.revision())) {
        emit recordingChanged();
    }
    Session::publishChanges();
}

} // namespace kanbanflow
