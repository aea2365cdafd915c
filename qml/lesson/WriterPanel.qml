import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// The steps of the lesson that is being written, the fields of one, and all of its flow's sliders.
Rectangle {
    id: root

    property bool showsSliders: false

    color: Theme.surface

    ColumnLayout {
        anchors { fill: parent; topMargin: Theme.gap / 2 }
        spacing: Theme.gap / 2

        ValueField {
            Layout.fillWidth: true
            Layout.leftMargin: Theme.gap
            Layout.rightMargin: Theme.gap
            Accessible.name: qsTr("The lesson's title")
            objectName: "lesson title"
            hasFrame: true
            horizontalAlignment: TextInput.AlignLeft
            maximumLength: 200
            value: Views.lesson.lessonTitle
            onEntered: typed => Views.writer.setText(LessonWriter.LessonTitle, typed)
            onStaged: typed => Views.writer.stageText(LessonWriter.LessonTitle, typed)
        }

        ListView {
            id: list

            Layout.fillWidth: true
            Layout.leftMargin: Theme.gap
            Layout.preferredHeight: Math.round(0.22 * root.height)
            Layout.rightMargin: Theme.gap
            Accessible.name: qsTr("Steps")
            boundsBehavior: Flickable.StopAtBounds
            clip: true
            model: Views.writer.steps
            onModelChanged: positionViewAtIndex(Views.writer.current, ListView.Contain)

            ScrollBar.vertical: Scroller {}
            delegate: Rectangle {
                id: line

                required property int index
                required property string modelData

                width: ListView.view ? ListView.view.width : 0
                height: Math.round(26 * Theme.unit)
                objectName: `step ${index + 1}`
                color: index === Views.writer.current ? Theme.accentTint : "transparent"
                radius: Theme.radius * 0.6

                PlainText {
                    anchors { fill: parent; leftMargin: Theme.gap / 2; rightMargin: Theme.gap }
                    Accessible.role: Accessible.ListItem
                    font.bold: line.index === Views.writer.current
                    text: line.modelData
                }

                TapHandler {
                    onTapped: showSoon.start()
                }

                // Showing a step remakes the list, which must not happen within a tap on it.
                Timer {
                    id: showSoon

                    interval: 0
                    onTriggered: Views.writer.show(line.index)
                }
            }
        }

        Row {
            Layout.leftMargin: Theme.gap
            spacing: Theme.gap / 2

            FlatButton {
                objectName: "step up"
                available: Views.writer.current > 0
                text: qsTr("Up")
                tip: qsTr("Move this step earlier")
                onActivated: Views.writer.move(-1)
            }

            FlatButton {
                objectName: "step down"
                available: Views.writer.current + 1 < list.count
                text: qsTr("Down")
                tip: qsTr("Move this step later")
                onActivated: Views.writer.move(1)
            }

            FlatButton {
                objectName: "delete step"
                available: list.count > 1
                text: qsTr("Delete")
                tip: qsTr("Delete this step")
                onActivated: Views.writer.erase()
            }
        }

        PlainText {
            Layout.fillWidth: true
            Layout.leftMargin: Theme.margin
            Layout.rightMargin: Theme.gap
            objectName: "finding"
            color: Views.writer.untrue ? Theme.danger : Theme.mutedText
            font.pixelSize: Theme.smallFont
            maximumLineCount: 6
            text: Views.writer.finding
            wrapMode: Text.Wrap
        }

        Row {
            Layout.leftMargin: Theme.gap

            Tab {
                selected: !root.showsSliders
                text: qsTr("This step")
                onActivated: root.showsSliders = false
            }

            Tab {
                selected: root.showsSliders
                text: qsTr("All sliders")
                onActivated: root.showsSliders = true
            }
        }

        KeyPage {
            Layout.fillHeight: true
            Layout.fillWidth: true
            fields: Views.writer.fields
            visible: !root.showsSliders
        }

        Loader {
            Layout.fillHeight: true
            Layout.fillWidth: true
            active: root.visible && root.showsSliders
            visible: root.showsSliders

            sourceComponent: SidePanel {
                showsFigures: false
            }
        }
    }

    Rectangle {
        width: Theme.line
        height: parent.height
        color: Theme.outline
    }
}
