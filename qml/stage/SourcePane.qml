import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A procedure's source, each line marked with the items that are at it.
Card {
    id: root

    readonly property bool hasSource: listing.lines.length > 0
    readonly property int lineCount: listing.lines.length
    property int pixels: Theme.codeFont

    component Chip: Rectangle {
        id: chip

        required property string items
        required property bool filled
        required property int pixels

        width: label.implicitWidth + Theme.gap * 0.7
        height: label.implicitHeight
        border { color: Theme.accent; width: Theme.line }
        color: filled ? Theme.accent : Theme.surface
        radius: Theme.radius / 2
        visible: items !== ""

        PlainText {
            id: label

            anchors.centerIn: parent
            color: chip.filled ? Theme.textOnAccent : Theme.accent
            font { pixelSize: chip.pixels; bold: true }
            text: chip.items
        }
    }

    implicitHeight: lines.height + Theme.gap
    implicitWidth: lines.width + Theme.gap
    visible: hasSource

    SourceListing {
        id: listing
    }

    CodeLines {
        id: lines

        anchors.centerIn: parent
        pixels: root.pixels

        Repeater {
            model: listing.lines

            Row {
                id: line

                required property SourceLine modelData
                readonly property string working: modelData ? modelData.working : ""
                readonly property string waiting: modelData ? modelData.waiting : ""
                readonly property CodeLines all: parent as CodeLines
                readonly property int pixels: all ? all.pixels : 12

                spacing: Theme.gap / 2

                Item {
                    width: Math.round(line.pixels * 10)
                    height: code.height

                    Row {
                        anchors { right: parent.right; verticalCenter: parent.verticalCenter }
                        spacing: 2 * Theme.line

                        Chip {
                            filled: false
                            items: line.waiting
                            pixels: line.pixels
                        }

                        Chip {
                            objectName: "items at work"
                            filled: true
                            items: line.working
                            pixels: line.pixels
                        }
                    }
                }

                PlainText {
                    id: code

                    height: Math.round(line.pixels * 1.28)
                    Accessible.name: line.modelData ? line.modelData.code : ""
                    font { family: Theme.codeFamily; pixelSize: line.pixels; bold: line.working !== "" }
                    text: CodeColors.styled(Accessible.name, Theme.dark)
                    textFormat: Text.StyledText
                }
            }
        }
    }

    HoverHandler {
        id: hover
    }

    Tip {
        text: qsTr("The numbers are items. Filled: a fork of this line's block works on it. Outlined: it waits for that block.")
        visible: hover.hovered
    }
}
