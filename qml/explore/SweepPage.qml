import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

ColumnLayout {
    id: root

    required property bool heatMap

    spacing: Theme.gap / 2

    SweepView {
        id: sweep

        active: root.visible
        heatMap: root.heatMap
    }

    RowLayout {
        Layout.fillHeight: false
        spacing: Theme.gap / 2

        Choice {
            Accessible.name: qsTr("The setting to vary")
            objectName: "first setting"
            currentIndex: sweep.first
            model: sweep.settings
            onActivated: index => sweep.first = index
        }

        Choice {
            Accessible.name: qsTr("The second setting to vary")
            currentIndex: sweep.second
            model: sweep.settings
            visible: root.heatMap
            onActivated: index => sweep.second = index
        }

        PlainText {
            Layout.fillWidth: true
            objectName: "sweep status"
            color: Theme.mutedText
            font.pixelSize: Theme.smallFont
            text: sweep.status
        }

        FlatButton {
            objectName: "cancel sweep"
            implicitHeight: Math.round(30 * Theme.unit)
            text: qsTr("Stop")
            tip: qsTr("Stop refining, and keep what has been measured")
            visible: sweep.busy
            onActivated: sweep.cancel()
        }
    }

    RowLayout {
        spacing: Theme.gap

        PlotCard {
            source: sweep.throughput
        }

        PlotCard {
            source: sweep.leadTime
        }
    }
}
