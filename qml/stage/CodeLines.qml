import QtQuick

// Holds the size of type, for a Repeater's delegates to find on their parent.
Column {
    property int pixels
}
