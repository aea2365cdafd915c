import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

// Shows a value, and lets it be typed over.
TextField {
    id: root

    required property string value
    property bool invalid: false
    // For one that is empty, and must be noticed.
    property bool hasFrame: false
    // For long text, which is better mended than typed again.
    property bool keepsBadText: false
    // The crash copy may hold what is being typed here.
    property bool isStaged: false

    signal entered(string typed)
    // The text has been edited, and not yet entered.
    signal staged(string typed)
    signal cancelled
    // Return has ended the typing.
    signal done

    function commit(): void {
        const typed = text;
        // First, since what follows may ask for a commit again.
        reset();
        if (typed !== value)
            entered(typed);
    }
    // It gives the keys back to the window, so that Space pauses again.
    function submit(): void {
        const typed = text;
        commit();
        if (invalid && keepsBadText) {
            text = typed;
            stage();
        } else {
            focus = false;
            done();
        }
    }
    // Before a command that must not miss what has been typed.
    function finish(): void {
        if (text !== value)
            focus = false;
    }
    function stage(): void {
        isStaged = true;
        staged(text);
    }
    function reset(): void {
        if (isStaged)
            Workspace.files.clearPendingEdit();
        isStaged = false;
        text = value;
        if (activeFocus)
            selectAll();
        else
            cursorPosition = 0;
    }

    bottomPadding: 0
    color: invalid ? Theme.danger : Theme.text
    font { pixelSize: Theme.font; bold: true }
    horizontalAlignment: TextInput.AlignRight
    hoverEnabled: true
    implicitHeight: Math.round(25 * Theme.unit)
    implicitWidth: Math.max(62 * Theme.unit, contentWidth + leftPadding + rightPadding + 2)
    leftPadding: Theme.gap / 2
    maximumLength: 16
    rightPadding: Theme.gap / 2
    selectByMouse: true
    selectedTextColor: Theme.textOnAccent
    selectionColor: Theme.accent
    topPadding: 0
    verticalAlignment: TextInput.AlignVCenter
    Component.onCompleted: reset()
    onValueChanged: reset()
    // The first click selects it all, so that typing replaces the value.
    onActiveFocusChanged: selectSoon.running = activeFocus
    onTextEdited: stage()
    onEditingFinished: commit()
    onVisibleChanged: if (!visible) focus = false
    Keys.onEnterPressed: submit()
    Keys.onReturnPressed: submit()
    Keys.onEscapePressed: {
        reset();
        cancelled();
        focus = false;
    }

    Timer {
        id: selectSoon

        interval: 0
        onTriggered: if (root.text === root.value) root.selectAll()
    }

    background: Rectangle {
        border {
            color: root.invalid ? Theme.danger : root.activeFocus ? Theme.accent : Theme.edge
            width: root.activeFocus ? 2 * Theme.line : root.hovered || root.invalid || root.hasFrame ? Theme.line : 0
        }
        color: Theme.background
        radius: Theme.radius * 0.6
    }
}
