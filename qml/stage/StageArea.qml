import QtQuick
import KanbanFlow
import KanbanFlow.Core

// The stage and, in a comparison, its variant beside it.
Item {
    id: root

    required property bool editing
    readonly property bool fits: own.fits && (!Workspace.comparison.active || rival.fits)
    readonly property bool moving: own.moving || (Workspace.comparison.active && rival.moving)

    readonly property StageItem item: own.item

    signal picked(int node, int link)

    function fit(): void {
        own.fit();
        rival.fit();
    }
    function takeFocus(): void {
        editLayer.forceActiveFocus();
    }
    function zoomBy(factor: real): void {
        own.zoomBy(factor);
        rival.zoomBy(factor);
    }

    KeyShortcut {
        command: root.editing ? "" : "one more"
        onActivated: own.item.stepSelected(1)
    }

    KeyShortcut {
        command: root.editing ? "" : "one fewer"
        onActivated: own.item.stepSelected(-1)
    }

    StagePane {
        id: rival

        width: Math.floor(root.width / 2)
        height: root.height
        label: Workspace.comparison.baselineName
        showsRival: true
        visible: Workspace.comparison.active
    }

    StagePane {
        id: own

        x: Workspace.comparison.active ? rival.width : 0
        width: root.width - x
        height: root.height
        editing: root.editing
        label: Workspace.comparison.active ? Workspace.comparison.ownName : ""
        onPicked: (node, link) => root.picked(node, link)

        EditLayer {
            id: editLayer

            anchors.fill: own.item
            stage: own.item
            visible: root.editing
        }
    }

    Rectangle {
        x: rival.width
        y: Theme.gap
        width: Theme.line
        height: root.height - 2 * y
        color: Theme.outline
        visible: Workspace.comparison.active
    }
}
