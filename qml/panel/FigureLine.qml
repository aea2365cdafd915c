import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A figure and, in a comparison, that of the other flow before it.
Item {
    id: root

    required property FigureRow modelData
    readonly property real columnWidth: 0.31 * width

    component Value: PlainText {
        height: Math.round((Workspace.comparison.active ? 27 : 32) * Theme.unit)
        font { pixelSize: Math.round((Workspace.comparison.active ? 17 : 24) * Theme.unit); bold: true }
        fontSizeMode: Text.HorizontalFit
        horizontalAlignment: Text.AlignRight
        minimumPixelSize: Theme.smallFont
    }

    // The note has its room all the time, so that nothing jumps when it comes.
    implicitHeight: value.height + (modelData.settles ? Theme.smallFont + 2 : 2 * Theme.line)
    Accessible.description: modelData.tip
    Accessible.name: `${modelData.label} ${modelData.value} ${modelData.note}`
    Accessible.role: Accessible.StaticText
    visible: modelData.value !== "" || modelData.rivalValue !== ""

    PlainText {
        id: label

        height: value.height
        color: Theme.mutedText
        text: root.modelData.label
    }

    Value {
        anchors.right: value.left
        width: root.columnWidth
        objectName: `${root.modelData.label} of rival`
        color: Theme.series[1]
        text: root.modelData.rivalValue || "0"
        visible: Workspace.comparison.active
    }

    Value {
        id: value

        anchors.right: parent.right
        width: Workspace.comparison.active ? root.columnWidth : parent.width - label.width - Theme.gap / 3
        objectName: root.modelData.label
        color: Workspace.comparison.active ? Theme.series[0] : Theme.text
        text: root.modelData.value || "0"
    }

    PlainText {
        anchors { right: parent.right; top: value.bottom; topMargin: -3 * Theme.line }
        objectName: `${root.modelData.label} note`
        color: Theme.accent
        font.pixelSize: Theme.smallFont
        text: root.modelData.note
    }

    Rectangle {
        anchors.bottom: parent.bottom
        width: parent.width
        height: 4 * Theme.line
        color: Theme.outline
        radius: height / 2
        visible: root.modelData.gauge >= 0 && !Workspace.comparison.active

        Rectangle {
            width: parent.width * Math.max(0, root.modelData.gauge)
            height: parent.height
            color: Theme.accent
            radius: height / 2
        }
    }

    HoverHandler {
        id: hover
    }

    Tip {
        text: root.modelData.tip
        visible: hover.hovered
    }
}
