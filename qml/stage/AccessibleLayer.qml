import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Lays the nodes and links over the painted stage, for the keyboard and for screen readers.
FocusScope {
    id: root

    required property StageItem stage

    Accessible.name: qsTr("Picture")
    Accessible.role: Accessible.Grouping
    objectName: "stage spots"
    activeFocusOnTab: true
    clip: activeFocus
    Keys.onPressed: event => {
        const across = { [Qt.Key_Left]: -1, [Qt.Key_Right]: 1 }[event.key] ?? 0;
        const down = { [Qt.Key_Up]: -1, [Qt.Key_Down]: 1 }[event.key] ?? 0;
        event.accepted = across !== 0 || down !== 0;
        if (event.accepted && event.modifiers & Qt.ShiftModifier)
            stage.panBy(Qt.point(-60 * across * Theme.unit, -60 * down * Theme.unit));
        else if (across !== 0)
            elements.move(across);
        else if (down !== 0)
            elements.moveFork(down);
    }

    AccessibleStage {
        id: elements

        stage: root.stage
    }

    Repeater {
        model: elements.entries

        Item {
            id: element

            required property AccessibleEntry modelData
            readonly property rect area: modelData ? modelData.rect : Qt.rect(0, 0, 0, 0)

            x: area.x
            y: area.y
            width: area.width
            height: area.height
            Accessible.description: modelData ? modelData.description : ""
            Accessible.name: modelData ? modelData.name : ""
            Accessible.role: Accessible.Graphic
            focus: modelData !== null && modelData.current

            FocusRing {
                anchors.margins: -5 * Theme.line
                visible: element.activeFocus
            }
        }
    }
}
