import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Card {
    id: root

    required property PlotSource source

    Layout.fillHeight: true
    Layout.fillWidth: true
    Accessible.name: source.title
    Accessible.role: Accessible.Chart

    PlotItem {
        id: plot

        anchors.fill: parent
        objectName: `plot ${root.source.title}`
        colors: Theme
        source: root.source
        unit: Theme.unit
    }

    MouseArea {
        id: area

        anchors.fill: parent
        hoverEnabled: true
        onClicked: mouse => plot.click(Qt.point(mouse.x, mouse.y))
    }

    ChartButtons {
        source: root.source
    }

    Tip {
        text: root.source.tip
        visible: area.containsMouse && text !== ""
    }
}
