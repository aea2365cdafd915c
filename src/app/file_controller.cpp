#include "app/file_controller.h"

#include "base/files.h"
#include "document/edits.h"

#include <QFileInfo>

namespace kanbanflow {
namespace {

QString getFileName(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).fileName();
}

} // namespace

FileController::FileController(Transactions& transactions, Prompts& prompts,
                               const FileChooser& fileChooser,
                               std::function<bool(const std::string&)> isLessonOpen)
    : transactions_(transactions), prompts_(prompts), fileChooser_(fileChooser),
      isLessonOpen_(std::move(isLessonOpen)) {
    constexpr int crashCopyDelayMs = 200;
    crashCopyTimer_.setSingleShot(true);
    crashCopyTimer_.setInterval(crashCopyDelayMs);
    crashCopyTimer_.callOnTimeout([this] { updateCrashCopy(); });
}

void FileController::confirmDiscard(const Callback& action) {
    transactions_.flushPendingInput();
    transactions_.run([&] {
        tracker_.checkThatItExists();
        if (!hasUnsavedEdits()) {
            action();
            return;
        }
        prompts_.ask(
            tracker_.isGone()
                ? tr("\"%1\" has been deleted or moved, so this may be its last copy. Save it?")
                      .arg(QFileInfo(getPath()).fileName())
                : tr("Save the changes to \"%1\"?").arg(target_->getDocumentTitle()),
            {{tr("Save"), [this, action] { saveAndContinue(action); }},
             {tr("Discard"), action},
             {tr("Cancel")}});
    });
}

void FileController::open(const std::function<SourceFile()>& read,
                          const Callback& afterLessonOpened) {
    SourceFile source;
    const auto loaded = attempt([&] { return LoadedFile(source = read()); });
    if (loaded) {
        confirmDiscard([this, file = *loaded, afterLessonOpened] {
            emit fileLoaded(file);
            if (file.lesson && afterLessonOpened) {
                afterLessonOpened();
            }
        });
        return;
    }
    const Callback openInEditor = [this, source] {
        confirmDiscard([this, source] { emit draftLoaded(source); });
    };
    const bool hasNodes = !readDraft(source.text).scenario.graph.nodes.empty();
    prompts_.showRepairableError(QString::fromUtf8(loaded.error().what()),
                                 hasNodes ? openInEditor : nullptr);
}

void FileController::openUrl(const QUrl& file) {
    if (!file.isLocalFile()) {
        prompts_.showError(
            tr("%1: only files on this computer can be opened").arg(file.toDisplayString()));
    } else if (isTableFile(file.toLocalFile().toStdString())) {
        emit tableChosen(file.toLocalFile());
    } else {
        open([&] { return sourceNamed(file.toLocalFile().toStdString()); });
    }
}

void FileController::openRecent(int index) {
    openUrl(QUrl::fromLocalFile(getRecentFiles().value(index)));
}

void FileController::chooseFile() {
    fileChooser_.chooseFileToOpen(
        *this, tr("Open a scenario, a lesson or a table"),
        {tr("Scenarios, lessons and tables (*.toml *.csv *.tsv *.txt *.jtl *.json *.jsonl)"),
         tr("All files (*)")},
        [this](const QString& file) { openUrl(QUrl::fromLocalFile(file)); });
}

void FileController::createNew() {
    confirmDiscard([this] { emit draftLoaded({.text = std::string(newScenarioText)}); });
}

bool FileController::requestClose(bool isExporting) {
    if (isCloseGranted_) {
        return true;
    }
    transactions_.flushPendingInput();
    tracker_.checkThatItExists();
    const auto close = [this] {
        confirmDiscard([this] {
            isCloseGranted_ = true;
            QMetaObject::invokeMethod(this, &FileController::closeGranted, Qt::QueuedConnection);
        });
    };
    if (isExporting) {
        prompts_.ask(tr("A video is still being exported. If you quit now, it is lost."),
                     {{tr("Keep exporting")}, {tr("Quit anyway"), close}});
    } else if (hasUnsavedEdits()) {
        close();
    } else {
        return true;
    }
    return false;
}

void FileController::saveAndContinue(const Callback& next) {
    transactions_.flushPendingInput();
    const auto overwrite = [this, next] { writeIfValid(getPath(), next); };
    if (getPath().isEmpty()) {
        saveAsAndContinue(next);
    } else if (!tracker_.hasForeignChanges()) {
        overwrite();
    } else {
        prompts_.ask(tr("\"%1\" has changes from another program that are not loaded here.")
                         .arg(QFileInfo(getPath()).fileName()),
                     {{tr("Save as…"), [this, next] { saveAsAndContinue(next); }},
                      {tr("Overwrite"), overwrite},
                      {tr("Cancel")}});
    }
}

void FileController::saveAsAndContinue(const Callback& next) {
    transactions_.flushPendingInput();
    const bool isLesson = target_->isLessonText();
    fileChooser_.chooseFileToSave(*this, isLesson ? tr("Save the lesson") : tr("Save the flow"),
                                  {isLesson ? tr("Lessons (*.toml)") : tr("Scenarios (*.toml)")},
                                  [this, next](const QString& file) { writeIfValid(file, next); });
}

void FileController::writeIfValid(const QString& file, const Callback& next) {
    // With the new path, because a lesson finds the flows that it names from its own directory.
    const auto loaded =
        attempt([&] { return LoadedFile({file.toStdString(), getVersion().fullText()}); });
    if (loaded) {
        write(file, next);
        return;
    }
    const Diagnostic& error = loaded.error().diagnostics().front();
    prompts_.ask(
        tr("\"%1\" will not run until this error is fixed: %2: %3")
            .arg(QFileInfo(file).fileName(), getFileName(error.place.text()),
                 QString::fromStdString(error.message)),
        {{tr("Keep editing")}, {tr("Save anyway"), [this, file, next] { write(file, next); }}});
}

void FileController::write(const QString& file, const Callback& next) {
    transactions_.run([&] {
        try {
            tracker_.write(file, getVersion());
            target_->handleSaved({file.toStdString(), getVersion().fullText()});
        } catch (const std::runtime_error& error) {
            prompts_.showError(QString::fromUtf8(error.what()));
            return;
        }
        prompts_.showError({});
        if (next) {
            next();
        }
    });
}

void FileController::checkForExternalChanges() {
    const auto hasValidChange = attempt([&] {
        // A lesson's step may have replaced the file's flow, or the lesson may have been closed.
        const bool hasChanged =
            (tracker_.watchesOwnFile() || isLessonOpen_(tracker_.watched().name)) &&
            tracker_.readNews();
        if (hasChanged) {
            std::ignore = LoadedFile(tracker_.watched());
        }
        return hasChanged;
    });
    if (hasValidChange.value_or(false)) {
        transactions_.flushPendingInput();
    }
    transactions_.run([&] {
        tracker_.checkThatItExists();
        if (!hasValidChange) {
            prompts_.showError(QString::fromUtf8(hasValidChange.error().what()));
        } else if (*hasValidChange && !hasUnsavedEdits()) {
            reload();
        } else if (*hasValidChange) {
            const auto keepEdits = [this] {
                tracker_.agreeTo(tracker_.watched().text);
                updateCrashCopy();
            };
            prompts_.ask(
                tr("\"%1\" has been changed by another program, and there are unsaved edits here.")
                    .arg(getFileName(tracker_.watched().name)),
                {{tr("Load it"), [this] { reload(); }},
                 {tr("Keep my edits"), keepEdits},
                 {tr("Decide later")}});
        }
    });
}

void FileController::reload() {
    const SourceFile source = tracker_.watched();
    tracker_.agreeTo(source.text);
    prompts_.showError({});
    target_->reload(source);
}

void FileController::setPendingEdit(TextEdit edit) {
    pendingEdit_ = std::move(edit);
    // Not restarted, so that continuous typing cannot postpone the copy.
    if (!crashCopyTimer_.isActive()) {
        crashCopyTimer_.start();
    }
}

void FileController::updateCrashCopy() {
    try {
        if (isCloseGranted_ || !(hasUnsavedEdits() || pendingEdit_)) {
            recovery_.forget();
            return;
        }
        const SourceFile source{getPath().toStdString(), getVersion().fullText(), nullptr,
                                target_->getLinkedFiles()};
        recovery_.keep(
            {source, tracker_.agreedText(),
             pendingEdit_ ? attempt([&] { return pendingEdit_(source.text); }).value_or("") : ""});
    } catch (const std::runtime_error& error) {
        prompts_.showError(
            tr("Edits could not be kept against a crash. %1").arg(QString::fromUtf8(error.what())));
    }
}

void FileController::offerRecovery() {
    const std::optional<UnsavedEdits> edits = recovery_.findOrphan();
    if (!edits) {
        return;
    }
    const QString name = edits->source.name.empty() ? tr("a flow or a lesson")
                                                    : u'"' + getFileName(edits->source.name) + u'"';
    prompts_.ask(tr("KanbanFlow ended with unsaved edits of %1.").arg(name),
                 {{tr("Restore"), [this, edits = *edits] { restore(edits); }},
                  {tr("Discard"), [this] { recovery_.dropOrphan(); }},
                  {tr("Later")}});
}

void FileController::restore(const UnsavedEdits& edits) {
    const auto loads = [](const SourceFile& source) {
        return attempt([&] { return LoadedFile(source); }).has_value();
    };
    // A value that was half typed must not break a document that was valid.
    const SourceFile typed = edits.source.withText(edits.pendingText);
    emit draftLoaded(!typed.text.empty() && (loads(typed) || !loads(edits.source)) ? typed
                                                                                   : edits.source);
    tracker_.markSaved({});
    // If the file has changed since the crash, Save must ask, and nothing else has to.
    tracker_.agreeTo(edits.basis);
    std::ignore = attempt([&] { return tracker_.readNews(); });
    updateCrashCopy();
    recovery_.dropOrphan();
}

void FileController::publishChanges() {
    if (publishedVersion_.update(&target_->getTextDocument(), getVersion().number,
                                 hasUnsavedEdits())) {
        crashCopyTimer_.start();
    }
    if (publishedUnsaved_.update(hasUnsavedEdits())) {
        emit unsavedChanged();
    }
    if (publishedRecent_.update(tracker_.recent())) {
        emit recentChanged();
    }
}

} // namespace kanbanflow
