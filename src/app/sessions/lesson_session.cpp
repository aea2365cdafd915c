#include "app/sessions/lesson_session.h"

#include "app/sessions/own_lessons.h"
#include "engine/text.h"

namespace kanbanflow {

void LessonSession::open(const Lesson& lesson, const SourceFile& source) {
    activate();
    if (!lesson.isHomework) {
        addOwnLesson(source);
    }
    player.open(lesson, source);
    showStep(player.index());
    services.files.editTracker().watch(source);
}

void LessonSession::playCourse(const QStringList& lessons) {
    setLastCourse(lessons);
    services.files.open([&] { return sourceNamed(lessons.value(0).toStdString()); },
                        [this, lessons] {
                            player.setCourse(mapped(lessons, &QString::toStdString));
                            showStep(0);
                        });
}

void LessonSession::moveBySteps(int offset) {
    const int index = player.index() + offset;
    if (offset > 0 && player.isOpen() && player.awaitsPrediction()) {
        services.prompts.showError(tr("Give your answer first. Once you go on, it is final."));
    } else if (index >= 0 && index < player.count()) {
        services.files.confirmDiscard([this, index] { showStep(index); });
    } else if (const std::string name = player.neighbour(offset); !name.empty()) {
        services.files.open([&] { return sourceNamed(name); },
                            [this, offset] { showStep(offset < 0 ? player.count() - 1 : 0); });
    }
}

void LessonSession::close() {
    services.transactions.run([&] {
        leaveScript();
        player.close();
    });
}

} // namespace kanbanflow
