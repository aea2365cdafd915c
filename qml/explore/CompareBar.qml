import QtQuick
import KanbanFlow
import KanbanFlow.Core

Row {
    component Variant: Tab {
        required property int rival

        selected: Workspace.comparison.baseline === rival
        onActivated: Workspace.comparison.compareWith(rival)
    }

    spacing: 2 * Theme.line

    PlainText {
        height: Theme.controlHeight
        color: Theme.mutedText
        rightPadding: Theme.gap / 2
        text: qsTr("Beside it:")
    }

    Variant {
        rival: ComparisonController.Before
        objectName: "before"
        text: Workspace.comparison.followsFix ? qsTr("Before the fix") : qsTr("As it is now")
        tip: qsTr("Keeps that version of the flow running, while the sliders and fixes change this one")
    }

    Variant {
        rival: ComparisonController.Push
        text: qsTr("Push")
        tip: qsTr("The same flow with no limit on any link")
    }

    Variant {
        rival: ComparisonController.Queues
        text: qsTr("Blocking queues")
    }

    Variant {
        rival: ComparisonController.Kanban
        text: qsTr("Kanban")
    }

    Variant {
        rival: ComparisonController.File
        text: qsTr("A file…")
    }
}
