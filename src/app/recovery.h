#pragma once

#include "scenario/reader.h"

#include <QLockFile>
#include <QString>

namespace kanbanflow {

struct UnsavedEdits {
    SourceFile source;
    /// What the file held when they were made.
    std::string basis;
    /// The text with the input that was still being typed, which may be invalid; or empty.
    std::string pendingText;
};

/// Keeps unsaved edits on disk while the program runs, for the next start if it crashes.
class Recovery {
public:
    Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    ~Recovery() { forget(); }

    /// Throws std::runtime_error.
    void keep(const UnsavedEdits& edits);
    void forget();

    /// The edits of a program that is no longer running. They stay on disk until `dropOrphan`.
    std::optional<UnsavedEdits> findOrphan();
    void dropOrphan();

private:
    QString file_;
    QLockFile lock_;
    QString orphan_;
    std::unique_ptr<QLockFile> orphanLock_;
};

} // namespace kanbanflow
