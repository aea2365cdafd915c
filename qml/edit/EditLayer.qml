import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Takes the pointer and the keys of the stage while the flow is edited.
MouseArea {
    id: root

    required property StageItem stage
    property point grabbedAt: Qt.point(0, 0)

    function arrow(key: int, modifiers: int, repeats: bool): bool {
        const across = { [Qt.Key_Left]: -1, [Qt.Key_Right]: 1 }[key] ?? 0;
        const down = { [Qt.Key_Up]: -1, [Qt.Key_Down]: 1 }[key] ?? 0;
        if (across === 0 && down === 0)
            return false;
        if (modifiers & Qt.ControlModifier)
            Views.editor.moveBy(Qt.point(40 * across, 40 * down), repeats);
        else
            Views.editor.selectNext(across + down, (modifiers & Qt.ShiftModifier) !== 0);
        gestures.reveal();
        return true;
    }

    Accessible.name: qsTr("Picture: %1").arg(Views.editor.selectionName)
    Accessible.role: Accessible.Canvas
    objectName: "edit layer"
    acceptedButtons: Qt.AllButtons
    activeFocusOnTab: true
    onCanceled: gestures.cancel()
    onDoubleClicked: mouse => {
        if (mouse.button === Qt.LeftButton)
            gestures.doubleClick(Qt.point(mouse.x, mouse.y));
    }
    onPositionChanged: {
        if (pressedButtons === Qt.LeftButton)
            gestures.move(Qt.point(mouseX, mouseY));
        else
            stage.panBy(Qt.point(mouseX - grabbedAt.x, mouseY - grabbedAt.y));
        grabbedAt = Qt.point(mouseX, mouseY);
    }
    onPressed: mouse => {
        // First, so that a field takes what was typed for the selection that it had.
        forceActiveFocus();
        grabbedAt = Qt.point(mouse.x, mouse.y);
        if (mouse.button === Qt.LeftButton)
            gestures.press(grabbedAt, (mouse.modifiers & (Qt.ShiftModifier | Qt.ControlModifier)) !== 0);
    }
    onReleased: gestures.release()
    onVisibleChanged: if (visible) forceActiveFocus()
    Keys.onEscapePressed: pressed ? gestures.cancel() : Views.editor.selectNone()
    Keys.onPressed: event => event.accepted = arrow(event.key, event.modifiers, event.isAutoRepeat)

    EditGestures {
        id: gestures

        editor: Views.editor
        stage: root.stage
    }

    FocusRing {
        anchors.margins: Theme.gap / 3
        border { color: Theme.edge; width: Theme.line }
        visible: root.activeFocus
    }
}
