import QtCharts
import QtQuick
import KanbanFlow
import KanbanFlow.Core

// The only user of Qt Charts.
Item {
    id: root

    required property ChartFeed feed
    // Room for the width of a line that runs along an edge.
    readonly property int bleed: 3 * Theme.line
    readonly property real overshoot: bleed / Math.max(1, height)

    function restyle(): void {
        for (let index = 0; index < view.count; ++index) {
            const line = view.series(index) as LineSeries;
            line.color = Theme.series[index];
            line.style = Qt.SolidLine + index % 5;
            line.width = 2.4 * Theme.unit;
        }
    }

    Component.onCompleted: {
        for (let index = 0; index < Theme.series.length; ++index)
            feed.addLine(view.createSeries(ChartView.SeriesTypeLine, "", across, up));
        restyle();
    }

    Connections {
        function onChanged(): void {
            root.restyle();
        }
        function onUnitChanged(): void {
            root.restyle();
        }

        target: Theme
    }

    ChartView {
        id: view

        objectName: "chart view"
        anchors { fill: parent; margins: -root.bleed }
        antialiasing: true
        backgroundColor: "transparent"
        enabled: false
        legend.visible: false
        plotArea: Qt.rect(root.bleed, 0, Math.max(1, root.width), Math.max(1, height))

        ValuesAxis {
            id: across

            max: 1
            visible: false
        }

        ValuesAxis {
            id: up

            min: -root.overshoot
            max: 1 + root.overshoot
            visible: false
        }
    }
}
