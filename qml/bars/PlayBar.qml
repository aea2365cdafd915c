import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    required property bool fits
    property bool showsCharts: true
    property bool showsCode: false
    // Space and "." are then the clicker's.
    required property bool clickerInUse

    signal zoomRequested(real factor)
    signal fitRequested

    color: Theme.surface
    implicitHeight: Theme.barHeight + history.height

    component TimeLabel: PlainText {
        color: Theme.mutedText
        font.pixelSize: Theme.smallFont
    }

    TimelineBar {
        id: historyScrubber
    }

    KeyShortcut {
        command: "seek back"
        onActivated: historyScrubber.seekBy(-5)
    }

    KeyShortcut {
        command: "seek on"
        onActivated: historyScrubber.seekBy(5)
    }

    RowLayout {
        id: history

        x: Theme.margin
        y: Theme.gap / 3
        width: parent.width - 2 * x
        spacing: Theme.gap / 3

        TimeLabel {
            objectName: "history begin"
            text: historyScrubber.beginText
        }

        HistoryBar {
            Layout.fillWidth: true
            scrubber: historyScrubber
        }

        TimeLabel {
            Layout.minimumWidth: 32 * Theme.unit
            horizontalAlignment: Text.AlignRight
            text: historyScrubber.endText
        }

        TimeLabel {
            text: `· ${historyScrubber.paceText}`
            visible: historyScrubber.paceText !== ""
        }
    }

    Rectangle {
        width: parent.width
        height: Theme.line
        color: Theme.outline
    }

    RowLayout {
        anchors { fill: parent; leftMargin: Theme.margin; rightMargin: Theme.margin; topMargin: history.height }
        spacing: Theme.gap / 3

        FlatButton {
            readonly property bool resting: Workspace.playback.paused || Workspace.playback.over

            objectName: "play"
            corner: height / 2
            fill: Theme.accent
            iconName: resting ? "play" : "pause"
            implicitHeight: Math.round(42 * Theme.unit)
            implicitWidth: implicitHeight
            ink: Theme.textOnAccent
            command: root.clickerInUse ? "pause show" : "play"
            tip: resting ? qsTr("Play") : qsTr("Pause")
            onActivated: Workspace.playback.over ? Workspace.session.restart() : Workspace.playback.paused = !Workspace.playback.paused
        }

        FlatButton {
            objectName: "step back"
            iconName: "step-back"
            command: "step back"
            onActivated: Workspace.playback.stepBack()
        }

        FlatButton {
            objectName: "step"
            available: !Workspace.playback.over
            iconName: "step"
            command: root.clickerInUse ? "" : "step"
            tip: Actions.labelOf("step")
            onActivated: Workspace.playback.step()
        }

        FlatButton {
            objectName: "skip"
            available: !Workspace.playback.over
            iconName: "skip"
            command: Workspace.playback.rewound ? "present time" : "skip"
            onActivated: Workspace.playback.rewound ? historyScrubber.seekTo(1) : Workspace.playback.skipToSteadyState()
        }

        FlatButton {
            objectName: "restart"
            iconName: "restart"
            command: "restart"
            tip: Workspace.watch.active ? qsTr("Replay the history from its start") : qsTr("Start again, with the sliders as they are")
            onActivated: Workspace.session.restart()
        }

        PlainText {
            Layout.leftMargin: Theme.gap / 2
            color: Theme.mutedText
            text: qsTr("Speed")
            visible: root.width > 900 * Theme.unit
        }

        SpeedControl {
            Layout.fillWidth: false
            Layout.preferredWidth: Math.min(240 * Theme.unit, root.width * 0.21)
        }

        Item {
            Layout.fillWidth: true
        }

        FlatButton {
            objectName: "what if"
            available: Workspace.comparison.canBranch
            command: "what if"
            text: qsTr("What if…")
            tip: qsTr("Go on from here with other settings, beside the flow as it was")
            onActivated: Workspace.comparison.branch()
        }

        PlainText {
            Layout.margins: Theme.gap / 2
            objectName: "time"
            font.bold: true
            text: historyScrubber.nowText

            HoverHandler {
                id: timeHover
            }

            Tip {
                text: qsTr("Flow time since the start. Every figure is in flow time, so none depends on the speed.")
                visible: timeHover.hovered
            }
        }

        FlatButton {
            objectName: "zoom out"
            iconName: "minus"
            command: "zoom out"
            onActivated: root.zoomRequested(0.8)
        }

        FlatButton {
            objectName: "zoom in"
            iconName: "plus"
            command: "zoom in"
            onActivated: root.zoomRequested(1.25)
        }

        FlatButton {
            objectName: "fit"
            available: !root.fits
            iconName: "fit"
            command: "fit"
            onActivated: root.fitRequested()
        }

        FlatButton {
            objectName: "charts"
            iconName: "chart"
            ink: root.showsCharts ? Theme.accent : Theme.text
            command: "charts"
            tip: root.showsCharts ? qsTr("Hide the charts") : qsTr("Show the charts")
            onActivated: root.showsCharts = !root.showsCharts
        }

        FlatButton {
            objectName: "code"
            iconName: "code"
            ink: root.showsCode ? Theme.accent : Theme.text
            command: "code"
            tip: root.showsCode ? qsTr("Hide the code") : qsTr("Show the flow as C++, and its log")
            onActivated: root.showsCode = !root.showsCode
        }
    }
}
