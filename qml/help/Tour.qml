import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Points at a tray, its card, WIP and maxForks on the moving flow, and then offers the course.
Item {
    id: root

    required property StageItem stage
    readonly property list<string> terms: ["tray", "card", "WIP", "maxForks"]
    property int step: 0
    readonly property bool isPointing: step < terms.length
    property rect target: Qt.rect(0, 0, 0, 0)

    function begin(): void {
        Workspace.session.mode = Session.Run;
        Views.help.openFirstExample();
        step = 0;
        visible = true;
    }

    function aim(): void {
        target = isPointing ? mapFromItem(stage, stage.placeOf(terms[step])) : Qt.rect(0, 0, 0, 0);
    }

    visible: false
    onStepChanged: aim()
    onVisibleChanged: if (visible) next.forceActiveFocus()

    Connections {
        function onTicked(): void {
            root.aim();
        }

        enabled: root.visible
        target: Workspace.playback
    }

    Connections {
        function onReplaced(): void {
            root.visible = false;
        }

        enabled: root.visible
        target: Workspace.document
    }

    Rectangle {
        x: root.target.x - 8
        y: root.target.y - 8
        width: root.target.width + 16
        height: root.target.height + 16
        objectName: "tour ring"
        border { color: Theme.highlight; width: 5 * Theme.line }
        color: "transparent"
        radius: Theme.radius * 1.5
        visible: root.target.width > 0
    }

    Card {
        id: bubble

        x: Math.round((root.stage.width - width) / 2)
        y: root.height - height - Theme.barHeight * 1.8
        width: Math.round(560 * Theme.unit)
        height: content.height + 2 * Theme.margin
        border { color: Theme.highlight; width: 3 * Theme.line }

        // Keeps clicks from what is underneath.
        MouseArea {
            anchors.fill: parent
            hoverEnabled: true
        }

        Column {
            id: content

            anchors.centerIn: parent
            width: parent.width - 2 * Theme.margin
            spacing: Theme.gap / 2

            PlainText {
                objectName: "tour title"
                font { pixelSize: Theme.largeFont; bold: true }
                text: [qsTr("This is a tray"), qsTr("This is its card"), qsTr("This is the WIP"), qsTr("This is maxForks"), qsTr("No tray, no work")][root.step]
            }

            PlainText {
                width: parent.width
                height: Math.max(implicitHeight, 2.6 * font.pixelSize)
                objectName: "tour text"
                font.pixelSize: Theme.font + 1
                text: root.isPointing ? Views.help.meanings[root.step] : qsTr("That is the whole rule. Click − and + in the picture to try it, or let twelve short lessons show what follows from it.")
                verticalAlignment: Text.AlignTop
                wrapMode: Text.Wrap
            }

            Row {
                spacing: Theme.gap / 2

                FlatButton {
                    id: next

                    objectName: "tour next"
                    fill: Theme.accent
                    ink: Theme.textOnAccent
                    text: root.isPointing ? qsTr("Next (%1 of %2)").arg(root.step + 1).arg(root.terms.length) : qsTr("Start the course")
                    onActivated: root.isPointing ? ++root.step : Views.help.openCourse()
                }

                FlatButton {
                    objectName: "tour end"
                    text: root.isPointing ? qsTr("Skip the tour") : qsTr("Explore on my own")
                    onActivated: root.visible = false
                }
            }
        }

        Keys.onEscapePressed: root.visible = false
    }
}
