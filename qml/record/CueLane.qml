import QtQuick
import KanbanFlow
import KanbanFlow.Core

// The video's time from left to right. Its children are the cues.
MouseArea {
    id: root

    required property CueTrack track

    Accessible.description: track.labels[track.selected] ?? ""
    Accessible.name: qsTr("Cues")
    Accessible.role: Accessible.List
    objectName: "cue lane"
    activeFocusOnTab: true
    onPositionChanged: track.seekTo(mouseX / width)
    onPressed: {
        forceActiveFocus();
        track.selected = -1;
        track.seekTo(mouseX / width);
    }
    Keys.onDeletePressed: track.erase()
    Keys.onPressed: event => {
        const step = { [Qt.Key_Left]: -1, [Qt.Key_Right]: 1 }[event.key] ?? 0;
        event.accepted = step !== 0;
        if (step !== 0 && event.modifiers & Qt.ControlModifier)
            track.moveBy(step / 2);
        else if (step !== 0)
            track.selected = Math.max(0, Math.min(track.labels.length - 1, track.selected + step));
    }

    Card {
        anchors.fill: parent
        border.color: root.activeFocus ? Theme.text : Theme.edge
        color: Theme.background
        radius: Theme.radius / 2
    }

    PlainText {
        anchors { fill: parent; margins: Theme.gap }
        color: Theme.mutedText
        horizontalAlignment: Text.AlignHCenter
        text: qsTr("Press Record, and work the sliders, stalls, speed and zoom. Each becomes a cue here.")
        visible: root.track.labels.length === 0
        wrapMode: Text.Wrap
    }

    Rectangle {
        x: Math.round(root.track.playhead * (root.width - width))
        z: 2
        width: 2 * Theme.line
        height: root.height
        color: Theme.danger
    }
}
