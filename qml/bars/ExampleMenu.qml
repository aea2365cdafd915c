import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Popup {
    id: root

    property bool listsLessons: false
    // Lessons are being ticked for a course.
    property bool choosing: false

    closePolicy: Popup.CloseOnEscape | Popup.CloseOnPressOutside
    dim: false
    focus: true
    modal: true
    padding: Theme.gap
    onAboutToShow: {
        choosing = false;
        examples.load(listsLessons);
    }
    onOpened: columns.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)

    background: Card {
        border.color: Theme.edge
    }

    Column {
        spacing: Theme.gap

        ExampleColumns {
            id: columns

            // Two short groups share a column.
            height: Math.round((root.listsLessons ? 535 : 625) * Theme.unit)
            choosing: root.choosing
            flow: Flow.TopToBottom
            spacing: Theme.gap

            Repeater {
                model: examples.groups

                Column {
                    id: column

                    required property ExampleGroup modelData

                    PlainText {
                        color: Theme.mutedText
                        font { pixelSize: Theme.smallFont; bold: true }
                        padding: Theme.gap * 0.7
                        text: column.modelData.title
                    }

                    Repeater {
                        model: column.modelData.entries

                        ItemDelegate {
                            id: entry

                            required property ExampleEntry modelData
                            readonly property bool choosing: (parent?.parent as ExampleColumns)?.choosing ?? false

                            function activate(): void {
                                if (choosing)
                                    modelData.toggled();
                                else
                                    modelData.open();
                            }

                            width: Math.round((modelData.isLesson ? 400 : 296) * Theme.unit)
                            height: Math.round(33 * Theme.unit)
                            focusPolicy: Qt.StrongFocus
                            horizontalPadding: Theme.gap * 0.7
                            hoverEnabled: true
                            objectName: text
                            text: modelData.title
                            verticalPadding: 0
                            onClicked: activate()
                            onHoveredChanged: if (hovered) forceActiveFocus(Qt.MouseFocusReason)
                            Keys.onReturnPressed: activate()
                            Keys.onDownPressed: nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
                            Keys.onUpPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)

                            background: Rectangle {
                                border { color: Theme.accent; width: entry.activeFocus ? Theme.line : 0 }
                                color: entry.activeFocus ? Theme.accentTint : "transparent"
                                radius: Theme.radius * 0.7
                            }
                            contentItem: PlainText {
                                rightPadding: entry.choosing ? Theme.controlHeight * 1.2 : 0
                                text: entry.text

                                Badge {
                                    anchors { right: parent.right; verticalCenter: parent.verticalCenter }
                                    text: `${entry.modelData.place}`
                                    visible: entry.choosing && entry.modelData.place > 0
                                }
                            }
                        }
                    }
                }
            }
        }

        Row {
            spacing: Theme.gap / 2
            visible: root.listsLessons && !root.choosing

            FlatButton {
                // Not its command, whose keys the main menu binds.
                readonly property string actionName: "write lesson"

                objectName: actionName
                available: !Workspace.disabledActions[actionName]
                text: qsTr("Write one")
                tip: Actions.labelOf(actionName)
                onActivated: Workspace.authoring.createLesson()
            }

            FlatButton {
                objectName: "change lesson"
                available: Workspace.authoring.canEditOpenLesson
                text: qsTr("Change this one")
                tip: qsTr("Edit the open lesson. A built-in one is copied first")
                onActivated: Workspace.authoring.editOpenLesson()
            }

            FlatButton {
                objectName: "course"
                text: qsTr("Make a course")
                tip: qsTr("Choose lessons to play one after the other")
                onActivated: root.choosing = true
            }
        }

        Row {
            spacing: Theme.gap
            visible: root.choosing

            FlatButton {
                objectName: "play course"
                available: examples.course.length > 0
                fill: Theme.accent
                ink: Theme.textOnAccent
                text: qsTr("Play")
                onActivated: examples.playCourse()
            }

            PlainText {
                height: Theme.controlHeight
                text: qsTr("Click lessons in the order that you want.")
            }
        }
    }

    ExampleList {
        id: examples
    }

    Connections {
        function onTypedTextNeeded(): void {
            root.close();
        }

        target: Workspace
    }
}
