import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

// Asks for one of a list of names.
Sheet {
    id: root

    required property string title
    property alias names: list.model

    signal picked(int index)

    width: Math.round(560 * Theme.unit)
    height: Math.min(parent.height - 4 * Theme.margin, heading.height + list.contentHeight + 2 * padding)
    onOpened: list.currentIndex = 0

    PlainText {
        id: heading

        width: parent.width
        bottomPadding: Theme.gap / 2
        font.bold: true
        text: root.title
    }

    ListView {
        id: list

        anchors { fill: parent; topMargin: heading.height }
        Accessible.name: root.title
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        focus: true
        keyNavigationWraps: true
        Keys.onReturnPressed: choose(currentIndex)

        function choose(index: int): void {
            root.close();
            root.picked(index);
        }

        ScrollBar.vertical: Scroller {}
        delegate: PlainText {
            required property string modelData

            width: ListView.view.width
            height: Math.round(32 * Theme.unit)
            Accessible.role: Accessible.ListItem
            objectName: `pick ${modelData}`
            elide: Text.ElideMiddle
            leftPadding: Theme.gap
            text: modelData
        }
        highlight: Card {
            border.color: Theme.accent
            color: Theme.accentTint
        }
        highlightMoveDuration: 0
        highlightResizeDuration: 0

        TapHandler {
            id: tap

            onTapped: {
                const at = list.contentItem.mapFromItem(null, tap.point.scenePosition);
                if (list.indexAt(at.x, at.y) >= 0)
                    list.choose(list.indexAt(at.x, at.y));
            }
        }
    }
}
