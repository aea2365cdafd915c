#pragma once

#include "document/text_document.h"
#include "scenario/reader.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace kanbanflow {

/// Knows where the open flow is saved, and whether it or the file has changed since.
class FileTracker {
public:
    /// `onDiskChange` is called once another program seems to have finished writing.
    explicit FileTracker(std::function<void()> onDiskChange);

    /// Where Save writes; empty for what is built in, imported, new or a lesson's.
    const QString& path() const { return path_; }
    /// There is another flow, which is saved as it is.
    void adopt(const SourceFile& source, const Version& version);
    void markSaved(const Version& version) { saved_ = version; }
    /// Playing with the sliders of an example is no edit. A flow whose file is gone is unsaved.
    bool hasUnsaved(const Version& version) const;
    bool isGone() const { return isGone_; }
    /// Throws std::runtime_error.
    void write(const QString& file, const Version& version);

    /// The source is what is on disk now. It may be a lesson's, and not the flow's.
    void watch(const SourceFile& source);
    const SourceFile& watched() const { return watched_; }
    bool watchesOwnFile() const;
    void checkThatItExists();
    /// Reads the watched file, and returns whether its text is new. Throws InputError.
    bool readNews();
    /// The text on disk that Save may replace unasked.
    const std::string& agreedText() const { return agreed_; }
    void agreeTo(std::string text) { agreed_ = std::move(text); }
    bool hasForeignChanges() const;
    const QStringList& recent() const { return recent_; }

private:
    QString path_;
    Version saved_;
    SourceFile watched_;
    std::string agreed_;
    bool isGone_ = false;
    QStringList recent_;
    QFileSystemWatcher watcher_;
    QTimer diskSettled_;
};

} // namespace kanbanflow
