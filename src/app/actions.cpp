#include "app/actions.h"

#include "engine/text.h"

#include <algorithm>
#include <cassert>

namespace kanbanflow {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const ActionGroup> allActions() {
    using enum SessionKind;
    constexpr SessionKinds running{flow, lesson, authoring, watch};
    constexpr SessionKinds simulated{flow, lesson, authoring};
    static const std::vector<ActionGroup> groups{
        {sayLater("Time"),
         {{"play", "Space", sayLater("Pause or play"), running},
          {"step back", ",", sayLater("Step back one event"), running},
          {"step", ".", sayLater("Step on one event"), running},
          {"seek back", "[", sayLater("Five seconds back"), running},
          {"seek on", "]", sayLater("Five seconds on"), running},
          {"present time", "Ctrl+End S", sayLater("Back to the present"), running},
          {"skip", "S", sayLater("Skip to the steady state"), simulated},
          {"restart", "Ctrl+R", sayLater("Start again"), running},
          {"what if", "W", sayLater("What if, from here"), simulated}}},
        {sayLater("Picture"),
         {{"zoom in", "+ = Ctrl++", sayLater("Zoom in")},
          {"zoom out", "- Ctrl+-", sayLater("Zoom out")},
          {"fit", "F Ctrl+0", sayLater("Fit the whole flow")},
          {"picture only", "P", sayLater("Only the picture")},
          {"one more", "Ctrl+Up", sayLater("One more tray or fork")},
          {"one fewer", "Ctrl+Down", sayLater("One fewer")},
          {"stopwatch", "I", sayLater("Time the next item")},
          {"charts", "C", sayLater("Show or hide the charts")},
          {"code", "K", sayLater("Show or hide the code")},
          {"close fork", "Esc", sayLater("Close the fork's card")},
          {"", "Left Right", sayLater("Go to a node or link")},
          {"", "Up Down", sayLater("Go to a fork")},
          {"", "Shift+Left Shift+Right Shift+Up Shift+Down", sayLater("Move the view")}}},
        {sayLater("Editing"),
         {{"add node", "A Ins", sayLater("Add a node")},
          {"link to", "T", sayLater("Link to a node")},
          {"insert into", "I", sayLater("Insert in a link")},
          {"rename", "F2", sayLater("Rename")},
          {"duplicate", "Ctrl+D", sayLater("Duplicate")},
          {"delete", "Del Backspace", sayLater("Delete")},
          {"select all", "Ctrl+A", sayLater("Select all")},
          {"tidy", "Ctrl+Shift+T", sayLater("Tidy")},
          {"repair", "Ctrl+Return", sayLater("Take the first repair")},
          {"undo", "Ctrl+Z", sayLater("Undo")},
          {"redo", "Ctrl+Shift+Z Ctrl+Y", sayLater("Redo")},
          {"", "Ctrl+Left Ctrl+Right Ctrl+Up Ctrl+Down", sayLater("Move nodes, or a cue")}}},
        {sayLater("Lessons"),
         {{"lessons", "Ctrl+L", sayLater("Choose a lesson")},
          {"next step", "PgDown", sayLater("Next step")},
          {"previous step", "PgUp", sayLater("Previous step")},
          {"", "1 2 3 4 5 6", sayLater("Give a prediction")},
          {"clear votes", "0", sayLater("Take the answers back")},
          {"solution", "Ctrl+Return", sayLater("Show the solution")},
          {"script", "L", sayLater("Leave the step, or return"), {flow, invalidFlow, lesson}},
          {"replay step", "R", sayLater("Play the step again")},
          {"notes", "N", sayLater("Speaker notes")},
          {"capture step", "A", sayLater("Add a step, while writing"), {authoring}},
          {"write lesson", "", sayLater("Write a lesson on this flow"), {flow, lesson}},
          {"change lesson", "", sayLater("Change this lesson"), {flow, invalidFlow, lesson}}}},
        {sayLater("Presenting"),
         {{"present", "F5 Shift+F5", sayLater("Present")},
          {"stop presenting", "Esc", sayLater("Stop presenting")},
          {"advance show", "Space PgDown", sayLater("Next step")},
          {"pause show", "Z", sayLater("Pause or play")},
          {"blank", "B .", sayLater("Blank screen")},
          {"spotlight", "O", sayLater("Spotlight")},
          {"pen", "D", sayLater("Draw with a pen")},
          {"wipe", "E", sayLater("Wipe the drawing")},
          {"swap screens", "X", sayLater("Swap the screens")}}},
        {sayLater("Files"),
         {{"new", "Ctrl+N", sayLater("New")},
          {"open", "Ctrl+O", sayLater("Open…")},
          {"open recent", "Ctrl+Shift+O", sayLater("Open recent…")},
          {"import", "Ctrl+I", sayLater("Import a table or a trace…")},
          {"paste", "Ctrl+V", sayLater("Paste a table")},
          {"save", "Ctrl+S", sayLater("Save"), {flow, invalidFlow, lesson, authoring}},
          {"save as", "Ctrl+Shift+S", sayLater("Save as…"), {flow, invalidFlow, lesson, authoring}},
          {"export diagram", "", sayLater("Export the diagram…")},
          {"export model", "", sayLater("Save the measured model…"), {watch}},
          {"export report", "", sayLater("Export a report…"), running},
          {"export handout", "", sayLater("Export a handout…")},
          {"hand in", "", sayLater("Save my answers…")},
          {"record", "Ctrl+Shift+R", sayLater("Record, or stop"), {flow}},
          {"export video", "Ctrl+Shift+E", sayLater("Export a video…"), running},
          {"export last", "Ctrl+Shift+L", sayLater("Export the last 30 seconds…"), running}}},
        {sayLater("Window"),
         {{"menu", "F10", sayLater("Menu")},
          {"examples", "Ctrl+E", sayLater("Choose an example")},
          {"run mode", "Ctrl+1", sayLater("Run"), {flow, lesson, watch}},
          {"explore mode", "Ctrl+2", sayLater("Explore"), {flow, lesson, watch}},
          {"compare mode", "Ctrl+3", sayLater("Compare"), {flow, lesson}},
          {"edit mode", "Ctrl+4", sayLater("Edit"), {flow, lesson}},
          {"record mode", "Ctrl+5", sayLater("Record"), {flow, lesson}},
          {"theme", "Ctrl+T", sayLater("Light or dark")},
          {"motion", "Ctrl+M", sayLater("Reduce motion")},
          {"full screen", "F11", sayLater("Full screen")},
          {"help", "H", sayLater("Help")},
          {"keys", "F1 ?", sayLater("Keyboard shortcuts")},
          {"quit", "Ctrl+Q", sayLater("Quit")}}},
    };
    return groups;
}

const Action* findAction(std::string_view name) {
    for (const ActionGroup& group : allActions()) {
        if (const auto found = std::ranges::find(group.actions, name, &Action::name);
            found != group.actions.end()) {
            return &*found;
        }
    }
    return nullptr;
}

bool isActionEnabled(std::string_view name, SessionKind session) {
    const Action* action = findAction(name);
    assert(action != nullptr);
    return action->sessions.contains(session);
}

std::string shownKeys(const Action& action) {
    const std::string first(action.keys.substr(0, action.keys.find(' ')));
    const std::string last(action.keys.substr(action.keys.find_last_of(" +") + 1));
    return action.name.empty()
               ? first + (std::ranges::count(action.keys, ' ') > 1 ? " … " : ", ") + last
               : first;
}

} // namespace kanbanflow
