import QtQuick

// A grid of equal columns for a Repeater. In Qt 6.4 a layout crashes when its delegates are replaced.
Grid {
    readonly property real cellWidth: (width - (columns - 1) * columnSpacing) / columns
}
