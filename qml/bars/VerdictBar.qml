import QtQuick
import QtQuick.Controls
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    property bool offersFix: true
    readonly property FixRow best: Views.advisor.best

    color: Views.advisor.alarming ? Theme.warningTint : Theme.goodTint
    // Two lines fit, so that a new verdict seldom rescales the picture.
    implicitHeight: Math.max(Math.round(48 * Theme.unit), label.implicitHeight + Theme.gap / 2)
    radius: Theme.radius

    RowLayout {
        anchors { fill: parent; leftMargin: Theme.margin; rightMargin: Theme.gap / 2 }
        spacing: Theme.gap / 2

        PlainText {
            id: label

            Layout.fillWidth: true
            objectName: "verdict"
            elide: Text.ElideNone
            font.pixelSize: Theme.font + 1
            text: Views.advisor.verdict
            textFormat: Text.StyledText
            wrapMode: Text.Wrap
        }

        FlatButton {
            id: whyButton

            objectName: "why"
            fill: Theme.surface
            text: qsTr("Why?")
            onActivated: why.visible = !why.visible

            Popup {
                id: why

                x: whyButton.width - width
                y: whyButton.height + Theme.gap
                width: Math.min(0.75 * root.width, 620 * Theme.unit)
                closePolicy: Popup.CloseOnEscape | Popup.CloseOnPressOutsideParent
                focus: true
                margins: Theme.gap
                padding: Theme.margin

                background: Card {
                    border.color: Theme.edge
                }

                contentItem: PlainText {
                    objectName: "reasons"
                    elide: Text.ElideNone
                    lineHeight: 1.15
                    text: qsTr("%1\n\nThis is the long run, with the settings as they are now. It is worked out from theory and simulations.").arg(Views.advisor.why)
                    wrapMode: Text.Wrap
                }
            }
        }

        FlatButton {
            objectName: "undo"
            fill: Theme.surface
            text: qsTr("Undo")
            tip: qsTr("Take back the last change (%1)").arg(Actions.keysOf("undo")[0])
            visible: Workspace.session.canUndo && root.offersFix
            onActivated: Workspace.session.undo()
        }

        FlatButton {
            Layout.minimumWidth: 140 * Theme.unit
            objectName: "best fix"
            available: root.best !== null
            fill: Theme.accent
            ink: Theme.textOnAccent
            text: root.best ? qsTr("Best fix: %1").arg(root.best.benefit) : Views.advisor.searching ? qsTr("Searching…") : qsTr("No fix")
            tip: root.best ? `${root.best.change}\n${root.best.effect}` : ""
            visible: root.offersFix
            onActivated: root.best.apply()
        }
    }
}
