import QtQuick
import QtQuick.Layouts
import KanbanFlow

// What can be done to the lesson that is being written.
RowLayout {
    id: root

    component Tool: FlatButton {
        horizontalPadding: Theme.gap * 0.8
    }

    spacing: Theme.gap / 2

    Tool {
        objectName: "capture step"
        command: root.visible ? "capture step" : ""
        text: qsTr("Add step")
        tip: qsTr("A new step after this one, with the sliders, the speed and the view as they are now")
        onActivated: Views.writer.capture()
    }

    Tool {
        objectName: "add slide"
        text: qsTr("Add slide")
        tip: qsTr("A step with only words, as for a recap")
        onActivated: Views.writer.addSlide()
    }

    Tool {
        objectName: "keep sliders"
        available: !Views.lesson.slide
        text: qsTr("Keep sliders")
        tip: qsTr("Make this step begin with the sliders, the speed and the view as they are now")
        onActivated: Views.writer.keepSliders()
    }

    Tool {
        objectName: "add prediction"
        available: !Views.lesson.slide && !Views.writer.working
        text: qsTr("Add prediction")
        tip: qsTr("First move a slider. The class is asked what that change will do")
        visible: !Views.writer.hasExercise
        onActivated: Views.writer.addPrediction()
    }

    Tool {
        objectName: "add challenge"
        available: !Views.lesson.slide && !Views.writer.working
        text: qsTr("Add challenge")
        tip: qsTr("First move the sliders to a good flow. The class is to do as well, with the fewest forks and trays")
        visible: !Views.writer.hasExercise
        onActivated: Views.writer.addChallenge()
    }

    Tool {
        objectName: "work out"
        available: !Views.writer.working
        text: qsTr("Update answer")
        tip: qsTr("Work the answer out again, after the flow has changed")
        visible: Views.writer.hasExercise
        onActivated: Views.writer.workOutAnswer()
    }

    Tool {
        objectName: "remove question"
        text: qsTr("Remove question")
        visible: Views.writer.hasExercise
        onActivated: Views.writer.removeExercise()
    }

    Item {
        Layout.fillWidth: true
    }

    UndoButtons {}
}
