import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// All that stands above the stage.
ColumnLayout {
    id: root

    required property bool hasRoom

    signal notesRequested
    signal linkRequested
    signal insertRequested

    spacing: Theme.gap / 2

    // A layout with nothing left to show would keep its old height.
    Item {
        Layout.bottomMargin: -root.spacing
    }

    WriterBar {
        Layout.fillHeight: false
        visible: Views.writing
    }

    LessonBar {
        Layout.fillHeight: Views.lesson.slide
        visible: Views.lesson.open
        onNotesRequested: root.notesRequested()
    }

    Choice {
        Accessible.name: qsTr("The program's flows")
        objectName: "watched flows"
        currentIndex: Workspace.watch.flowIndex
        displayText: Workspace.document.title
        model: Workspace.watch.flowTitles
        visible: Workspace.watch.flowTitles.length > 1
        onActivated: index => Workspace.watch.flowIndex = index
    }

    NoticeBar {
        Layout.fillWidth: true
        // The other modes need the room more than the description, and a step has its own words.
        visible: showsError || (text !== "" && !Workspace.session.scripted && ((Workspace.session.mode === Session.Run && root.hasRoom) || Workspace.watch.active || tone !== Notice.Plain))
    }

    ExportBar {
        Layout.fillWidth: true
    }

    EditBar {
        visible: Workspace.session.mode === Session.Edit && Workspace.session.editable
        onInsertRequested: root.insertRequested()
        onLinkRequested: root.linkRequested()
    }

    PlainText {
        Layout.fillWidth: true
        color: Theme.warning
        text: qsTr("This flow has no scenario file of its own, so it can take no edits or cues.")
        visible: Workspace.session.mode >= Session.Edit && !Workspace.session.editable
    }

    VerdictBar {
        Layout.fillWidth: true
        offersFix: !Workspace.session.scripted
        visible: Workspace.session.showsVerdict
    }

    CompareBar {
        visible: Workspace.session.mode === Session.Compare && Workspace.comparison.active && !Workspace.comparison.branched
    }

    PlainText {
        Layout.fillWidth: true
        objectName: "difference"
        color: Theme.accent
        text: qsTr("Changed: %1").arg(Workspace.comparison.difference)
        visible: Workspace.session.mode === Session.Compare && Workspace.comparison.difference !== ""
    }

    BranchBar {
        visible: Workspace.comparison.branched
    }
}
