import QtQuick
import KanbanFlow

// Names come from users' files, so no text is ever taken for markup.
Text {
    Accessible.name: text
    Accessible.role: Accessible.StaticText
    color: Theme.text
    elide: Text.ElideRight
    font.pixelSize: Theme.font
    textFormat: Text.PlainText
    verticalAlignment: Text.AlignVCenter
}
