import QtQuick

// Lets a Repeater's rows tell their parent that Return or Escape has ended one.
Column {
    signal finished
}
