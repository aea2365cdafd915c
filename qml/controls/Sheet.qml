import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

// A dialog in the middle of the window.
Popup {
    x: Math.round((parent.width - width) / 2)
    y: Math.round((parent.height - height) / 2)
    focus: true
    modal: true
    padding: Theme.margin

    background: Card {
        border.color: Theme.edge
    }
}
