import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    readonly property bool listsExamples: menu.visible

    signal helpRequested
    signal importRequested
    signal keysRequested
    signal recentRequested
    signal themeToggled

    color: Theme.surface
    implicitHeight: Theme.barHeight

    RowLayout {
        anchors { fill: parent; leftMargin: Theme.margin / 2; rightMargin: Theme.margin }
        spacing: Theme.gap * 0.6

        FlatButton {
            objectName: "menu"
            iconName: "menu"
            command: "menu"
            tip: mainMenu.visible ? "" : qsTr("Menu")
            onActivated: mainMenu.open()
        }

        FlatButton {
            Layout.fillWidth: true
            Layout.maximumWidth: implicitWidth
            Accessible.name: title.text
            objectName: "examples"
            fill: hovered || menu.opened ? Theme.accentTint : Theme.surface
            iconName: "chevron"
            implicitWidth: Math.ceil(title.implicitWidth) + 3 + Theme.gap + Theme.controlHeight
            command: "examples"
            leftPadding: width - Theme.controlHeight
            tip: menu.visible ? "" : qsTr("Choose an example")
            onActivated: menu.visible ? menu.close() : menu.open()

            // A button's own label would take a file's title for markup.
            PlainText {
                id: title

                anchors { fill: parent; leftMargin: Theme.gap; rightMargin: Theme.controlHeight }
                font { pixelSize: Theme.largeFont; weight: Font.Bold }
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: Theme.font
                text: (Workspace.files.unsaved ? "• " : "") + (Workspace.session.scripted ? Views.lesson.lessonTitle : Workspace.document.title)
            }
        }

        Item {
            Layout.fillWidth: true
        }

        Row {
            spacing: 2 * Theme.line

            Tab {
                command: "run mode"
                selected: Workspace.session.mode === Session.Run
                text: Actions.labelOf(command)
                onActivated: Workspace.session.mode = Session.Run
            }

            Tab {
                command: "explore mode"
                selected: Workspace.session.mode === Session.Explore
                text: Actions.labelOf(command)
                onActivated: Workspace.session.mode = Session.Explore
            }

            Tab {
                command: "compare mode"
                selected: Workspace.session.mode === Session.Compare
                text: Actions.labelOf(command)
                onActivated: Workspace.session.mode = Session.Compare
            }

            Tab {
                command: "edit mode"
                selected: Workspace.session.mode === Session.Edit
                text: Actions.labelOf(command)
                onActivated: Workspace.session.mode = Session.Edit
            }

            Tab {
                command: "record mode"
                selected: Workspace.session.mode === Session.Record
                text: Actions.labelOf(command)
                onActivated: Workspace.session.mode = Session.Record
            }
        }

        ClockPill {
            enabled: !Workspace.playback.sketching
        }

        FlatButton {
            objectName: "lessons"
            command: "lessons"
            text: qsTr("Lessons")
            tip: lessons.visible ? "" : qsTr("A course of fifteen short lessons, and your own")
            onActivated: lessons.open()
        }

        FlatButton {
            objectName: "help"
            command: "help"
            text: Actions.labelOf(command)
            tip: qsTr("What the picture and the words mean")
            onActivated: root.helpRequested()
        }

        FlatButton {
            objectName: "theme"
            iconName: "theme"
            command: "theme"
            tip: Theme.dark ? qsTr("Light theme") : qsTr("Dark theme")
            onActivated: root.themeToggled()
        }
    }

    Rectangle {
        anchors { left: parent.left; right: parent.right; bottom: parent.bottom }
        height: Theme.line
        color: Theme.outline
    }

    ExampleMenu {
        id: menu

        x: Theme.margin / 2
        y: root.height - Theme.gap / 2
    }

    ExampleMenu {
        id: lessons

        x: root.width - width - Theme.margin
        y: root.height - Theme.gap / 2
        listsLessons: true
    }

    MainMenu {
        id: mainMenu

        x: Theme.margin / 2
        y: root.height - Theme.gap / 2
        onRecentRequested: root.recentRequested()
        onImportRequested: root.importRequested()
        onKeysRequested: root.keysRequested()
    }
}
