import QtQuick
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    signal finished

    color: Theme.surface

    Inspector {
        id: inspector

        active: root.visible
        editor: Views.editor
    }

    Connections {
        function onRenameRequested(): void {
            page.beginFirst();
        }

        target: Views.editor
    }

    PlainText {
        id: heading

        x: Theme.margin
        width: parent.width - 2 * x
        height: Theme.controlHeight + Theme.gap / 2
        objectName: "selection"
        elide: Text.ElideMiddle
        font.bold: true
        text: Views.editor.selectionName
    }

    KeyPage {
        id: page

        anchors { left: parent.left; right: parent.right; top: heading.bottom; bottom: plot.visible ? plot.top : parent.bottom }
        fields: inspector.fields
        moreFields: inspector.poolFields
        onFinished: root.finished()
    }

    PlotCard {
        id: plot

        anchors { left: parent.left; right: parent.right; bottom: parent.bottom; margins: Theme.gap / 2 }
        height: Math.round(140 * Theme.unit)
        source: inspector.workTime
        visible: Views.editor.nodeCount > 0
    }

    Rectangle {
        width: Theme.line
        height: parent.height
        color: Theme.outline
    }
}
