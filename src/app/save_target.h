#pragma once

#include "document/text_document.h"
#include "scenario/reader.h"

#include <QString>

namespace kanbanflow {

/// What Save, reload and crash recovery apply to: the flow, or the lesson that is being written.
class SaveTarget {
public:
    SaveTarget() = default;
    SaveTarget(const SaveTarget&) = delete;
    SaveTarget& operator=(const SaveTarget&) = delete;
    virtual ~SaveTarget() = default;

    virtual const TextDocument& getTextDocument() const = 0;
    virtual QString getDocumentTitle() const = 0;
    virtual bool isLessonText() const { return false; }
    /// What the text needs in order to load, if the files that it names have changed. May be null.
    virtual std::shared_ptr<const LinkedFiles> getLinkedFiles() const { return nullptr; }
    /// Replaces the text with `source`, which another program has saved and which loads.
    virtual void reload(const SourceFile& source) = 0;
    virtual void handleSaved(const SourceFile& /*source*/) {}
};

} // namespace kanbanflow
