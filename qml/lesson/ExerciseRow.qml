import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// A prediction's choices, or how a prediction or a challenge turned out.
RowLayout {
    spacing: Theme.gap / 2
    visible: Views.lesson.choices.length > 0 || Views.lesson.estimating || Views.lesson.outcome !== ""

    component Answer: FlatButton {
        id: answer

        required property int number
        readonly property int votes: Views.lesson.votes[number] ?? 0
        readonly property string choice: Views.lesson.choices[number] ?? ""

        Layout.fillWidth: true
        Layout.maximumWidth: implicitWidth
        Accessible.checked: votes > 0
        Accessible.name: choice
        Accessible.role: Accessible.RadioButton
        objectName: `answer ${number + 1}`
        available: !Views.lesson.locked || votes > 0
        fill: votes > 0 ? Theme.accent : "transparent"
        implicitWidth: Math.ceil(words.implicitWidth) + 2 * Theme.gap
        outlined: votes === 0
        visible: number < Views.lesson.choices.length
        onActivated: Workspace.lesson.predict(number)

        // A button's own label would take a choice for markup.
        PlainText {
            id: words

            anchors { fill: parent; leftMargin: Theme.gap - 1; rightMargin: Theme.gap - 1 }
            Accessible.ignored: true
            objectName: `${answer.objectName} text`
            opacity: answer.enabled ? 1 : 0.5
            color: answer.votes > 0 ? Theme.textOnAccent : Theme.text
            font { pixelSize: Math.round(19 * Theme.unit); weight: Font.DemiBold }
            text: `${"①②③④⑤⑥"[answer.number]}  ${answer.choice}${Workspace.presenting && answer.votes > 0 ? `  ×${answer.votes}` : ""}`
        }

        Shortcut {
            enabled: answer.visible
            sequence: `${answer.number + 1}`
            onActivated: answer.press()
        }
    }

    Answer { number: 0 }
    Answer { number: 1 }
    Answer { number: 2 }
    Answer { number: 3 }
    Answer { number: 4 }
    Answer { number: 5 }

    PlainText {
        font.pixelSize: Math.round(19 * Theme.unit)
        text: qsTr("Your estimate:")
        visible: Views.lesson.estimating
    }

    ValueField {
        Layout.fillHeight: true
        Layout.preferredWidth: Math.round(110 * Theme.unit)
        Accessible.name: qsTr("Your estimate")
        objectName: "estimate"
        enabled: !Views.lesson.locked
        font.pixelSize: Math.round(19 * Theme.unit)
        hasFrame: true
        value: ""
        visible: Views.lesson.estimating
        onEntered: typed => invalid = Workspace.lesson.submitEstimate(typed) !== ""
        onTextEdited: invalid = false
        keepsBadText: true
    }

    PlainText {
        font.pixelSize: Math.round(19 * Theme.unit)
        text: Views.lesson.unit
        visible: Views.lesson.estimating
    }

    KeyShortcut {
        command: Views.lesson.choices.length > 0 || Views.lesson.estimating ? "clear votes" : ""
        onActivated: Workspace.lesson.clearPredictions()
    }

    Rectangle {
        Layout.fillHeight: true
        Layout.fillWidth: true
        color: Views.lesson.outcome === "" ? "transparent" : [Theme.accentTint, Theme.goodTint, Theme.warningTint][Views.lesson.mood]
        radius: Theme.radius

        MarkdownItem {
            anchors { fill: parent; leftMargin: Theme.gap; rightMargin: Theme.gap }
            Accessible.name: plainText
            Accessible.role: Accessible.StatusBar
            objectName: "outcome"
            centred: true
            color: Theme.text
            pixelSize: Math.round(19 * Theme.unit)
            text: Views.lesson.outcome
        }
    }

    FlatButton {
        objectName: "solution"
        command: visible ? "solution" : ""
        text: qsTr("Solution")
        tip: qsTr("Set the sliders to a solution")
        visible: Views.lesson.challenging && !Views.lesson.homework
        onActivated: Workspace.lesson.showSolution()
    }
}
