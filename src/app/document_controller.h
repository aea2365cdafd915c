#pragma once

#include "app/change_detector.h"
#include "document/document.h"

#include <QObject>

namespace kanbanflow {

/// Owns the document of the flow on the stage, which outlives a change of session.
class DocumentController : public QObject {
    Q_OBJECT
    Q_PROPERTY(QString title READ getTitle NOTIFY changed)

public:
    const Document& getDocument() const { return document_; }
    QString getTitle() const { return QString::fromStdString(document_.title()).simplified(); }
    /// Rises each time that another flow is opened.
    std::int64_t getGeneration() const { return generation_; }

    // Only within a transaction.
    Document& editDocument() { return document_; }
    void markReplaced() { ++generation_; }

    void publishChanges() {
        if (publishedGeneration_.update(generation_)) {
            emit replaced();
        }
        if (publishedVersion_.update(document_.version().number)) {
            emit changed();
        }
    }

signals:
    /// There is another flow, with an undo history of its own.
    void replaced();
    void changed();

private:
    Document document_;
    std::int64_t generation_ = 0;
    ChangeDetector<std::int64_t> publishedGeneration_;
    ChangeDetector<std::int64_t> publishedVersion_;
};

} // namespace kanbanflow
