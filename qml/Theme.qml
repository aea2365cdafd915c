pragma Singleton
import QtQuick
import KanbanFlow.Core

Colors {
    // Every size is a multiple of this, which grows with the window.
    property real unit: 1
    

    // For the picture, in pixels.
    property real smallestText: 11
    readonly property int smallFont: Math.round(13 * unit)
    readonly property int codeFont: Math.max(Math.ceil(smallestText), Math.round(12.4 * unit))
    readonly property string codeFamily: "DejaVu Sans Mono"
    readonly property int font: Math.round(15 * unit)
    readonly property int largeFont: Math.round(21 * unit)
    readonly property int gap: Math.round(12 * unit)
    readonly property int margin: Math.round(18 * unit)
    readonly property int radius: Math.round(9 * unit)
    readonly property int controlHeight: Math.round(36 * unit)
    readonly property int barHeight: Math.round(56 * unit)
    readonly property int line: Math.max(1, Math.round(unit))
}
