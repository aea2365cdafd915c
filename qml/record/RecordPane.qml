import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Card {
    id: root

    component CueField: KeyRow {
        Layout.alignment: Qt.AlignTop
        Layout.fillWidth: true
        Layout.preferredWidth: 1
        labelWidth: Math.round(58 * Theme.unit)
    }

    implicitHeight: content.implicitHeight + 2 * Theme.gap

    CueTrack {
        id: track

        active: root.visible
    }

    ColumnLayout {
        id: content

        anchors { fill: parent; margins: Theme.gap }
        spacing: Theme.gap / 1.5

        RowLayout {
            Layout.fillHeight: false
            spacing: Theme.gap / 2

            FlatButton {
                objectName: "record"
                available: Workspace.session.editable
                fill: Workspace.flow.recording ? Theme.danger : Theme.accent
                ink: Theme.textOnAccent
                command: root.visible ? "record" : ""
                text: Workspace.flow.recording ? qsTr("■ Stop") : qsTr("● Record")
                tip: qsTr("Start again, and note what you do as cues")
                onActivated: Workspace.flow.recording ? Workspace.flow.stopRecording() : Workspace.flow.startRecording()
            }

            FlatButton {
                objectName: "preview"
                text: qsTr("Preview")
                tip: qsTr("Play the cues from the start")
                onActivated: Workspace.session.restart()
            }

            FlatButton {
                objectName: "add caption"
                available: Workspace.session.editable && !Workspace.flow.recording
                text: qsTr("Add caption")
                tip: qsTr("At the time that is shown")
                onActivated: {
                    track.addCaption();
                    caption.begin();
                }
            }

            FlatButton {
                objectName: "delete cue"
                available: track.selected >= 0
                text: qsTr("Delete")
                tip: qsTr("Delete the selected cue")
                onActivated: track.erase()
            }

            PlainText {
                Layout.fillWidth: true
                color: Theme.mutedText
                horizontalAlignment: Text.AlignHCenter
                text: track.timeText
            }

            FlatButton {
                objectName: "export last"
                available: !Views.exporter.busy
                text: qsTr("Last 30 s…")
                tip: qsTr("Export what has just happened. It needs no recording.")
                onActivated: Views.exporter.prepareLastSeconds()
            }

            FlatButton {
                objectName: "export video"
                available: !Views.exporter.busy
                text: qsTr("Export…")
                tip: qsTr("Render the flow with its cues")
                onActivated: Views.exporter.prepareScript()
            }
        }

        CueLane {
            Layout.fillWidth: true
            Layout.preferredHeight: Math.round(64 * Theme.unit)
            enabled: !Workspace.flow.recording
            track: track

            Repeater {
                model: track.labels.length

                CueMarker {}
            }
        }

        GridLayout {
            columnSpacing: Theme.margin
            columns: 4
            enabled: track.selected >= 0
            opacity: enabled ? 1 : 0.5
            rowSpacing: 0

            CueField { modelData: track.fields[0] }
            CueField { id: caption; Layout.columnSpan: 3; modelData: track.fields[1] }
            CueField { modelData: track.fields[3] }
            CueField { modelData: track.fields[4] }
            CueField { modelData: track.fields[5] }
            CueField { modelData: track.fields[2]; Layout.preferredWidth: 2; labelWidth: Math.round(30 * Theme.unit) }
        }
    }
}
