import QtQuick

// Lets the entries of a Repeater see what a click is to do.
Flow {
    property bool choosing: false
}
