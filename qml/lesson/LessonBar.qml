import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// The step's title and text, and the way through the lesson.
ColumnLayout {
    id: root

    signal notesRequested

    spacing: Theme.gap / 3

    RowLayout {
        Layout.fillHeight: false
        spacing: Theme.gap / 2

        PlainText {
            Layout.fillWidth: true
            objectName: "step title"
            color: Views.lesson.slide ? Theme.accent : Theme.text
            font { pixelSize: Workspace.session.scripted ? Math.round((Views.lesson.slide ? 36 : 25) * Theme.unit) : Theme.font; bold: true }
            text: Workspace.session.scripted ? Views.lesson.title : qsTr("You have left \"%1\".").arg(Views.lesson.lessonTitle)
            visible: !Views.writing
        }

        ValueField {
            Layout.fillWidth: true
            Layout.preferredHeight: Theme.controlHeight
            Accessible.name: qsTr("The step's title")
            objectName: "slide title"
            font.pixelSize: Theme.largeFont
            hasFrame: true
            horizontalAlignment: TextInput.AlignLeft
            implicitWidth: 0
            maximumLength: 200
            value: Views.lesson.title
            visible: Views.writing
            onEntered: typed => Views.writer.setText(LessonWriter.StepTitle, typed)
            onStaged: typed => Views.writer.stageText(LessonWriter.StepTitle, typed)
        }

        PlainText {
            color: Theme.warning
            font.bold: true
            text: qsTr("Paused")
            visible: Workspace.presenting && Workspace.playback.paused && !Views.lesson.slide
        }

        Badge {
            objectName: "speed badge"
            text: qsTr("%1× speed").arg(Math.round(10 * Workspace.playback.speed) / 10)
            visible: Workspace.session.scripted && Workspace.playback.speed !== 1 && !Workspace.playback.paused
        }

        PlainText {
            Layout.maximumWidth: 380 * Theme.unit
            color: Theme.mutedText
            text: `${Views.lesson.lessonTitle} ·`
            visible: Workspace.presenting && Workspace.session.scripted && Views.lesson.index === 0 && !Views.lesson.slide
        }

        FlatButton {
            objectName: "previous step"
            available: Views.lesson.hasPrevious
            iconName: "previous"
            command: Views.lesson.open ? "previous step" : ""
            tip: qsTr("Previous step")
            visible: !Workspace.presenting
            onActivated: Workspace.lesson.moveBySteps(-1)
        }

        PlainText {
            objectName: "step number"
            color: Theme.mutedText
            text: qsTr("%1 of %2").arg(Views.lesson.index + 1).arg(Views.lesson.count)
        }

        FlatButton {
            objectName: "next step"
            available: Views.lesson.hasNext
            fill: Theme.accent
            ink: Theme.textOnAccent
            command: !Views.lesson.open ? "" : Workspace.presenting && Workspace.session.scripted ? "advance show" : "next step"
            text: Views.lesson.nextLabel
            tip: qsTr("Next step")
            visible: !Workspace.presenting
            onActivated: Workspace.lesson.moveBySteps(1)
        }

        FlatButton {
            objectName: "script"
            command: Views.lesson.open ? "script" : ""
            text: Workspace.session.scripted ? qsTr("Play freely") : qsTr("Back to the step")
            tip: Workspace.session.scripted ? qsTr("Leave the script, and get every control") : qsTr("Restore the step")
            visible: !Views.writing && (!Workspace.presenting || !Workspace.session.scripted)
            onActivated: Workspace.session.scripted ? Workspace.lesson.leaveScript() : Workspace.lesson.moveBySteps(0)
        }

        FlatButton {
            objectName: "notes"
            command: Views.lesson.open && !Views.lesson.homework ? "notes" : ""
            text: qsTr("Notes")
            tip: qsTr("Speaker notes, in a window of their own")
            visible: !Workspace.presenting && !Views.lesson.homework && !Views.writing
            onActivated: root.notesRequested()
        }

        FlatButton {
            objectName: "hand in"
            text: qsTr("Hand in…")
            tip: qsTr("Save your answers as a file for your teacher")
            visible: !Workspace.presenting && Views.lesson.homework
            onActivated: Views.lesson.handInRequested()
        }

        FlatButton {
            objectName: "present"
            text: qsTr("Present")
            tip: qsTr("Full screen, for a projector and a clicker (F5)")
            visible: !Workspace.presenting
            onActivated: Workspace.presenting = true
        }

        FlatButton {
            objectName: "close lesson"
            iconName: "close"
            tip: Workspace.authoring.active ? qsTr("Stop writing") : qsTr("Close the lesson")
            visible: !Workspace.presenting
            onActivated: Workspace.lesson.close()
        }
    }

    KeyShortcut {
        enabled: Views.lesson.open
        command: "replay step"
        onActivated: Workspace.lesson.moveBySteps(0)
    }

    // The two share one height, so that the stage keeps its size from step to step.
    ColumnLayout {
        Layout.fillHeight: Views.lesson.slide
        Layout.preferredHeight: Math.round((root.width < 1000 * Theme.unit ? 112 : 96) * Theme.unit)
        spacing: Theme.gap / 4
        visible: Workspace.session.scripted

        MarkdownItem {
            Layout.fillHeight: true
            Layout.fillWidth: true
            Accessible.name: plainText
            Accessible.role: Accessible.StaticText
            Layout.leftMargin: Views.lesson.slide ? 0.05 * root.Window.width : 0
            Layout.rightMargin: Layout.leftMargin
            objectName: "step text"
            centred: Views.lesson.slide
            color: Theme.text
            pixelSize: Math.round((Views.lesson.slide ? 31 : 21) * Theme.unit)
            text: Views.lesson.text

            SlideEditor {
                anchors { fill: parent; leftMargin: -Theme.gap / 3 }
                pixelSize: Math.round((Views.lesson.slide ? 24 : 17) * Theme.unit)
                visible: Views.writing
            }
        }

        ExerciseRow {
            Layout.fillHeight: false
            Layout.preferredHeight: Theme.controlHeight
        }
    }
}
