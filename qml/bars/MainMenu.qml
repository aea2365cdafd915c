import QtQuick
import KanbanFlow
import KanbanFlow.Core

FlatMenu {
    id: root

    signal importRequested
    signal keysRequested
    signal recentRequested

    MenuEntry {
        command: "new"
        onTriggered: Workspace.files.createNew()
    }

    MenuEntry {
        command: "open"
        onTriggered: Workspace.files.chooseFile()
    }

    MenuEntry {
        available: Workspace.files.recent.length > 0
        command: "open recent"
        onTriggered: root.recentRequested()
    }

    MenuEntry {
        command: "import"
        onTriggered: root.importRequested()
    }

    MenuEntry {
        available: Workspace.session.editable
        command: "save"
        onTriggered: Workspace.files.save()
    }

    MenuEntry {
        available: Workspace.session.editable
        command: "save as"
        onTriggered: Workspace.files.saveAs()
    }

    MenuRule {}

    MenuEntry {
        available: Workspace.session.canUndo
        command: "undo"
        onTriggered: Workspace.session.undo()
    }

    MenuEntry {
        available: Workspace.session.canRedo
        command: "redo"
        onTriggered: Workspace.session.redo()
    }

    MenuRule {}

    MenuEntry {
        command: "export diagram"
        onTriggered: Views.exporter.exportDiagram(Theme.dark)
    }

    MenuEntry {
        available: !Views.exporter.busy
        command: "export report"
        onTriggered: Views.exporter.exportReport()
    }

    MenuEntry {
        available: !Views.exporter.busy
        command: "export video"
        onTriggered: Views.exporter.prepareScript()
    }

    MenuEntry {
        available: !Views.exporter.busy
        command: "export last"
        onTriggered: Views.exporter.prepareLastSeconds()
    }

    MenuEntry {
        command: "export model"
        visible: allowed
        onTriggered: Views.exporter.exportModel()
    }

    MenuEntry {
        command: "write lesson"
        visible: !Views.lesson.open
        onTriggered: Workspace.authoring.createLesson()
    }

    MenuEntry {
        available: Workspace.authoring.canEditOpenLesson
        command: "change lesson"
        visible: Workspace.authoring.canEditOpenLesson
        onTriggered: Workspace.authoring.editOpenLesson()
    }

    MenuEntry {
        available: !Views.exporter.busy && Views.lesson.open
        command: "export handout"
        visible: Views.lesson.open
        onTriggered: Views.exporter.exportHandout()
    }

    MenuEntry {
        available: Views.lesson.open
        command: "hand in"
        visible: Views.lesson.open
        onTriggered: Views.lesson.handInRequested()
    }

    MenuRule {}

    MenuEntry {
        command: "present"
        onTriggered: Workspace.presenting = true
    }

    MenuEntry {
        checked: !Workspace.playback.motion
        command: "motion"
        onTriggered: Workspace.playback.motion = !Workspace.playback.motion
    }

    MenuEntry {
        command: "keys"
        onTriggered: root.keysRequested()
    }
}
