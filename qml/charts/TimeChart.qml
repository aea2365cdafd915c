import QtQuick
import KanbanFlow
import KanbanFlow.Core

Card {
    id: root

    required property int measure
    readonly property bool legendBesideTitle: chartFeed.legend.length <= 2 && width > 470 * Theme.unit

    objectName: chartFeed.source.title
    Accessible.name: chartFeed.source.title
    Accessible.role: Accessible.Chart

    component AxisLabel: PlainText {
        color: Theme.mutedText
        font.pixelSize: Theme.smallFont
    }

    ChartFeed {
        id: chartFeed

        active: root.visible
        measure: root.measure
    }

    PlainText {
        id: heading

        x: Theme.gap
        y: Math.round(Theme.gap * 0.7)
        width: root.width - x - (Workspace.presenting ? 0 : 58 * Theme.unit)
        font.bold: true
        text: chartFeed.source.title
    }

    Flow {
        id: legend

        x: root.legendBesideTitle ? heading.x + heading.contentWidth + Theme.gap : Theme.gap
        y: root.legendBesideTitle ? heading.y + Theme.line * 2 : heading.y + heading.height
        width: root.width - x - (root.legendBesideTitle ? 1.7 * Theme.controlHeight : Theme.gap / 2)

        Repeater {
            model: chartFeed.legend

            PlainText {
                id: entry

                required property int index
                required property string modelData

                objectName: "legend"
                width: Math.min(Math.ceil(whole.advanceWidth + rightPadding) + 2, parent ? parent.width : 0)
                color: Theme.series[index]
                font { pixelSize: Theme.smallFont; weight: Font.DemiBold }
                rightPadding: Theme.gap * 0.6
                text: `${["━", "╍", "┈", "╴·", "╴··"][index % 5]} ${modelData}`

                // An elided text's own implicit width would depend on its width.
                TextMetrics {
                    id: whole

                    font: entry.font
                    text: entry.text
                }
            }
        }
    }

    Item {
        id: plot

        objectName: "plot"
        anchors {
            fill: parent
            leftMargin: Math.round(Theme.gap * 1.5 + Math.max(topLabel.width, middleLabel.width, 16 * Theme.unit))
            rightMargin: Theme.gap
            topMargin: Math.round(Math.max(heading.y + heading.height, legend.y + legend.height) + Theme.gap)
            bottomMargin: Theme.gap * 2.3
        }

        Repeater {
            model: 3

            Rectangle {
                required property int index

                y: Math.round(index * parent.height / 2)
                width: parent.width
                height: Theme.line
                color: Theme.outline
            }
        }

        LinePlot {
            anchors.fill: parent
            feed: chartFeed
        }

        ChangeMarks {
            anchors.fill: parent
            feed: chartFeed
            labelled: root.x === 0
        }

        AxisLabel {
            anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.verticalCenter }
            text: chartFeed.excuse
        }

        AxisLabel {
            id: topLabel

            objectName: "axis top"
            anchors { right: parent.left; rightMargin: Theme.gap / 2; verticalCenter: parent.top }
            text: chartFeed.top
        }

        AxisLabel {
            id: middleLabel

            anchors { right: topLabel.right; verticalCenter: parent.verticalCenter }
            text: chartFeed.middle
        }

        AxisLabel {
            anchors { right: topLabel.right; verticalCenter: parent.bottom }
            text: "0"
        }

        AxisLabel {
            anchors { left: parent.left; top: parent.bottom; topMargin: Theme.gap / 2 }
            text: chartFeed.start
        }

        AxisLabel {
            anchors { right: parent.right; top: parent.bottom; topMargin: Theme.gap / 2 }
            text: chartFeed.end
        }
    }

    // On top, since the chart keeps hover events to itself.
    MouseArea {
        id: pointer

        anchors.fill: parent
        acceptedButtons: Qt.NoButton
        hoverEnabled: true
    }

    ChartButtons {
        source: chartFeed.source
    }

    Tip {
        text: chartFeed.source.tip
        visible: pointer.containsMouse
    }
}
