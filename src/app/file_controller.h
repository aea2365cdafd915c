#pragma once

#include "app/file_chooser.h"
#include "app/file_tracker.h"
#include "app/prompts.h"
#include "app/recovery.h"
#include "app/save_target.h"
#include "lesson/loaded_file.h"

#include <QUrl>

namespace kanbanflow {

/// Opens, saves and reloads files, and keeps a crash copy. It asks before anything would be lost.
class FileController : public QObject {
    Q_OBJECT
    Q_PROPERTY(bool unsaved READ hasUnsavedEdits NOTIFY unsavedChanged)
    Q_PROPERTY(QStringList recent READ getRecentFiles NOTIFY recentChanged)

public:
    using Callback = std::function<void()>;
    /// Takes the text of the save target, and returns a changed one. Throws InputError.
    using TextEdit = std::function<std::string(const std::string& text)>;

    /// `isLessonOpen` says whether the lesson with that file name is open, in any session.
    FileController(Transactions& transactions, Prompts& prompts, const FileChooser& fileChooser,
                   std::function<bool(const std::string&)> isLessonOpen);

    void setTarget(SaveTarget& target) { target_ = &target; }
    /// Only within a transaction.
    FileTracker& editTracker() { return tracker_; }

    /// If `read` throws or its file does not load, an error is shown and the open flow runs on.
    /// `afterLessonOpened` is called if the file is a lesson.
    void open(const std::function<SourceFile()>& read, const Callback& afterLessonOpened = {});
    Q_INVOKABLE void openUrl(const QUrl& file);
    Q_INVOKABLE void openRecent(int index);
    Q_INVOKABLE void chooseFile();
    Q_INVOKABLE void createNew();
    Q_INVOKABLE void save() { saveAndContinue({}); }
    Q_INVOKABLE void saveAs() { saveAsAndContinue({}); }
    /// Runs an action that replaces the document, after asking about unsaved edits.
    void confirmDiscard(const Callback& action);
    /// If it returns false it has asked the user, and `closeGranted` may follow.
    Q_INVOKABLE bool requestClose(bool isExporting);
    /// Loads what another program has saved. The file watcher calls it.
    void checkForExternalChanges();

    /// Adds input that is still being typed to the crash copy. `edit` is called later, so it must
    /// own what it uses.
    void setPendingEdit(TextEdit edit);
    Q_INVOKABLE void clearPendingEdit() { setPendingEdit({}); }
    /// Asks about the crash copy of an earlier run, if there is one.
    void offerRecovery();

    /// Empty for a document that has no file yet.
    const QString& getPath() const { return tracker_.path(); }
    bool hasUnsavedEdits() const { return tracker_.hasUnsaved(getVersion()); }
    QStringList getRecentFiles() const { return tracker_.recent(); }

    void publishChanges();

signals:
    void unsavedChanged();
    void recentChanged();
    void closeGranted();
    /// A table was opened, which needs a preview first.
    void tableChosen(const QString& file);

    // Within a transaction, once the old document may be replaced.
    void fileLoaded(const kanbanflow::LoadedFile& file);
    /// Text that is to be edited, and that may have errors.
    void draftLoaded(const kanbanflow::SourceFile& source);

private:
    const Version& getVersion() const { return target_->getTextDocument().getVersion(); }
    void saveAndContinue(const Callback& next);
    void saveAsAndContinue(const Callback& next);
    void writeIfValid(const QString& file, const Callback& next);
    void write(const QString& file, const Callback& next);
    void reload();
    void updateCrashCopy();
    void restore(const UnsavedEdits& edits);

    Transactions& transactions_;
    Prompts& prompts_;
    const FileChooser& fileChooser_;
    std::function<bool(const std::string&)> isLessonOpen_;
    SaveTarget* target_ = nullptr;
    FileTracker tracker_{[this] { checkForExternalChanges(); }};
    Recovery recovery_;
    TextEdit pendingEdit_;
    QTimer crashCopyTimer_;
    bool isCloseGranted_ = false;
    ChangeDetector<const TextDocument*, std::int64_t, bool> publishedVersion_;
    ChangeDetector<bool> publishedUnsaved_;
    ChangeDetector<QStringList> publishedRecent_;
};

} // namespace kanbanflow
