import QtQuick
import KanbanFlow
import KanbanFlow.Core

Column {
    id: root

    required property SliderModel modelData
    property string problem

    Item {
        width: parent.width
        height: field.height

        PlainText {
            anchors { left: parent.left; right: field.left; verticalCenter: parent.verticalCenter }
            color: Theme.mutedText
            text: root.modelData.label

            HoverHandler {
                id: hover
            }

            Tip {
                text: root.modelData.tip
                visible: hover.hovered
            }
        }

        ValueField {
            id: field

            anchors.right: parent.right
            Accessible.name: root.modelData.name
            objectName: `${root.modelData.name} value`
            invalid: root.problem !== ""
            value: root.modelData.text
            onCancelled: root.problem = ""
            onEntered: typed => root.problem = root.modelData.enter(typed)
            onValueChanged: root.problem = ""
        }
    }

    FlatSlider {
        width: parent.width
        Accessible.description: `${root.modelData.text}. ${root.modelData.tip}`
        Accessible.name: root.modelData.name
        objectName: root.modelData.name
        to: root.modelData.lastStop
        value: root.modelData.stop
        onMovedTo: stop => root.modelData.moveTo(stop)
        onPressedChanged: root.modelData.hold(pressed)
    }

    PlainText {
        width: parent.width
        objectName: `${root.modelData.name} problem`
        color: Theme.danger
        font.pixelSize: Theme.smallFont
        text: root.problem
        visible: root.problem !== ""
        wrapMode: Text.Wrap
    }
}
