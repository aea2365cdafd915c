import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Over the whole show: a spotlight, a pen, a stopwatch and the blank screen.
Item {
    id: root

    enum Tool { None, Spotlight, Pen }

    property int tool: PresenterTools.None
    readonly property bool blank: Views.blank
    readonly property bool presenting: Workspace.presenting
    property bool wasPaused: false

    function choose(chosen: int): void {
        tool = tool === chosen ? PresenterTools.None : chosen;
    }

    onPresentingChanged: {
        tool = PresenterTools.None;
        ink.wipe();
        Views.blank = false;
    }
    // Nothing happens that the class could miss.
    onBlankChanged: {
        if (blank)
            wasPaused = Workspace.playback.paused;
        Workspace.playback.paused = blank || wasPaused;
    }

    Stopwatch {
        id: stopwatch
    }

    Badge {
        anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.bottom; bottomMargin: Theme.gap / 2 }
        objectName: "stopwatch"
        font.pixelSize: Theme.largeFont
        text: stopwatch.text
        visible: text !== ""
    }

    // The ring's border is the dark.
    Rectangle {
        readonly property real reach: Math.hypot(root.width, root.height)

        x: pointer.mouseX - width / 2
        y: pointer.mouseY - height / 2
        width: 2 * reach + 0.3 * root.height
        height: width
        objectName: "spotlight"
        border { color: "#a0000000"; width: reach }
        color: "transparent"
        radius: width / 2
        visible: root.tool === PresenterTools.Spotlight
    }

    PenStrokes {
        id: ink

        anchors.fill: parent
        objectName: "ink"
        color: Theme.danger
        penWidth: 4 * Theme.unit
    }

    MouseArea {
        id: pointer

        anchors.fill: parent
        cursorShape: Qt.CrossCursor
        hoverEnabled: true
        visible: root.tool !== PresenterTools.None
        onPressed: if (root.tool === PresenterTools.Pen) ink.begin(Qt.point(mouseX, mouseY))
        onPositionChanged: if (pressed && root.tool === PresenterTools.Pen) ink.extend(Qt.point(mouseX, mouseY))
    }

    Rectangle {
        anchors.fill: parent
        objectName: "blank"
        color: "black"
        visible: root.blank

        MouseArea {
            anchors.fill: parent
            cursorShape: Qt.BlankCursor
            onClicked: Views.blank = false
        }
    }

    Connections {
        function onStepChanged(): void {
            ink.wipe();
            root.wasPaused = Workspace.playback.paused;
            Views.blank = false;
        }

        target: Views.lesson
    }

    KeyShortcut {
        command: root.presenting ? "blank" : ""
        onActivated: Views.blank = !Views.blank
    }

    KeyShortcut {
        command: root.presenting ? "spotlight" : ""
        onActivated: root.choose(PresenterTools.Spotlight)
    }

    KeyShortcut {
        command: root.presenting ? "pen" : ""
        onActivated: root.choose(PresenterTools.Pen)
    }

    KeyShortcut {
        command: root.presenting ? "wipe" : ""
        onActivated: ink.wipe()
    }

    KeyShortcut {
        command: Workspace.session.mode === Session.Edit ? "" : "stopwatch"
        onActivated: stopwatch.toggle()
    }
}
