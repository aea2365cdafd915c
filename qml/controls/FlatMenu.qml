import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

Menu {
    width: Math.round(360 * Theme.unit)
    padding: Theme.gap / 2

    background: Card {
        border.color: Theme.edge
    }
}
