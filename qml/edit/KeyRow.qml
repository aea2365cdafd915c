import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A key's name, and a field or a choice for its value.
Column {
    id: root

    required property KeyField modelData
    property real labelWidth: Math.round(120 * Theme.unit)
    property string problem

    signal finished

    function begin(): void {
        field.forceActiveFocus(Qt.TabFocusReason);
        field.selectAll();
    }

    Item {
        width: parent.width
        height: Math.round(30 * Theme.unit)

        PlainText {
            width: root.labelWidth
            height: parent.height
            color: root.modelData.idle ? Theme.mutedText : Theme.text
            font { italic: root.modelData.idle; pixelSize: Theme.font - 1 }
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

            anchors { left: parent.left; right: parent.right; verticalCenter: parent.verticalCenter; leftMargin: root.labelWidth }
            Accessible.description: root.modelData.tip
            Accessible.name: root.modelData.key
            objectName: `key ${root.modelData.key}`
            font.bold: false
            horizontalAlignment: TextInput.AlignLeft
            invalid: root.problem !== ""
            keepsBadText: true
            maximumLength: 1 << 24
            value: root.modelData.value
            visible: root.modelData.choices.length === 0
            onDone: root.finished()
            onCancelled: {
                root.problem = "";
                root.finished();
            }
            onTextEdited: root.problem = ""
            onEntered: typed => root.problem = root.modelData.enter(typed)
            onStaged: typed => root.modelData.stage(typed)

            // A field's own placeholder would take a link's name for markup.
            PlainText {
                anchors { fill: parent; leftMargin: field.leftPadding; rightMargin: field.rightPadding }
                Accessible.ignored: true
                color: Theme.mutedText
                text: root.modelData.placeholder
                visible: field.length === 0 && field.preeditText === ""
            }
        }

        Choice {
            anchors.fill: field
            Accessible.description: root.modelData.tip
            Accessible.name: root.modelData.key
            objectName: `key ${root.modelData.key}`
            currentIndex: root.modelData.chosen
            displayText: root.modelData.value || root.modelData.placeholder
            model: root.modelData.choices
            popup { width: root.width; x: -root.labelWidth }
            visible: !field.visible
            onActivated: index => {
                root.problem = root.modelData.choose(index);
                currentIndex = Qt.binding(() => root.modelData.chosen);
            }
        }
    }

    PlainText {
        width: parent.width
        objectName: `key ${root.modelData.key} problem`
        color: Theme.danger
        font.pixelSize: Theme.smallFont
        text: root.problem
        visible: root.problem !== ""
        wrapMode: Text.Wrap
    }

    Connections {
        function onChanged(): void {
            root.problem = "";
        }

        target: root.modelData
    }
}
