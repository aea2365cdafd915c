import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

// Rows of keys, which scroll so that the one with the keyboard's focus shows.
Flickable {
    id: root

    property alias fields: repeater.model
    property alias moreFields: more.model
    readonly property Item focused: Window.activeFocusItem

    signal finished

    function beginFirst(): void {
        (repeater.itemAt(0) as KeyRow).begin();
    }

    boundsBehavior: Flickable.StopAtBounds
    clip: true
    contentHeight: rows.height + Theme.gap
    onFocusedChanged: {
        const at = focused ? focused.mapToItem(rows, 0, 0) : Qt.point(-1, 0);
        if (at.x >= 0 && at.y >= 0 && at.y < rows.height)
            contentY = Math.max(Math.min(contentY, at.y - Theme.gap / 3), at.y + 2 * Theme.controlHeight - height);
        returnToBounds();
    }

    ScrollBar.vertical: Scroller {}

    KeyRows {
        id: rows

        x: Theme.margin
        width: root.width - 2 * x
        onFinished: root.finished()

        Repeater {
            id: repeater

            KeyRow {
                width: parent ? parent.width : 0
                onFinished: (parent as KeyRows).finished()
            }
        }

        Repeater {
            id: more

            KeyRow {
                width: parent ? parent.width : 0
                onFinished: (parent as KeyRows).finished()
            }
        }
    }
}
