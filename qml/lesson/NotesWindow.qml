import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// For the teacher's own screen.
Window {
    id: root

    property date began: new Date()
    property date now: new Date()
    readonly property real unit: Math.min(width / 900, height / 620)

    function twoDigits(number: real): string {
        return String(Math.floor(number)).padStart(2, "0");
    }

    width: 900
    height: 620
    objectName: "notes window"
    color: Theme.surface
    title: qsTr("Speaker notes")
    transientParent: null

    Timer {
        interval: 1000
        repeat: true
        running: root.visible
        triggeredOnStart: true
        onTriggered: root.now = new Date()
    }

    // The clicker works whichever window has the focus.
    Item {
        focus: true
        Keys.onPressed: event => {
            if (event.key === Qt.Key_PageDown || event.key === Qt.Key_Space)
                Workspace.lesson.moveBySteps(1);
            else if (event.key === Qt.Key_PageUp)
                Workspace.lesson.moveBySteps(-1);
            else if (event.key === Qt.Key_B || event.key === Qt.Key_Period)
                Views.blank = !Views.blank && Workspace.presenting;
            else if (event.key === Qt.Key_Z)
                Workspace.playback.paused = !Workspace.playback.paused;
            else if (event.key === Qt.Key_0)
                Workspace.lesson.clearPredictions();
            else if (event.key === Qt.Key_N)
                root.close();
            else if (event.key >= Qt.Key_1 && event.key <= Qt.Key_6)
                Workspace.lesson.predict(event.key - Qt.Key_1);
        }
    }

    ColumnLayout {
        anchors { fill: parent; margins: 28 * root.unit }
        spacing: 10 * root.unit

        RowLayout {
            Layout.fillHeight: false
            spacing: 24 * root.unit

            PlainText {
                Layout.fillWidth: true
                color: Theme.mutedText
                font.pixelSize: 18 * root.unit
                text: qsTr("%1 · step %2 of %3").arg(Views.lesson.lessonTitle).arg(Views.lesson.index + 1).arg(Views.lesson.count)
            }

            PlainText {
                readonly property real seconds: Math.max(0, (root.now.getTime() - root.began.getTime()) / 1000)

                objectName: "elapsed"
                font { pixelSize: 34 * root.unit; bold: true }
                text: `${root.twoDigits(seconds / 60)}:${root.twoDigits(seconds % 60)}`
            }

            PlainText {
                color: Theme.mutedText
                font.pixelSize: 22 * root.unit
                text: root.now.toLocaleTimeString(Qt.locale(), "HH:mm")
            }
        }

        PlainText {
            Layout.fillWidth: true
            font { pixelSize: 32 * root.unit; bold: true }
            text: Views.lesson.title
        }

        MarkdownItem {
            Layout.fillHeight: true
            Layout.fillWidth: true
            Accessible.name: plainText
            objectName: "notes text"
            color: Theme.text
            pixelSize: 27 * root.unit
            text: Views.lesson.notes || Views.lesson.text
        }

        PlainText {
            Layout.fillWidth: true
            color: Theme.good
            font { pixelSize: 22 * root.unit; bold: true }
            text: Views.lesson.crib
        }

        PlainText {
            Layout.fillWidth: true
            objectName: "next title"
            color: Theme.accent
            font { pixelSize: 22 * root.unit; bold: true }
            text: qsTr("Next: %1").arg(Views.lesson.nextTitle)
        }

        MarkdownItem {
            Layout.fillWidth: true
            Layout.preferredHeight: 110 * root.unit
            color: Theme.mutedText
            pixelSize: 19 * root.unit
            text: Views.lesson.nextText
        }
    }

    Repainter {}
}
