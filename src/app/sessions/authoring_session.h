#pragma once

#include "app/sessions/scripted_session.h"

namespace kanbanflow {

/// Writes a lesson. Save, Undo and Redo apply to the lesson's text, and not to its flow.
///
/// The scenario files that the lesson names are pinned: if one changes on disk so that the lesson
/// no longer loads, editing goes on with the text that it had.
class AuthoringSession final : public kanbanflow::ScriptedSession {
    Q_OBJECT
    Q_PROPERTY(bool canEditOpenLesson READ canEditOpenLesson NOTIFY openLessonChanged)

public:
    /// Returns the lesson's new text. Throws InputError.
    using LessonEdit = std::function<std::string(const SourceFile& lesson)>;

    AuthoringSession(const SessionServices& shared, LessonPlayer& lessonPlayer, FlowSession& flow);

    SessionKind getKind() const override { return SessionKind::authoring; }

    /// A new lesson on the flow as it is.
    Q_INVOKABLE void createLesson();
    /// The open lesson, or a copy if it is built in.
    Q_INVOKABLE void editOpenLesson();
    /// False for someone else's homework, since the editor shows the solutions.
    bool canEditOpenLesson() const;
    /// Within a transaction. Returns false, and changes nothing, if `source` is no valid lesson.
    bool open(const SourceFile& source, int stepIndex = 0);

    /// One undo step. Returns why it was rejected, or an empty string. It then shows the step with
    /// this `table`; with `none`, the same step as before, with its sliders where they were.
    QString editLesson(const LessonEdit& change, int table = none);
    /// The same for a change of text alone, during which the flow runs on.
    QString editText(const LessonEdit& change);
    void moveBySteps(int offset) override;
    void close() override;

    /// With the pinned files, so it always loads.
    SourceFile getSource() const {
        return {name_, text_.getVersion().fullText(), nullptr, getLinkedFiles()};
    }

    const TextDocument& getTextDocument() const override { return text_; }
    QString getDocumentTitle() const override;
    bool isLessonText() const override { return true; }
    std::shared_ptr<const LinkedFiles> getLinkedFiles() const override {
        return player.lesson().linkedFiles;
    }
    void reload(const SourceFile& source) override;
    void handleSaved(const SourceFile& source) override;
    void deactivate() override;

signals:
    void openLessonChanged();

private:
    struct LoadResult {
        Lesson lesson;
        /// Why the lesson loads only with pinned files; otherwise empty.
        QString warning;
    };

    /// With the files on disk if that works, and otherwise with the newest pinned ones that do.
    std::expected<LoadResult, InputError> load(const std::string& text);
    QString applyEdit(const LessonEdit& change, const std::function<void(const Lesson&)>& show);
    void showEditedLesson(const Lesson& lesson, int table);
    void restoreVersion(int offset) override;

    std::string name_;
    TextDocument text_;
    /// Oldest first. An earlier version of the text may need an earlier entry.
    std::vector<std::shared_ptr<const LinkedFiles>> pinnedFiles_;
};

} // namespace kanbanflow
