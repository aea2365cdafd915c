import QtQuick
import KanbanFlow

FlatButton {
    required property bool selected

    Accessible.role: Accessible.PageTab
    Accessible.selected: selected
    objectName: text
    fill: selected ? Theme.accentTint : "transparent"
    horizontalPadding: Theme.gap * 0.7
    ink: selected ? Theme.accent : Theme.mutedText
    outlined: selected
}
