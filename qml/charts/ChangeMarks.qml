import QtQuick
import KanbanFlow
import KanbanFlow.Core

// A dashed line at each change. The latest three have their labels.
Item {
    id: root

    required property ChartFeed feed
    required property bool labelled

    component MarkLabel: Rectangle {
        id: tag

        required property int index
        required property ChartFeed marks
        required property bool shown
        readonly property real markX: (marks.markPlaces[index] ?? 0) * parent.width

        x: Math.max(0, markX + width + 4 <= parent.width ? markX + 4 : markX - width - 3)
        // Older ones stand at the foot, where lines seldom run.
        y: index === 0 ? -height / 2 : parent.height - index * (height + 2)
        width: Math.min(label.implicitWidth + Theme.gap, parent.width)
        height: label.implicitHeight + 2 * Theme.line
        color: index === 0 ? Theme.accentTint : Theme.background
        radius: height / 2
        visible: shown && label.text !== "" && (index === 0 || parent.height > (2 * index + 2) * height)

        PlainText {
            id: label

            anchors { fill: parent; leftMargin: Theme.gap / 2 }
            objectName: tag.index === 0 ? "change label" : "older change label"
            elide: Text.ElideLeft
            font.pixelSize: Theme.smallFont
            text: tag.marks.markLabels[tag.index] ?? ""
        }
    }

    Ruler {
        anchors.fill: parent
        places: root.feed.markPlaces

        Repeater {
            model: root.feed.markPlaces.length

            Column {
                id: line

                required property int index
                readonly property Ruler ruler: parent as Ruler

                objectName: "change mark"
                x: ruler ? Math.round((ruler.places[index] ?? 0) * ruler.width) : 0
                spacing: 3 * Theme.line

                Repeater {
                    model: line.ruler ? Math.floor(Math.max(0, line.ruler.height) / (7 * Theme.line)) + 1 : 0

                    Rectangle {
                        width: Theme.line
                        height: 4 * Theme.line
                        color: Theme.mutedText
                    }
                }
            }
        }
    }

    MarkLabel {
        index: 2
        marks: root.feed
        shown: root.labelled
    }

    MarkLabel {
        index: 1
        marks: root.feed
        shown: root.labelled
    }

    MarkLabel {
        index: 0
        marks: root.feed
        shown: root.labelled
    }
}
