import QtQuick
import KanbanFlow
import KanbanFlow.Core

Item {
    id: root

    // By the names that a lesson has for them, with commas between.
    property string names: "throughput,lead_time,queues"
    // There may be room for fewer than were asked for.
    readonly property int count: Math.max(1, Math.min(names.split(",").length, Math.floor(width / (245 * Theme.unit))))
    readonly property string shown: names.split(",").slice(0, count).join()
    readonly property int chartWidth: (width - (count - 1) * Theme.gap) / count

    Row {
        spacing: Theme.gap

        TimeChart {
            width: root.chartWidth
            height: root.height
            measure: ChartFeed.Throughput
            visible: root.shown.includes("throughput")
        }

        TimeChart {
            width: root.chartWidth
            height: root.height
            measure: ChartFeed.LeadTime
            visible: root.shown.includes("lead_time")
        }

        TimeChart {
            width: root.chartWidth
            height: root.height
            measure: ChartFeed.Queues
            visible: root.shown.includes("queues")
        }
    }
}
