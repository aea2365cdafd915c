import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

RowLayout {
    id: root

    readonly property list<real> speeds: [0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 50, 100]

    function stopFor(speed: real): int {
        let stop = 0;
        while (stop < speeds.length - 1 && speeds[stop] * speeds[stop + 1] < speed * speed)
            ++stop;
        return stop;
    }

    spacing: Theme.gap / 3

    FlatSlider {
        Layout.fillWidth: true
        Layout.margins: Theme.gap / 3
        Accessible.name: qsTr("Speed")
        objectName: "speed"
        to: root.speeds.length - 1
        value: root.stopFor(Workspace.playback.speed)
        onMovedTo: stop => Workspace.playback.speed = root.speeds[stop]
    }

    ValueField {
        Accessible.name: qsTr("Speed")
        objectName: "speed value"
        value: `${Workspace.playback.speed}×`
        onEntered: typed => {
            const speed = parseFloat(typed.replace(",", "."));
            if (isFinite(speed))
                Workspace.playback.speed = speed;
        }
    }
}
