import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

ComboBox {
    id: root

    focusPolicy: Qt.StrongFocus
    font.pixelSize: Theme.font
    implicitHeight: Math.round(30 * Theme.unit)
    implicitWidth: Math.round(230 * Theme.unit)
    popup.width: Math.round(440 * Theme.unit)
    palette { window: Theme.surface; dark: Theme.text; mid: Theme.outline }

    background: Card {
        border.color: Theme.edge

        FocusRing {
            visible: root.visualFocus
        }
    }
    indicator: PlainText {
        x: root.width - width
        height: root.height
        Accessible.ignored: true
        rightPadding: Theme.gap * 0.6
        text: "▾"
    }
    contentItem: PlainText {
        elide: Text.ElideMiddle
        leftPadding: Theme.gap * 0.6
        text: root.displayText
    }
    delegate: ItemDelegate {
        id: entry

        required property int index
        required property string modelData

        width: ListView.view ? ListView.view.width : 0
        height: Math.round(30 * Theme.unit)
        objectName: `choice ${modelData}`
        verticalPadding: 0

        background: Rectangle {
            color: entry.ListView.isCurrentItem ? Theme.accentTint : Theme.surface
        }
        contentItem: PlainText {
            elide: Text.ElideMiddle
            text: entry.modelData
        }
    }
}
