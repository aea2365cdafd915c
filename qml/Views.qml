pragma Singleton
import QtQuick
import KanbanFlow.Core

// The views of the workspace that several panes share.
QtObject {
    readonly property Advisor advisor: Advisor {}
    readonly property Editor editor: Editor {}
    readonly property Exporter exporter: Exporter {}
    readonly property HelpView help: HelpView {}
    readonly property LessonView lesson: LessonView {}
    readonly property LessonWriter writer: LessonWriter {}
    // The lesson editor's controls show.
    readonly property bool writing: Workspace.authoring.active && !Workspace.presenting && !pictureOnly

    // The picture has the whole screen.
    property bool pictureOnly: false
    // The audience sees only black.
    property bool blank: false

    signal tableRequested(PlotSource source)
}
