import QtQuick
import QtQuick.Layouts
import KanbanFlow

Sheet {
    id: root

    readonly property bool isStill: Views.exporter.format >= 3

    component Label: PlainText {
        color: Theme.mutedText
    }

    component ChartToggle: Tab {
        required property int bit

        Accessible.role: Accessible.CheckBox
        Accessible.checked: selected
        outlined: true
        selected: (Views.exporter.charts & bit) !== 0
        onActivated: Views.exporter.charts ^= bit
    }

    Connections {
        function onPrepared(): void {
            problem.text = "";
            root.open();
        }

        target: Views.exporter
    }

    GridLayout {
        columnSpacing: Theme.margin
        columns: 2
        rowSpacing: Theme.gap * 0.8

        PlainText {
            Layout.columnSpan: 2
            font { pixelSize: Theme.largeFont; bold: true }
            text: Views.exporter.subject
        }

        Label { text: qsTr("Format") }

        Choice {
            Layout.fillWidth: true
            Accessible.name: qsTr("Format")
            objectName: "video format"
            focus: true
            model: [qsTr("MP4, for slides and browsers"), qsTr("WebM"), qsTr("GIF"), qsTr("PNG, a still of this moment"), qsTr("SVG, a still that scales")]
            popup.width: width
            onActivated: index => Views.exporter.format = index
        }

        Label { text: qsTr("Size") }

        Choice {
            Layout.fillWidth: true
            Accessible.name: qsTr("Size")
            objectName: "video size"
            currentIndex: 2
            model: ["480p", "720p", "1080p", "1440p", "2160p (4K)"]
            popup.width: width
            onActivated: index => Views.exporter.height = parseInt(textAt(index))
        }

        Label { text: qsTr("Frames a second") }

        Choice {
            Layout.fillWidth: true
            Accessible.name: qsTr("Frames a second")
            currentIndex: 2
            enabled: !root.isStill
            model: ["10", "25", "30", "50", "60"]
            popup.width: width
            onActivated: index => Views.exporter.fps = parseInt(textAt(index))
        }

        Label { text: qsTr("Length") }

        ValueField {
            id: length

            Layout.fillWidth: true
            Accessible.name: qsTr("Length")
            objectName: "video length"
            enabled: !root.isStill
            horizontalAlignment: TextInput.AlignLeft
            placeholderText: title.selected ? qsTr("%1, and the title card").arg(Views.exporter.lengthText) : Views.exporter.lengthText
            placeholderTextColor: Theme.mutedText
            value: Views.exporter.duration
            onEntered: typed => Views.exporter.duration = typed
        }

        Label { text: qsTr("Show") }

        Row {
            spacing: Theme.gap / 3

            ChartToggle { bit: 1; enabled: !Views.exporter.lesson; text: qsTr("Throughput") }
            ChartToggle { bit: 2; enabled: !Views.exporter.lesson; text: qsTr("Lead time") }
            ChartToggle { bit: 4; enabled: !Views.exporter.lesson; text: qsTr("Queues") }

            Tab {
                id: title

                Accessible.role: Accessible.CheckBox
                Accessible.checked: selected
                available: Views.exporter.format <= 1
                outlined: true
                selected: Views.exporter.titleCard && enabled
                text: qsTr("Title card")
                onActivated: Views.exporter.titleCard = !Views.exporter.titleCard
            }
        }

        PlainText {
            id: problem

            Layout.columnSpan: 2
            Layout.fillWidth: true
            Layout.preferredWidth: 0
            color: Theme.danger
            visible: text !== ""
            wrapMode: Text.Wrap
        }

        Row {
            Layout.alignment: Qt.AlignRight
            Layout.columnSpan: 2
            spacing: Theme.gap / 1.5

            FlatButton {
                objectName: "render"
                fill: Theme.accent
                ink: Theme.textOnAccent
                text: qsTr("Export…")
                onActivated: {
                    problem.text = Views.exporter.start(Theme.dark);
                    if (problem.text === "")
                        root.close();
                }
            }

            FlatButton {
                text: qsTr("Cancel")
                onActivated: root.close()
            }
        }
    }
}
