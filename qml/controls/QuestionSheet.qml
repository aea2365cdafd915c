import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Sheet {
    component Answer: FlatButton {
        required property int number

        objectName: `answer ${text}`
        fill: number === 0 ? Theme.accent : "transparent"
        ink: number === 0 ? Theme.textOnAccent : Theme.text
        text: Workspace.prompts.answers[number] ?? ""
        visible: text !== ""
        onActivated: Workspace.prompts.answer(number)
    }

    closePolicy: Popup.NoAutoClose
    visible: Workspace.prompts.question !== ""
    z: 1
    onOpened: first.forceActiveFocus(Qt.TabFocusReason)

    Column {
        spacing: Theme.margin
        Keys.onEscapePressed: Workspace.prompts.answer(-1)

        PlainText {
            width: Math.round(440 * Theme.unit)
            Accessible.role: Accessible.AlertMessage
            objectName: "question"
            font.pixelSize: Math.round(17 * Theme.unit)
            text: Workspace.prompts.question
            wrapMode: Text.Wrap
        }

        Row {
            anchors.right: parent.right
            spacing: Theme.gap / 1.5

            Answer { id: first; number: 0 }
            Answer { number: 1 }
            Answer { number: 2 }
        }
    }
}
