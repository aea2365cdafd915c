import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Full screen, and the notes on the other screen.
Item {
    id: root

    required property QtObject show
    property alias showsNotes: notes.visible
    readonly property bool presenting: Workspace.presenting
    property bool swapped: false

    function arrange(): void {
        Screens.setFull(show, false);
        Screens.setFull(notes, false);
        notes.visible = Workspace.presenting && Views.lesson.open && Screens.share(show, notes, swapped);
        Screens.setFull(show, Workspace.presenting || Views.pictureOnly);
    }

    function showPictureOnly(only: bool): void {
        Views.pictureOnly = only;
        Screens.setFull(show, Workspace.presenting || only);
    }

    Component.onCompleted: start.running = Workspace.presenting
    onPresentingChanged: {
        notes.began = new Date();
        start.running = true;
    }
    onSwappedChanged: arrange()

    // Not before the window itself has been shown.
    Timer {
        id: start

        interval: 0
        onTriggered: root.arrange()
    }

    NotesWindow {
        id: notes
    }

    KeyShortcut {
        context: Qt.ApplicationShortcut
        enabled: Workspace.presenting
        command: "stop presenting"
        onActivated: Workspace.presenting = false
    }

    KeyShortcut {
        context: Qt.ApplicationShortcut
        enabled: Workspace.presenting
        command: "swap screens"
        onActivated: root.swapped = !root.swapped
    }

    KeyShortcut {
        command: "picture only"
        onActivated: root.showPictureOnly(!Views.pictureOnly)
    }

    KeyShortcut {
        enabled: Views.pictureOnly && !Workspace.presenting
        command: "stop presenting"
        onActivated: root.showPictureOnly(false)
    }

    KeyShortcut {
        enabled: !Workspace.presenting
        command: "full screen"
        onActivated: Screens.setFull(root.show, !Screens.isFull(root.show))
    }
}
