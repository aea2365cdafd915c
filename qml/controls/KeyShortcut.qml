import QtQuick
import KanbanFlow.Core

Shortcut {
    // A name in the table of actions, or nothing.
    property string command

    sequences: Actions.keysOf(command)
}
