import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

// Lies over a step's words while a lesson is written. With the keyboard's focus, it shows them as
// they are typed.
Rectangle {
    id: root

    required property int pixelSize
    // Typed, and not yet in the lesson.
    property bool changed: false

    function commit(): void {
        if (changed) {
            setChanged(false);
            setChanged(!Views.writer.setText(LessonWriter.StepText, area.text));
        }
    }
    function setChanged(isChanged: bool): void {
        if (isChanged)
            Views.writer.stageText(LessonWriter.StepText, area.text);
        else if (changed)
            Workspace.files.clearPendingEdit();
        changed = isChanged;
    }

    border { color: area.activeFocus ? Theme.accent : Theme.edge; width: (area.activeFocus ? 2 : 1) * Theme.line }
    color: scroll.opacity > 0 ? Theme.surface : "transparent"
    radius: Theme.radius * 0.6

    ScrollView {
        id: scroll

        anchors { fill: parent; margins: 2 * Theme.line }
        opacity: area.activeFocus || root.changed ? 1 : 0

        TextArea {
            id: area

            Accessible.name: qsTr("The step's words")
            objectName: "slide words"
            color: Theme.text
            font.pixelSize: root.pixelSize
            padding: Theme.gap / 3
            selectByMouse: true
            selectedTextColor: Theme.textOnAccent
            selectionColor: Theme.accent
            textFormat: TextEdit.PlainText
            wrapMode: TextEdit.Wrap
            Component.onCompleted: text = Views.writer.source
            onActiveFocusChanged: if (!activeFocus) root.commit()
            onTextChanged: root.setChanged(text !== Views.writer.source)
            Keys.onEscapePressed: focus = false
            Keys.onTabPressed: nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)
        }
    }

    PlainText {
        anchors { fill: parent; leftMargin: Theme.gap / 2 }
        color: Theme.mutedText
        font.italic: true
        text: Views.writer.prompt
        visible: Views.lesson.text === "" && scroll.opacity === 0
        wrapMode: Text.Wrap
    }

    Connections {
        function onTypedTextNeeded(): void {
            area.focus = false;
        }

        target: Workspace
    }

    Connections {
        function onStepShown(): void {
            area.text = Views.writer.source;
        }

        target: Views.writer
    }
}
