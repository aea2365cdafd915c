#pragma once

#include "app/glossary.h"
#include "engine/text.h"
#include "scenario/examples.h"
#include "stage/legend.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// The words of the legend and the glossary, and the ways into the tour and the course.
class HelpView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QStringList legend READ legend CONSTANT)
    Q_PROPERTY(QStringList words READ words CONSTANT)
    Q_PROPERTY(QStringList meanings READ meanings CONSTANT)

public:
    using WorkspaceView::WorkspaceView;

    static QStringList legend() { return said(kanbanflow::legend(), &LegendEntry::meaning); }
    static QStringList words() { return said(glossary(), &Term::word); }
    static QStringList meanings() { return said(glossary(), &Term::meaning); }

    Q_INVOKABLE void openFirstExample() {
        workspace().getFiles()->open([] { return builtInExamples().front().source(); });
    }
    Q_INVOKABLE void openCourse() {
        workspace().getFiles()->open([] { return builtInLessons().front().source(); });
    }

private:
    template <class Entry>
    static QStringList said(std::span<const Entry> entries, const char* Entry::* member) {
        return mapped<QStringList>(entries, [&](const Entry& entry) {
            return QString::fromStdString(say(entry.*member));
        });
    }

    void attach(Workspace& /*workspace*/) override {}
};

} // namespace kanbanflow
