import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// The stage, with all that the mode or the lesson's step puts above and below it.
ColumnLayout {
    id: root

    readonly property bool editing: Workspace.session.mode === Session.Edit && Workspace.session.editable
    readonly property bool moving: stage.moving
    readonly property bool showsCode: !Views.pictureOnly && (transport.showsCode || Views.lesson.showsCode)
    readonly property bool showsLog: !Views.pictureOnly && (transport.showsCode || Views.lesson.showsLog)
    // Code and stage cannot both be read from afar on a narrow screen, unless the lines are short.
    readonly property bool codeAlone: Workspace.session.scripted && showsCode && !largeSource.hasSource && width < 900 * Theme.unit

    readonly property bool isSlide: Views.lesson.slide && !Views.pictureOnly
    readonly property StageItem stageItem: stage.item
    // On a small screen the picture needs the room more than the charts.
    readonly property bool isShort: height < 560 * Theme.unit && !Workspace.presenting

    signal picked(int node, int link)
    signal notesRequested

    function focusStage(): void {
        stage.takeFocus();
    }

    spacing: 0

    Picker {
        id: linkPicker

        names: visible ? Views.editor.nodeNames : []
        title: qsTr("Link to")
        onPicked: index => Views.editor.linkTo(index)
    }

    Picker {
        id: insertPicker

        names: visible ? Views.editor.linkNames : []
        title: qsTr("Insert in")
        onPicked: index => Views.editor.insertInto(index)
    }

    BarsAboveStage {
        Layout.fillHeight: root.isSlide
        Layout.margins: Theme.margin
        Layout.topMargin: Theme.gap * 0.8
        Layout.bottomMargin: 0
        hasRoom: !root.isShort
        visible: !Views.pictureOnly
        onInsertRequested: insertPicker.open()
        onLinkRequested: linkPicker.open()
        onNotesRequested: root.notesRequested()
    }

    RowLayout {
        Layout.fillHeight: true
        spacing: 0
        visible: !root.isSlide

        SourcePane {
            id: largeSource

            Layout.fillHeight: true
            Layout.margins: Theme.gap
            pixels: Math.max(8, Math.min(0.58 * root.width / 45, (height - Theme.gap) / Math.max(1, lineCount) / 1.32))
            implicitHeight: 0
            visible: hasSource && Views.lesson.showsCode && !Views.pictureOnly
        }

        CodePane {
            Layout.fillHeight: true
            Layout.fillWidth: root.codeAlone
            Layout.margins: Theme.gap
            Layout.leftMargin: Theme.margin
            Layout.preferredWidth: showsCode ? Math.min(0.6 * root.width, 790 * Theme.unit) : implicitWidth
            showsCode: root.showsCode
            showsLog: root.showsLog
            visible: (showsCode || showsLog) && !largeSource.visible && !Workspace.playback.sketching
        }

        StageArea {
            id: stage

            Layout.fillWidth: true
            Layout.fillHeight: true
            editing: root.editing
            visible: !root.codeAlone
            onPicked: (node, link) => root.picked(node, link)
        }
    }

    ColumnLayout {
        Layout.fillHeight: false
        Layout.margins: Theme.margin
        Layout.maximumWidth: root.width - 2 * Theme.margin
        Layout.topMargin: 0
        Layout.bottomMargin: Theme.gap
        spacing: 0
        visible: !Views.pictureOnly

        // A layout with nothing left to show would keep its old height.
        Item {}

        StepPanel {
            Layout.preferredHeight: hasCharts ? Math.round((hasTallCharts ? 0.3 : 0.21) * root.height) : -1
            room: root.width - 2 * Theme.margin
            visible: Workspace.session.scripted && !isEmpty && !root.isSlide
        }

        ProblemCard {
            Layout.fillWidth: true
            visible: Workspace.playback.sketching
        }

        RecordPane {
            Layout.fillWidth: true
            visible: Workspace.session.mode === Session.Record
        }

        ExplorePane {
            Layout.fillWidth: true
            Layout.preferredHeight: Math.round(0.43 * root.height)
            visible: Workspace.session.mode === Session.Explore
        }

        RowLayout {
            Layout.preferredHeight: source.hasSource ? source.implicitHeight : Math.round(Math.max(160 * Theme.unit, 0.21 * root.height))
            spacing: Theme.gap
            visible: !Workspace.session.scripted && (Workspace.session.mode === Session.Run || Workspace.session.mode === Session.Compare) && (transport.showsCharts || (source.hasSource && !root.isShort))

            SourcePane {
                id: source

                Layout.alignment: Qt.AlignHCenter
            }

            ChartRow {
                Layout.fillWidth: true
                Layout.fillHeight: true
                visible: transport.showsCharts
            }
        }
    }

    PlayBar {
        id: transport

        Layout.fillWidth: true
        clickerInUse: Workspace.presenting && Workspace.session.scripted
        enabled: !Workspace.playback.sketching
        fits: stage.fits
        showsCharts: !root.isShort
        visible: !Workspace.presenting && !Views.pictureOnly
        onFitRequested: stage.fit()
        onZoomRequested: factor => stage.zoomBy(factor)
    }
}
