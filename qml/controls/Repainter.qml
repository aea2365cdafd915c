import QtQuick

// Under Wayland a window gets an empty buffer as its frame comes or goes, and Qt's software
// renderer draws only what has changed. A veil too thin to see makes it draw everything.
Rectangle {
    id: root

    readonly property int windowState: Window.visibility

    anchors.fill: parent
    color: "#01808080"
    visible: false
    onWindowStateChanged: {
        if (Qt.platform.pluginName.startsWith("wayland"))
            flicker.restart();
    }

    // The compositor answers at a time of its own.
    SequentialAnimation {
        id: flicker

        loops: 8

        PropertyAction { target: root; property: "visible"; value: true }
        PauseAnimation { duration: 100 }
        PropertyAction { target: root; property: "visible"; value: false }
        PauseAnimation { duration: 100 }
    }
}
