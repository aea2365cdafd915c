import QtQuick
import KanbanFlow

// What keeps the flow from running, and the ways to mend it.
Card {
    readonly property bool isEmptyStage: Views.editor.nodeNames.length === 0

    component Repair: FlatButton {
        id: repair

        required property int number

        width: Math.min(label.implicitWidth + 2 * Theme.gap, 420 * Theme.unit)
        Accessible.name: label.text
        objectName: `repair ${number + 1}`
        fill: number === 0 ? Theme.accent : Theme.surface
        command: visible && number === 0 ? "repair" : ""
        outlined: number > 0
        tip: label.text
        visible: number < Views.editor.repairs.length
        onActivated: Views.editor.repair(number)

        // A button's own label would take a name for markup.
        PlainText {
            id: label

            anchors { fill: parent; leftMargin: Theme.gap - 1; rightMargin: Theme.gap - 1 }
            color: repair.number === 0 ? Theme.textOnAccent : Theme.text
            font.weight: Font.DemiBold
            text: Views.editor.repairs[repair.number] ?? ""
        }
    }

    border.color: isEmptyStage ? Theme.outline : Theme.danger
    color: isEmptyStage ? Theme.surface : Theme.dangerTint
    implicitHeight: content.height + 2 * Theme.gap

    Column {
        id: content

        anchors.centerIn: parent
        width: parent.width - 2 * Theme.margin
        spacing: Theme.gap * 0.7

        PlainText {
            width: parent.width
            Accessible.role: Accessible.AlertMessage
            objectName: "problem"
            font.pixelSize: Math.round(16 * Theme.unit)
            maximumLineCount: 4
            text: Views.editor.problem
            wrapMode: Text.Wrap
        }

        Flow {
            width: parent.width
            spacing: Theme.gap / 2

            Repair { number: 0 }
            Repair { number: 1 }
            Repair { number: 2 }
            Repair { number: 3 }
        }
    }
}
