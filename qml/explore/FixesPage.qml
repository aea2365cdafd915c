import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

Card {
    id: root

    property int moreForks: 2

    Flickable {
        anchors { fill: parent; topMargin: Theme.line; bottomMargin: Theme.line }
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        contentHeight: columns.height + 2 * Theme.gap

        ScrollBar.vertical: Scroller {}

        Row {
            id: columns

            readonly property real columnWidth: (root.width - 2 * Theme.margin - spacing) / 2

            x: Theme.margin
            y: Theme.gap
            spacing: 1.5 * Theme.margin

            FixList {
                width: columns.columnWidth
                excuse: Views.advisor.searching ? qsTr("Searching…") : qsTr("No added fork, tray or thread gains enough to measure.")
                fixes: Views.advisor.fixes
                heading: qsTr("Add forks and trays")
            }

            Column {
                width: columns.columnWidth
                spacing: Theme.gap * 0.7

                Flow {
                    width: parent.width
                    spacing: Theme.gap / 2

                    FlatButton {
                        objectName: "fewest trays"
                        implicitHeight: Math.round(30 * Theme.unit)
                        text: qsTr("Fewest trays needed")
                        tip: qsTr("The fewest trays that give 95% of the throughput that any number of trays could")
                        onActivated: Views.advisor.askForFewestTrays()
                    }

                    Row {
                        spacing: Theme.gap / 3

                        FlatButton {
                            objectName: "more forks"
                            implicitHeight: Math.round(30 * Theme.unit)
                            text: qsTr("Best place for more forks:")
                            onActivated: Views.advisor.askWhereToPut(root.moreForks)
                        }

                        ValueField {
                            width: 48 * Theme.unit
                            height: Math.round(30 * Theme.unit)
                            Accessible.name: qsTr("How many more forks")
                            objectName: "more forks value"
                            value: `${root.moreForks}`
                            onEntered: typed => {
                                root.moreForks = Math.max(1, Math.min(1024, parseInt(typed) || root.moreForks));
                                Views.advisor.askWhereToPut(root.moreForks);
                            }
                        }
                    }
                }

                FixList {
                    width: parent.width
                    excuse: Views.advisor.answerState
                    fixes: Views.advisor.answers
                    heading: ""
                }

                FixList {
                    width: parent.width
                    excuse: Views.advisor.searching ? qsTr("Searching…") : qsTr("Quicker work gains nothing here.")
                    fixes: Views.advisor.speedups
                    heading: qsTr("Or make work a fifth quicker")
                }
            }
        }
    }
}
