import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

ApplicationWindow {
    id: root

    required property bool dark
    // The part of the screen that the window may take, without its frame.
    required property rect room
    property alias touring: tour.visible

    x: room.x + Math.max(0, room.width - 1600) / 2
    y: room.y + Math.max(0, room.height - 940) / 2
    width: Math.min(1600, room.width)
    height: Math.min(940, room.height)
    minimumWidth: Math.min(900, room.width)
    minimumHeight: Math.min(480, room.height)
    visible: true
    title: qsTr("%1 – KanbanFlow").arg(Workspace.session.scripted ? Views.lesson.lessonTitle : Workspace.document.title)
    color: Theme.background
    font.pixelSize: Theme.font
    onClosing: close => {
        close.accepted = Workspace.files.requestClose(Views.exporter.busy);
        if (close.accepted)
            presenter.showsNotes = false;
    }

    Binding {
        target: Theme
        property: "dark"
        value: root.dark
    }

    Binding {
        target: Theme
        property: "unit"
        value: {
            if (!Workspace.presenting)
                return Math.max(0.85, Math.min(root.width / 1600, root.height / 940));
            // Only a step shows little enough for the largest type.
            const sparse = Workspace.session.scripted && !shortcutSheet.visible && !helpSheet.visible && !topBar.listsExamples;
            return sparse ? Math.min(root.width / 780, root.height / 600) : Math.min(root.width / 1000, root.height / 680);
        }
    }

    Binding {
        target: Theme
        property: "smallestText"
        value: Workspace.presenting || Views.pictureOnly ? Screens.smallestText(root.height) : 11
    }

    FrameAnimation {
        running: (Workspace.playback.running || workbench.moving) && root.visibility !== Window.Minimized
        onTriggered: Workspace.playback.tick()
    }

    Connections {
        function onCloseGranted(): void {
            root.close();
        }

        target: Workspace.files
    }

    Connections {
        function onTypedTextNeeded(): void {
            if (root.activeFocusItem instanceof ValueField)
                (root.activeFocusItem as ValueField).finish();
        }

        target: Workspace
    }

    TopBar {
        id: topBar

        anchors { left: parent.left; right: parent.right; top: parent.top }
        height: visible ? implicitHeight : 0
        visible: !Workspace.presenting && !Views.pictureOnly
        onHelpRequested: helpSheet.open()
        onImportRequested: importDialog.open()
        onKeysRequested: shortcutSheet.open()
        onRecentRequested: recentPicker.open()
        onThemeToggled: root.dark = !root.dark
    }

    MainArea {
        id: workbench

        anchors { left: parent.left; right: (Workspace.session.scripted && !Views.writing) || Views.pictureOnly ? parent.right : panel.left; top: topBar.bottom; bottom: parent.bottom }
        onNotesRequested: presenter.showsNotes = !presenter.showsNotes
        onPicked: (node, link) => panel.reveal(node, link)
    }

    SidePanel {
        id: panel

        anchors { right: parent.right; top: topBar.bottom; bottom: parent.bottom }
        width: Math.round(Math.max(256 * Theme.unit, Math.min(0.2 * root.width, 330 * Theme.unit)))
        visible: !Workspace.session.scripted && !workbench.editing && !Views.pictureOnly
    }

    WriterPanel {
        anchors.fill: panel
        visible: Views.writing
    }

    InspectorPanel {
        anchors.fill: panel
        visible: workbench.editing && !Views.pictureOnly
        onFinished: workbench.focusStage()
    }

    Tip {
        x: root.width - width - Theme.margin
        y: Theme.margin
        closePolicy: Popup.NoAutoClose
        delay: 0
        text: qsTr("Press P or Esc to go back")
        timeout: 3000
        visible: Views.pictureOnly
    }

    PresenterTools {
        anchors.fill: parent
    }

    Tour {
        id: tour

        anchors.fill: parent
        stage: workbench.stageItem
    }

    DropArea {
        id: dropArea

        anchors.fill: parent
        onEntered: drag => drag.accepted = drag.hasUrls
        onDropped: drop => {
            Workspace.files.openUrl(drop.urls[0]);
            drop.accept(Qt.CopyAction);
        }

        Rectangle {
            anchors.fill: parent
            visible: dropArea.containsDrag
            color: "transparent"
            border { color: Theme.accent; width: 4 * Theme.line }
        }
    }

    ImportDialog {
        id: importDialog
    }

    ShortcutSheet {
        id: shortcutSheet
    }

    HelpSheet {
        id: helpSheet

        onKeysRequested: shortcutSheet.open()
        onTourRequested: tour.begin()
    }

    Repainter {}

    TableSheet {}

    ExportSheet {}

    HandInSheet {}

    QuestionSheet {}

    Picker {
        id: recentPicker

        names: Workspace.files.recent
        title: qsTr("Open recent")
        onPicked: index => Workspace.files.openRecent(index)
    }

    Presenter {
        id: presenter

        show: root
    }

    KeyShortcut {
        command: "quit"
        onActivated: root.close()
    }
}
