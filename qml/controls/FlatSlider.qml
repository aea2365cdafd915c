import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

// A slider over whole-numbered stops.
Slider {
    id: root

    signal movedTo(int stop)

    implicitHeight: Math.round(24 * Theme.unit)
    padding: 0
    snapMode: Slider.SnapAlways
    stepSize: 1
    onMoved: movedTo(Math.round(value))
    Keys.onPressed: event => {
        const steps = {
            [Qt.Key_Home]: -to, [Qt.Key_End]: to,
            [Qt.Key_Down]: -1, [Qt.Key_Up]: 1,
            [Qt.Key_PageDown]: -4, [Qt.Key_PageUp]: 4
        }[event.key];
        if (steps !== undefined) {
            movedTo(Math.max(0, Math.min(to, value + steps)));
            event.accepted = true;
        }
    }

    background: Rectangle {
        y: (root.height - height) / 2
        width: root.width
        height: Math.round(6 * Theme.unit)
        border { color: Theme.edge; width: Theme.line }
        color: Theme.outline
        radius: height / 2

        Rectangle {
            width: root.handle.x + root.handle.width / 2
            height: parent.height
            color: Theme.accent
            radius: height / 2
        }
    }
    handle: Rectangle {
        x: root.visualPosition * (root.width - width)
        y: (root.height - height) / 2
        width: Math.round(22 * Theme.unit)
        height: width
        border { color: Theme.accent; width: Math.round(3 * Theme.unit) }
        color: root.activeFocus ? Theme.accent : Theme.surface
        radius: width / 2

        FocusRing {
            anchors.margins: -3 * Theme.line
            radius: width / 2
            visible: root.visualFocus
        }
    }
}
