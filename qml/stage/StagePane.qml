import QtQuick
import KanbanFlow
import KanbanFlow.Core

Item {
    id: root

    property bool showsRival: false
    property string label
    property bool editing: false
    readonly property StageItem item: view
    readonly property bool fits: view.fits
    readonly property bool moving: view.moving

    signal picked(int node, int link)

    function fit(): void {
        view.fit();
    }
    function zoomBy(factor: real): void {
        view.zoomBy(factor, Qt.point(width / 2, height / 2));
    }

    StageItem {
        id: view

        anchors { fill: parent; topMargin: root.label ? Theme.controlHeight : 0 }
        objectName: root.showsRival ? "rival stage" : "stage"
        colors: Theme
        editing: root.editing
        fillColor: Theme.background
        largestFit: (Views.pictureOnly ? 2 : 1.45) * Theme.unit
        pointer: area.containsMouse ? Qt.point(area.mouseX, area.mouseY) : Qt.point(-1e6, -1e6)
        showsRival: root.showsRival
        smallestText: Theme.smallestText
        onPicked: (node, link) => root.picked(node, link)
    }

    MouseArea {
        id: area

        readonly property string tip: containsMouse && !pressed && !root.editing ? view.tip : ""
        property point grabbedAt: Qt.point(0, 0)
        property bool panning: false
        // A touchpad turns the wheel by less than a notch at a time.
        property int turned: 0

        anchors.fill: view
        cursorShape: panning ? Qt.ClosedHandCursor : containsMouse && !root.editing && view.overControl ? Qt.PointingHandCursor : Qt.ArrowCursor
        hoverEnabled: true
        onPressed: {
            grabbedAt = Qt.point(mouseX, mouseY);
            forceActiveFocus();
        }
        onPositionChanged: mouse => {
            const moved = Qt.point(mouse.x - grabbedAt.x, mouse.y - grabbedAt.y);
            if (pressed && (panning || Math.hypot(moved.x, moved.y) > Theme.gap / 2)) {
                panning = true;
                view.panBy(moved);
                grabbedAt = Qt.point(mouse.x, mouse.y);
            }
        }
        onReleased: {
            if (!panning)
                view.click(Qt.point(mouseX, mouseY));
            panning = false;
        }
        onDoubleClicked: {
            if (!view.stepAt(Qt.point(mouseX, mouseY), 0))
                view.fit();
        }
        onWheel: wheel => {
            turned += wheel.angleDelta.y;
            const notches = Math.trunc(turned / 120);
            turned -= 120 * notches;
            if (!view.stepAt(Qt.point(wheel.x, wheel.y), notches))
                view.zoomBy(Math.pow(1.0015, wheel.angleDelta.y), Qt.point(wheel.x, wheel.y));
        }

        Tip {
            x: area.mouseX - width / 2
            // Above the pointer, since − and + come up below it.
            y: area.mouseY - height - 2 * Theme.gap
            text: area.tip
            visible: area.tip !== ""
        }
    }

    PlainText {
        anchors { left: parent.left; right: parent.right; top: parent.top; margins: Theme.margin; topMargin: Theme.gap / 2 }
        color: Theme.series[root.showsRival ? 1 : 0]
        font { pixelSize: Theme.largeFont; bold: true }
        text: root.label
    }

    AccessibleLayer {
        anchors.fill: view
        stage: view
        visible: !root.editing && !root.showsRival
    }

    ForkCard {
        stage: view
    }
}
