import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Card {
    id: root

    function search(): void {
        targets.search([first.figure, second.figure], [first.value, second.value]);
    }

    TargetView {
        id: targets
    }

    Flickable {
        anchors { fill: parent; topMargin: Theme.line; bottomMargin: Theme.line }
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        contentHeight: column.height + 2 * Theme.gap

        ScrollBar.vertical: Scroller {}

        Column {
            id: column

            x: Theme.margin
            y: Theme.gap
            width: root.width - 2 * Theme.margin
            spacing: Theme.gap / 2

            Row {
                spacing: Theme.gap

                Column {
                    spacing: Theme.gap / 3

                    TargetRow {
                        id: first

                        objectName: "first target"
                        lead: qsTr("So that")
                        view: targets
                        onDone: root.search()
                    }

                    TargetRow {
                        id: second

                        objectName: "second target"
                        lead: qsTr("and")
                        start: 1
                        view: targets
                        onDone: root.search()
                    }
                }

                FlatButton {
                    objectName: "find cheapest"
                    implicitHeight: Math.round(30 * Theme.unit)
                    text: qsTr("Find cheapest")
                    tip: qsTr("The forks, pool sizes and trays that meet the targets at the least cost. Each fork and unit costs 1, unless you set its cost in Edit")
                    onActivated: root.search()
                }
            }

            FixList {
                width: parent.width
                objectName: "cheapest"
                excuse: targets.status
                fixes: targets.answers
                heading: ""
            }
        }
    }
}
