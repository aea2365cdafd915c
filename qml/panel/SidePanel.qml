import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    property bool showsFigures: true

    function reveal(node: int, link: int): void {
        list.positionViewAtIndex(sliders.shown.select(node, link), ListView.Contain);
    }

    color: Theme.surface

    Sliders {
        id: sliders
    }

    FigureRows {
        id: readings
    }

    ListView {
        id: list

        anchors { left: parent.left; right: parent.right; top: parent.top; bottom: others.top }
        objectName: "sliders"
        boundsBehavior: Flickable.StopAtBounds
        cacheBuffer: 0
        // Enough that Tab always finds the next group.
        displayMarginBeginning: 500 * Theme.unit
        displayMarginEnd: 500 * Theme.unit
        clip: true
        currentIndex: -1
        model: sliders.shown

        ScrollBar.vertical: Scroller {}
        delegate: FocusScope {
            id: group

            required property int index
            required property SliderGroup modelData

            width: ListView.view.width
            height: rows.height + Theme.gap * 1.5
            onActiveFocusChanged: if (activeFocus) ListView.view.positionViewAtIndex(index, ListView.Contain)

            Rectangle {
                x: Theme.margin
                width: rows.width
                height: Theme.line
                color: Theme.outline
                visible: group.index > 0
            }

            Column {
                id: rows

                x: Theme.margin
                y: Theme.gap * 0.8
                width: parent.width - 2 * Theme.margin
                spacing: Theme.gap / 3

                PlainText {
                    width: parent.width
                    maximumLineCount: 2
                    wrapMode: Text.Wrap
                    font.bold: true
                    objectName: "slider group"
                    color: group.modelData?.limits ? Theme.warning : Theme.text
                    text: !group.modelData ? "" : group.modelData.limits ? qsTr("%1 · bottleneck").arg(group.modelData.title) : group.modelData.title
                }

                Repeater {
                    model: group.modelData ? group.modelData.sliders : []

                    SettingSlider {
                        width: parent ? parent.width : 0
                    }
                }
            }
        }
    }

    Column {
        id: others

        anchors { left: parent.left; right: parent.right; bottom: rule.top; leftMargin: Theme.margin; rightMargin: Theme.margin }
        height: visible ? implicitHeight : 0
        bottomPadding: Theme.gap / 2
        spacing: Theme.gap / 3
        topPadding: Theme.gap / 2
        visible: sliders.shown.large

        PlainText {
            width: parent.width
            color: Theme.mutedText
            font.pixelSize: Theme.smallFont
            text: qsTr("Click a node or a link in the picture for its sliders.")
            visible: !sliders.shown.all
            wrapMode: Text.Wrap
        }

        FlatButton {
            objectName: "all sliders"
            implicitHeight: Math.round(30 * Theme.unit)
            text: sliders.shown.all ? qsTr("Fewer sliders") : qsTr("All sliders")
            onActivated: sliders.shown.all = !sliders.shown.all
        }
    }

    Rectangle {
        id: rule

        anchors { left: parent.left; right: parent.right; bottom: figures.top; bottomMargin: Theme.gap * 0.7 }
        height: Theme.line
        color: Theme.outline
    }

    Column {
        id: figures

        anchors { left: parent.left; right: parent.right; bottom: parent.bottom; margins: Theme.margin; bottomMargin: Theme.gap * 0.7 }
        height: visible ? implicitHeight : 0
        visible: root.showsFigures

        Row {
            anchors.right: parent.right
            visible: Workspace.comparison.active

            Repeater {
                model: [Workspace.comparison.baselineName, Workspace.comparison.ownName]

                PlainText {
                    required property int index
                    required property string modelData

                    width: 0.31 * (parent?.parent?.width ?? 0)
                    color: Theme.series[1 - index]
                    font { pixelSize: Theme.smallFont; bold: true }
                    horizontalAlignment: Text.AlignRight
                    maximumLineCount: 2
                    text: modelData
                    wrapMode: Text.Wrap
                }
            }
        }

        Repeater {
            model: readings.all

            FigureLine {
                width: parent ? parent.width : 0
            }
        }
    }

    Rectangle {
        width: Theme.line
        height: parent.height
        color: Theme.outline
    }
}
