import QtQuick

// Holds places from 0 to 1, for a Repeater's delegates to find on their parent.
Item {
    property list<real> places
}
