import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

// The flow as a C++ program, and the log of its trays.
RowLayout {
    id: root

    required property bool showsCode
    required property bool showsLog

    spacing: Theme.gap / 2

    component Heading: PlainText {
        x: Theme.gap
        height: Theme.controlHeight + Theme.gap / 2
        font.bold: true
    }

    CodeView {
        id: view

        logLines: Math.max(0, (logCard.height - logHeading.height - Theme.gap) / (1.2 * Theme.font))
        showsCode: root.visible && root.showsCode
        showsLog: root.visible && root.showsLog
    }

    Card {
        Layout.fillHeight: true
        Layout.fillWidth: true
        visible: root.showsCode

        Heading {
            id: heading

            text: qsTr("This flow in C++")
        }

        FlatButton {
            anchors { right: parent.right; top: parent.top; margins: Theme.gap / 3 }
            objectName: "copy code"
            text: qsTr("Copy")
            tip: qsTr("Copy the whole program")
            onActivated: view.copy()
        }

        Flickable {
            id: page

            anchors { fill: parent; margins: Theme.gap; topMargin: heading.height; rightMargin: Theme.gap / 3 }
            Accessible.name: heading.text
            activeFocusOnTab: true
            boundsBehavior: Flickable.StopAtBounds
            clip: true
            contentHeight: code.height
            contentWidth: code.width
            // The builder calls come last.
            onContentHeightChanged: contentY = Math.max(0, contentHeight - height)
            onHeightChanged: contentY = Math.max(0, contentHeight - height)
            Keys.onDownPressed: contentY = Math.min(Math.max(0, contentHeight - height), contentY + 3 * Theme.font)
            Keys.onUpPressed: contentY = Math.max(0, contentY - 3 * Theme.font)

            ScrollBar.horizontal: Scroller {}
            ScrollBar.vertical: Scroller {}

            PlainText {
                id: code

                objectName: "program"
                // Eighty columns fit, as far as that stays legible.
                font { family: Theme.codeFamily; pixelSize: Math.max(Math.ceil(Theme.smallestText), Math.min(Theme.font, page.width / 49.5)) }
                Accessible.name: view.code
                text: CodeColors.styled(view.code, Theme.dark)
                textFormat: Text.StyledText
            }
        }

        FocusRing {
            visible: page.activeFocus
        }
    }

    Card {
        id: logCard

        Layout.fillHeight: true
        Layout.preferredWidth: Math.round(108 * Theme.unit)
        clip: true
        visible: root.showsLog

        Heading {
            id: logHeading

            text: qsTr("Log")
        }

        PlainText {
            x: Theme.gap
            y: logHeading.height
            objectName: "log"
            font.family: Theme.codeFamily
            text: view.log
        }

        HoverHandler {
            id: hover
        }

        Tip {
            text: qsTr("[card:item] as a producer fills a tray, and card:item as a consumer empties it.")
            visible: hover.hovered
        }
    }
}
