import QtQuick
import QtQuick.Layouts
import KanbanFlow

// Asks for the student's name, and saves the answers for the teacher to mark.
Sheet {
    id: root

    function save(): void {
        if (student.text.trim() !== "") {
            Views.lesson.saveAnswers(student.text);
            close();
        }
    }

    onAboutToShow: {
        student.value = Views.lesson.student();
        count.text = Views.lesson.answerCount();
    }
    onOpened: student.forceActiveFocus()

    Connections {
        function onHandInRequested(): void {
            root.open();
        }

        target: Views.lesson
    }

    ColumnLayout {
        spacing: Theme.gap

        PlainText {
            id: count

            objectName: "answer count"
            font { pixelSize: Theme.largeFont; bold: true }
        }

        PlainText {
            color: Theme.mutedText
            text: qsTr("Your name")
        }

        ValueField {
            id: student

            Layout.fillWidth: true
            Accessible.name: qsTr("Your name")
            objectName: "student"
            hasFrame: true
            horizontalAlignment: TextInput.AlignLeft
            maximumLength: 200
            value: ""
            onDone: root.save()
            onEntered: typed => value = typed
        }

        Row {
            Layout.alignment: Qt.AlignRight
            spacing: Theme.gap / 1.5

            FlatButton {
                objectName: "save answers"
                available: student.text.trim() !== ""
                fill: Theme.accent
                ink: Theme.textOnAccent
                text: qsTr("Save…")
                onActivated: root.save()
            }

            FlatButton {
                text: qsTr("Cancel")
                onActivated: root.close()
            }
        }
    }
}
