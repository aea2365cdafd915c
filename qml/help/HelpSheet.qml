import QtQuick
import QtQuick.Controls
import KanbanFlow
import KanbanFlow.Core

// What the picture and the words mean.
Sheet {
    id: root

    signal keysRequested
    signal tourRequested

    width: Math.min(parent.width - Theme.margin, Math.round(1040 * Theme.unit))
    height: Math.min(parent.height - Theme.margin, buttons.height + page.contentHeight + Theme.gap + 2 * padding)

    PlainText {
        height: buttons.height
        objectName: "help sheet"
        font { pixelSize: Theme.largeFont; bold: true }
        text: qsTr("No tray, no work")
    }

    Row {
        id: buttons

        anchors.right: parent.right
        spacing: Theme.gap / 2

        FlatButton {
            objectName: "take tour"
            text: qsTr("Take the tour")
            onActivated: {
                root.close();
                root.tourRequested();
            }
        }

        FlatButton {
            text: qsTr("Start the course")
            onActivated: {
                root.close();
                Views.help.openCourse();
            }
        }

        FlatButton {
            text: Actions.labelOf("keys")
            onActivated: {
                root.close();
                root.keysRequested();
            }
        }

        FlatButton {
            iconName: "close"
            tip: qsTr("Close")
            onActivated: root.close()
        }
    }

    Flickable {
        id: page

        anchors { fill: parent; topMargin: buttons.height + Theme.gap }
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        contentHeight: Math.max(legend.height, glossary.height)

        ScrollBar.vertical: Scroller {}

        Column {
            id: legend

            width: Math.round(0.4 * page.width)

            Repeater {
                model: root.visible ? Views.help.legend : []

                Row {
                    id: entry

                    required property int index
                    required property string modelData

                    spacing: Theme.gap

                    LegendSample {
                        id: sample

                        width: Math.round(72 * Theme.unit)
                        height: Math.round(54 * Theme.unit)
                        colors: Theme
                        entry: entry.index
                    }

                    PlainText {
                        width: (entry.parent?.width ?? 0) - sample.width - 2 * Theme.gap
                        height: sample.height
                        text: entry.modelData
                        wrapMode: Text.Wrap
                    }
                }
            }
        }

        Column {
            id: glossary

            x: legend.width + Theme.gap
            width: page.width - x - Theme.gap
            spacing: Theme.gap * 0.9
            topPadding: Theme.gap

            Repeater {
                model: Views.help.words

                Row {
                    id: term

                    required property int index
                    required property string modelData

                    PlainText {
                        id: word

                        width: Math.round(104 * Theme.unit)
                        font.bold: true
                        text: term.modelData
                    }

                    PlainText {
                        width: (term.parent?.width ?? 0) - word.width
                        objectName: `meaning of ${term.modelData}`
                        text: Views.help.meanings[term.index]
                        wrapMode: Text.Wrap
                    }
                }
            }
        }
    }
}
