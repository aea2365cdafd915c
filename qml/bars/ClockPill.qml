import QtQuick
import KanbanFlow
import KanbanFlow.Core

FlatButton {
    id: root

    readonly property bool forced: Workspace.playback.virtualClockReason !== ""

    objectName: "clock"
    corner: height / 2
    fill: Workspace.playback.onThreads ? Theme.goodTint : forced ? Theme.warningTint : Theme.accentTint
    leftPadding: dot.x + dot.width + Theme.gap * 0.7
    text: Workspace.playback.rewound ? qsTr("Replay") : Workspace.watch.active ? qsTr("Your program") : Workspace.playback.onThreads ? qsTr("Real threads") : forced ? qsTr("Virtual clock (auto)") : qsTr("Virtual clock")
    tip: {
        if (Workspace.watch.active)
            return Workspace.playback.rewound ? qsTr("This is the history. The program goes on meanwhile.") : qsTr("These are the trays of the program itself. The sliders change it as it runs.");
        if (Workspace.playback.rewound)
            return qsTr("This is the history. The flow waits where you left it.");
        if (Workspace.comparison.branched)
            return qsTr("Both futures run on the virtual clock.");
        if (Workspace.playback.onThreads)
            return qsTr("Each working fork is a thread that really waits out its time. Click for the virtual clock, which gives the same figures.");
        if (forced)
            return qsTr("%1 The figures are the same, and real threads return when they can keep time.").arg(Workspace.playback.virtualClockReason);
        return qsTr("The same rules, on simulated time. Click for real threads.");
    }
    onActivated: Workspace.playback.wantsThreads = !Workspace.playback.wantsThreads

    Rectangle {
        id: dot

        x: Theme.gap
        anchors.verticalCenter: parent.verticalCenter
        width: Math.round(11 * Theme.unit)
        height: width
        border {
            color: Workspace.playback.onThreads ? Theme.good : root.forced ? Theme.warning : Theme.accent
            width: 2 * Theme.line
        }
        color: Workspace.playback.onThreads ? Theme.good : "transparent"
        radius: width / 2
    }
}
