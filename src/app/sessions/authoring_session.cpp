#include "app/sessions/authoring_session.h"

#include "app/sessions/own_lessons.h"
#include "authoring/step_edits.h"
#include "document/edits.h"

#include <QFileInfo>

namespace kanbanflow {

AuthoringSession::AuthoringSession(const SessionServices& shared, LessonPlayer& lessonPlayer,
                                   FlowSession& flow)
    : ScriptedSession(shared, lessonPlayer, flow) {
    connect(&lessonPlayer, &LessonPlayer::stepChanged, this, &AuthoringSession::openLessonChanged);
}

void AuthoringSession::createLesson() {
    if (isActive() || getPlayback().getInputSource() != nullptr) {
        return;
    }
    services.files.confirmDiscard([this] {
        const SourceFile flow = getDocument().source().withText(getDocument().version().fullText());
        if (const auto text = attempt([&] { return newLesson(flow, getDocument().scenario()); })) {
            open({.text = *text});
        } else {
            services.prompts.showError(tr("No lesson can be made of this flow: %1")
                                           .arg(QString::fromUtf8(text.error().cause())));
        }
    });
}

bool AuthoringSession::canEditOpenLesson() const {
    const QFileInfo file(QString::fromStdString(player.source().name));
    return player.isOpen() && !isActive() &&
           (!player.isHomework() || ownLessons().contains(file.absoluteFilePath()));
}

void AuthoringSession::editOpenLesson() {
    if (canEditOpenLesson()) {
        SourceFile source = player.source();
        source.pinnedFiles = getLinkedFiles();
        services.files.confirmDiscard(
            [this, source, index = player.index()] { open(source, index); });
    }
}

bool AuthoringSession::open(const SourceFile& source, int stepIndex) {
    const auto lesson = attempt([&] { return lessonIn(source); });
    if (!lesson) {
        return false;
    }
    activate();
    name_ = source.builtIn == nullptr ? source.name : "";
    text_.reset(std::make_shared<std::string>(source.text));
    pinnedFiles_ = {lesson->linkedFiles};
    player.rehearse(*lesson);
    showStep(stepIndex);
    FileTracker& tracker = services.files.editTracker();
    tracker.adopt(getSource(), text_.getVersion());
    tracker.watch(getSource());
    return true;
}

auto AuthoringSession::load(const std::string& text) -> std::expected<LoadResult, InputError> {
    const auto current = attempt([&] { return lessonIn({name_, text}); });
    if (current) {
        if (*current->linkedFiles != *pinnedFiles_.back()) {
            pinnedFiles_.push_back(current->linkedFiles);
        }
        return LoadResult{*current};
    }
    for (const auto& files : std::views::reverse(pinnedFiles_)) {
        if (const auto pinned = attempt([&] { return lessonIn({name_, text, nullptr, files}); })) {
            return LoadResult{
                *pinned,
                tr("A flow that this lesson names has changed, so its earlier version is shown. %1")
                    .arg(QString::fromUtf8(current.error().what()))};
        }
    }
    return std::unexpected(current.error());
}

QString AuthoringSession::applyEdit(const LessonEdit& change,
                                    const std::function<void(const Lesson&)>& show) {
    if (!isActive()) {
        return {};
    }
    services.transactions.flushPendingInput();
    const SourceFile before = getSource();
    const auto text = attempt([&] { return change(before); });
    const auto loaded = text ? load(*text) : std::unexpected(text.error());
    if (!loaded) {
        return QString::fromUtf8(loaded.error().cause());
    }
    services.transactions.run([&] {
        if (*text != before.text) {
            text_.addText(*text, false, player.index());
        }
        show(loaded->lesson);
        services.prompts.showError(loaded->warning);
    });
    return {};
}

QString AuthoringSession::editLesson(const LessonEdit& change, int table) {
    return applyEdit(change, [&](const Lesson& lesson) { showEditedLesson(lesson, table); });
}

QString AuthoringSession::editText(const LessonEdit& change) {
    return applyEdit(change, [this](const Lesson& lesson) {
        if (*lesson.linkedFiles != *getLinkedFiles()) {
            showEditedLesson(lesson, none);
            return;
        }
        const int index = player.index();
        player.rehearse(lesson);
        player.begin(index);
    });
}

void AuthoringSession::showEditedLesson(const Lesson& lesson, int table) {
    const Step previous = player.step();
    const Scenario withSliders = getDocument().scenario();
    const auto phases =
        lesson.beatsOf(std::min(table == none ? previous.table : table, lesson.tableCount() - 1));
    const auto samePhase = std::ranges::find_if(phases, [&](const Step& step) {
        return table == none && previous.prediction && step.isAt(previous.prediction->beat);
    });
    const Step& shown = samePhase == phases.end() ? phases.front() : *samePhase;
    player.rehearse(lesson);
    showStep(static_cast<int>(&shown - lesson.steps.data()));
    if (table == none && sameStructure(withSliders, *shown.scenario)) {
        moveSliders(settingsBetween(previous.present(), withSliders));
    }
}

void AuthoringSession::restoreVersion(int offset) {
    const int stepIndex = text_.move(offset);
    if (const auto loaded = load(text_.getVersion().fullText())) {
        player.rehearse(loaded->lesson);
        showStep(stepIndex);
        services.prompts.showError(loaded->warning);
    } else {
        text_.move(-offset);
        services.prompts.showError(QString::fromUtf8(loaded.error().what()));
    }
}

void AuthoringSession::moveBySteps(int offset) {
    services.transactions.flushPendingInput();
    services.transactions.run([&] {
        if (const int index = player.index() + offset;
            isActive() && index >= 0 && index < player.count()) {
            showStep(index);
        }
    });
}

void AuthoringSession::close() {
    services.files.confirmDiscard([this] {
        const QString file = services.files.getPath();
        flowSession.adoptCurrentFlow();
        if (QFileInfo::exists(file)) {
            services.files.openUrl(QUrl::fromLocalFile(file));
        }
    });
}

QString AuthoringSession::getDocumentTitle() const {
    return QString::fromStdString(player.lesson().title).simplified();
}

void AuthoringSession::reload(const SourceFile& source) {
    if (const QString rejection = editLesson([&](const SourceFile&) { return source.text; });
        rejection.isEmpty()) {
        services.files.editTracker().markSaved(text_.getVersion());
    } else {
        services.prompts.showError(rejection);
    }
}

void AuthoringSession::handleSaved(const SourceFile& source) {
    name_ = source.name;
    addOwnLesson(source);
}

void AuthoringSession::deactivate() {
    ScriptedSession::deactivate();
    player.close();
    text_.reset(nullptr);
}

} // namespace kanbanflow
