import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Slider {
    id: root

    required property TimelineBar scrubber

    Accessible.description: scrubber.nowText
    Accessible.name: qsTr("Timeline")
    objectName: "timeline"
    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    implicitHeight: Math.round(20 * Theme.unit)
    padding: 0
    stepSize: 0.01
    onMoved: scrubber.seekTo(position)
    // The flow stands still under the pointer, and plays on when it is let go.
    onPressedChanged: scrubber.hold(pressed)
    Keys.onPressed: event => {
        event.accepted = event.key === Qt.Key_Home || event.key === Qt.Key_End;
        if (event.accepted)
            scrubber.seekTo(event.key === Qt.Key_Home ? 0 : 1);
    }

    Binding on value {
        restoreMode: Binding.RestoreNone
        value: root.scrubber.place
        when: !root.pressed
    }

    background: Ruler {
        x: root.handle.width / 2
        width: root.width - root.handle.width
        places: root.scrubber.marks

        Rectangle {
            anchors { left: parent.left; right: parent.right; verticalCenter: parent.verticalCenter }
            height: Math.round(5 * Theme.unit)
            border { color: Theme.edge; width: Theme.line }
            color: Theme.outline
            radius: height / 2

            Rectangle {
                width: root.position * parent.width
                height: parent.height
                color: Theme.accent
                radius: height / 2
            }
        }

        Repeater {
            model: root.scrubber.marks.length

            Rectangle {
                required property int index
                readonly property Ruler ruler: parent as Ruler

                objectName: "history mark"
                x: ruler ? Math.round((ruler.places[index] ?? 0) * ruler.width) - Theme.line : 0
                y: 3 * Theme.line
                width: 2 * Theme.line
                height: ruler ? ruler.height - 2 * y : 0
                color: Theme.text
            }
        }
    }
    handle: Rectangle {
        x: root.position * (root.width - width)
        y: (root.height - height) / 2
        width: Math.round(16 * Theme.unit)
        height: width
        color: Theme.accent
        radius: width / 2

        FocusRing {
            anchors.margins: -3 * Theme.line
            radius: width / 2
            visible: root.visualFocus
        }
    }

    HoverHandler {
        id: hover
    }

    Tip {
        x: hover.point.position.x - width / 2
        delay: 150
        text: visible ? root.scrubber.describe((hover.point.position.x - root.handle.width / 2) / (root.width - root.handle.width)) : ""
        visible: hover.hovered && !root.pressed
    }
}
