import QtQuick
import KanbanFlow
import KanbanFlow.Core

Item {
    id: root

    enum Page { Fixes, Targets, Theory, Sweep, HeatMap, CumulativeFlow, LeadTimes, States, Forks, Follow }

    readonly property int page: tabs.currentIndex

    ListView {
        id: tabs

        width: root.width
        height: Theme.controlHeight
        interactive: false
        model: [qsTr("Fixes"), qsTr("Targets"), qsTr("Theory"), qsTr("Sweep"), qsTr("Heat map"), qsTr("Cumulative"),
                qsTr("Lead times"), qsTr("States"), qsTr("Forks"), qsTr("Follow")]
        orientation: ListView.Horizontal
        spacing: 2 * Theme.line

        delegate: Tab {
            required property int index
            required property string modelData

            selected: ListView.isCurrentItem
            text: modelData
            onActivated: ListView.view.currentIndex = index
        }
    }

    FlatButton {
        anchors.right: parent.right
        objectName: "report"
        available: !Views.exporter.busy
        iconName: "export"
        // With little room, the tabs come first.
        text: root.width - tabs.contentWidth > 130 * Theme.unit ? qsTr("Report") : ""
        tip: Actions.labelOf("export report")
        onActivated: Views.exporter.exportReport()
    }

    Item {
        anchors { fill: parent; topMargin: tabs.height + Theme.gap / 2 }

        FixesPage {
            anchors.fill: parent
            visible: root.page === ExplorePane.Fixes
        }

        TargetsPage {
            anchors.fill: parent
            visible: root.page === ExplorePane.Targets
        }

        TheoryPage {
            anchors.fill: parent
            visible: root.page === ExplorePane.Theory
        }

        SweepPage {
            anchors.fill: parent
            heatMap: root.page === ExplorePane.HeatMap
            visible: root.page === ExplorePane.Sweep || heatMap
        }

        PlotCard {
            id: historyCard

            anchors.fill: parent
            source: history.plot
            visible: root.page >= ExplorePane.CumulativeFlow

            FlatButton {
                anchors { right: parent.right; top: parent.top; rightMargin: 2 * Theme.controlHeight; topMargin: Theme.gap / 3 }
                height: Math.round(26 * Theme.unit)
                objectName: "follow newest"
                text: qsTr("Newest item")
                tip: qsTr("Or click a product or a tray's card in the picture")
                visible: root.page === ExplorePane.Follow
                onActivated: history.followNewestItem()
            }
        }
    }

    HistoryView {
        id: history

        subject: historyCard.visible ? HistoryView.CumulativeFlow + root.page - ExplorePane.CumulativeFlow : HistoryView.Hidden
    }
}
