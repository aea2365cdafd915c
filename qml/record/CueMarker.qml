import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A cue on the track, which can be dragged, or moved and deleted by key.
Rectangle {
    id: root

    required property int index
    readonly property CueLane lane: parent as CueLane
    readonly property CueTrack track: lane ? lane.track : null
    readonly property bool selected: track !== null && track.selected === index
    readonly property real home: track ? (track.places[index] ?? 0) * lane.width : 0
    readonly property real room: track ? (track.places[index + 2] ?? 1) * lane.width - home : 0
    property real shift: 0

    x: Math.round(home + shift)
    // In two rows, so that neighbours have room for their words.
    y: Theme.gap / 2 + index % 2 * (height + Theme.gap / 3)
    z: selected ? 1 : 0
    width: Math.max(Theme.gap, Math.min(label.implicitWidth + Theme.gap, room - Theme.gap / 3))
    height: Math.round(24 * Theme.unit)
    Accessible.name: qsTr("Cue %1: %2").arg(index + 1).arg(label.text)
    Accessible.role: Accessible.ListItem
    objectName: `cue ${index + 1}`
    border { color: Theme.accent; width: Theme.line }
    color: selected ? Theme.accent : Theme.accentTint
    radius: Theme.radius / 2

    PlainText {
        id: label

        anchors { fill: parent; leftMargin: Theme.gap / 2 }
        color: root.selected ? Theme.textOnAccent : Theme.text
        font.pixelSize: Theme.smallFont
        text: root.track ? root.track.labels[root.index] ?? "" : ""
    }

    MouseArea {
        id: area

        property real grabbedAt: 0

        anchors.fill: parent
        cursorShape: Qt.SizeHorCursor
        hoverEnabled: true
        onPositionChanged: if (pressed) root.shift = Math.max(-root.home, root.shift + mouseX - grabbedAt)
        onPressed: {
            root.lane.forceActiveFocus();
            grabbedAt = mouseX;
            root.track.selected = root.index;
        }
        onReleased: {
            const moved = root.shift;
            root.shift = 0;
            if (Math.abs(moved) > Theme.gap / 3)
                root.track.moveTo((root.home + moved) / root.lane.width);
        }
    }

    Tip {
        text: label.text
        visible: area.containsMouse && !area.pressed && label.truncated
    }
}
