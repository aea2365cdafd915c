import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Sheet {
    id: root

    width: Math.min(parent.width - Theme.margin, Math.round(1060 * Theme.unit))
    height: Math.min(parent.height - Theme.margin, Math.round(660 * Theme.unit))
    onClosed: importer.cancel()

    Importer {
        id: importer

        onReceived: root.open()
    }

    // With the dialog closed too, so that copied cells can be pasted straight onto the window.
    KeyShortcut {
        enabled: !root.visible
        command: "paste"
        onActivated: importer.paste()
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: Theme.gap

        RowLayout {
            Layout.fillHeight: false

            PlainText {
                Layout.fillWidth: true
                font { pixelSize: Theme.largeFont; bold: true }
                text: qsTr("Import a table or a trace")
            }

            FlatButton {
                objectName: "paste"
                command: root.visible ? "paste" : ""
                text: qsTr("Paste cells")
                onActivated: importer.paste()
            }

            FlatButton {
                objectName: "choose table"
                text: qsTr("Open a file…")
                onActivated: Workspace.files.chooseFile()
            }
        }

        PlainText {
            Layout.fillWidth: true
            objectName: "import comparison"
            font.weight: Font.DemiBold
            text: importer.comparison
            visible: text !== ""
            wrapMode: Text.Wrap
        }

        PlainText {
            Layout.fillWidth: true
            objectName: "import message"
            color: importer.failed ? Theme.danger : Theme.mutedText
            maximumLineCount: 7
            text: importer.message || qsTr("Give a row for each stage, under headers such as Stage, Mean (ms) and Workers; or p50 and p99, cv, WIP and Queue. Or open an event log, a board's dates, or what Nextflow, JMeter, Locust, Chrome, OpenTelemetry, Jaeger or Zipkin has written.")
            wrapMode: Text.Wrap
        }

        RowLayout {
            spacing: Theme.gap

            GridView {
                Layout.fillHeight: true
                Layout.fillWidth: true
                boundsBehavior: Flickable.StopAtBounds
                cellHeight: Math.round(27 * Theme.unit)
                cellWidth: Math.floor(width / importer.columns)
                clip: true
                model: importer.cells

                ScrollBar.vertical: Scroller {}
                delegate: PlainText {
                    required property string modelData

                    width: Math.round(135 * Theme.unit)
                    objectName: `cell ${modelData}`
                    font.bold: y === 0
                    text: modelData
                }
            }

            ColumnLayout {
                Layout.fillWidth: false
                Layout.preferredWidth: Math.round(300 * Theme.unit)
                spacing: Theme.gap / 3
                visible: importer.headers.length > 0

                PlainText {
                    font.bold: true
                    leftPadding: Theme.margin
                    text: qsTr("What each column holds")
                }

                KeyPage {
                    Layout.fillHeight: true
                    Layout.fillWidth: true
                    fields: importer.headers
                }
            }
        }

        RowLayout {
            Layout.fillHeight: false
            spacing: Theme.gap / 2

            PlainText {
                text: qsTr("Arrivals")
            }

            ValueField {
                id: arrivals

                Accessible.name: qsTr("Arrivals")
                objectName: "arrivals"
                value: importer.arrivals
                onEntered: typed => importer.arrivals = typed
            }

            PlainText {
                Layout.fillWidth: true
                color: Theme.mutedText
                font.pixelSize: Theme.smallFont
                wrapMode: Text.Wrap
                text: qsTr("As in 50/s or 6/h. Left empty, they are the file's; or, if it has none, the most that the flow can take.")
            }

            FlatButton {
                text: qsTr("Cancel")
                onActivated: root.close()
            }

            FlatButton {
                objectName: "run import"
                available: importer.ready || arrivals.text !== arrivals.value
                fill: Theme.accent
                ink: Theme.textOnAccent
                text: qsTr("Run it")
                onActivated: importer.run()
            }
        }
    }

    Connections {
        function onTableChosen(file: string): void {
            importer.openTable(file);
        }

        target: Workspace.files
    }

    Connections {
        function onTypedTextNeeded(): void {
            root.close();
        }

        target: Workspace
    }
}
