import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

RowLayout {
    id: root

    spacing: Theme.gap

    TheoryView {
        id: theory

        active: root.visible
    }

    Card {
        Layout.fillHeight: true
        Layout.fillWidth: true

        Flickable {
            anchors { fill: parent; margins: Theme.line }
            boundsBehavior: Flickable.StopAtBounds
            clip: true
            contentHeight: notes.height

            ScrollBar.vertical: Scroller {}

            PlainText {
                id: notes

                width: parent.width
                objectName: "theory"
                elide: Text.ElideNone
                padding: Theme.gap
                text: theory.text
                textFormat: Text.StyledText
                wrapMode: Text.Wrap
            }
        }
    }

    PlotCard {
        source: theory.limits
    }
}
