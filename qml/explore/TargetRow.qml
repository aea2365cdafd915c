import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A figure, and the value that it is to reach.
Row {
    id: root

    required property string lead
    required property TargetView view
    property int start: 0
    readonly property int figure: choice.currentIndex
    property string value

    signal done

    spacing: Theme.gap / 2

    PlainText {
        width: Math.round(56 * Theme.unit)
        height: choice.height
        text: root.lead
    }

    Choice {
        id: choice

        width: Math.round(370 * Theme.unit)
        Accessible.name: qsTr("The figure")
        objectName: `${root.objectName} figure`
        model: root.view.figures
        onModelChanged: currentIndex = root.start
    }

    ValueField {
        id: field

        width: Math.round(110 * Theme.unit)
        height: choice.height
        Accessible.name: qsTr("Its value")
        objectName: `${root.objectName} value`
        value: root.value
        onDone: root.done()
        onEntered: typed => root.value = typed

        PlainText {
            anchors { fill: parent; rightMargin: field.rightPadding }
            Accessible.ignored: true
            color: Theme.mutedText
            horizontalAlignment: Text.AlignRight
            text: qsTr("e.g. %1").arg(root.view.examples[root.figure] || "")
            visible: field.length === 0
        }
    }
}
