import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// The sliders, charts and figures that the step asks for.
RowLayout {
    id: root

    // Its own width would feed back into the layout.
    required property real room
    readonly property bool hasCharts: Views.lesson.charts.length > 0
    // Those of Explore have more on their axes.
    readonly property bool hasTallCharts: charts.others.length > 0
    readonly property bool isEmpty: !hasCharts && Views.lesson.sliders.length === 0 && Views.lesson.figures.length === 0

    spacing: Theme.gap / 1.5

    Sliders {
        id: sliders

        names: Views.lesson.sliders
        selective: true
    }

    FigureRows {
        id: readings
    }

    Card {
        Layout.fillHeight: true
        Layout.fillWidth: !root.hasCharts
        Layout.minimumHeight: sliderGrid.implicitHeight + Theme.gap * 1.5
        Layout.preferredWidth: Math.min(300 * Theme.unit, 0.35 * root.room) * sliderGrid.columns
        visible: Views.lesson.sliders.length > 0

        Cells {
            id: sliderGrid

            anchors { left: parent.left; right: parent.right; verticalCenter: parent.verticalCenter; margins: Theme.gap }
            columnSpacing: Theme.margin
            columns: root.hasCharts ? 1 : Math.max(1, Math.min(3, Views.lesson.sliders.length))
            rowSpacing: Theme.gap / 2

            Repeater {
                model: (sliders.groups[0] as SliderGroup)?.sliders ?? []

                SettingSlider {
                    width: (parent as Cells)?.cellWidth ?? 0
                }
            }
        }
    }

    StepCharts {
        id: charts
    }

    Item {
        id: chartRow

        readonly property real spacing: Theme.gap
        readonly property int overTime: charts.overTime === "" ? 0 : charts.overTime.split(",").length
        readonly property real share: (width + spacing) / Math.max(1, overTime + charts.others.length)

        Layout.fillHeight: true
        Layout.fillWidth: true
        Layout.minimumHeight: Math.round(128 * Theme.unit)
        visible: root.hasCharts

        ChartRow {
            width: chartRow.overTime * chartRow.share - chartRow.spacing
            height: chartRow.height
            names: charts.overTime
            visible: chartRow.overTime > 0
        }

        Cells {
            x: chartRow.overTime * chartRow.share
            width: charts.others.length * chartRow.share - chartRow.spacing
            height: chartRow.height
            columnSpacing: chartRow.spacing
            columns: Math.max(1, charts.others.length)
            visible: charts.others.length > 0

            Repeater {
                model: charts.others

                PlotCard {
                    required property PlotSource modelData

                    width: (parent as Cells)?.cellWidth ?? 0
                    height: parent ? parent.height : 0
                    source: modelData
                }
            }
        }
    }

    Card {
        Layout.fillHeight: true
        Layout.alignment: Qt.AlignHCenter
        Layout.minimumHeight: figureGrid.implicitHeight + Theme.gap
        Layout.preferredWidth: Math.round((Workspace.comparison.active ? 280 : 218) * Theme.unit) * figureGrid.columns + (figureGrid.columns - 1) * figureGrid.columnSpacing
        visible: Views.lesson.figures.length > 0

        Cells {
            id: figureGrid

            anchors { left: parent.left; right: parent.right; verticalCenter: parent.verticalCenter; margins: Theme.gap }
            columnSpacing: 2 * Theme.margin
            columns: root.hasCharts || Views.lesson.sliders.length > 0 ? 1 : Math.max(1, Math.min(3, Views.lesson.figures.length))
            rowSpacing: 0

            Repeater {
                model: readings.named(Views.lesson.figures)

                FigureLine {
                    width: (parent as Cells)?.cellWidth ?? 0
                }
            }
        }
    }
}
