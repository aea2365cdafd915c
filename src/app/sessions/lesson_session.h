#pragma once

#include "app/sessions/scripted_session.h"

namespace kanbanflow {

/// Plays a lesson, or a course of several. The lesson stays open while the flow session is active,
/// and `moveBySteps` returns to it.
class LessonSession final : public kanbanflow::ScriptedSession {
    Q_OBJECT

public:
    LessonSession(const SessionServices& shared, LessonPlayer& lessonPlayer, FlowSession& flow)
        : ScriptedSession(shared, lessonPlayer, flow) {}

    SessionKind getKind() const override { return SessionKind::lesson; }

    /// Within a transaction.
    void open(const Lesson& lesson, const SourceFile& source);
    /// Each entry is a path, or the name of a built-in lesson.
    void playCourse(const QStringList& lessons);
    /// Past either end, it opens the neighbouring lesson of the course.
    void moveBySteps(int offset) override;
    void close() override;
    void setStudentName(const QString& name) { player.setStudent(name.toStdString()); }
};

} // namespace kanbanflow
