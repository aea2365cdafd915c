#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kanbanflow {

/// What the active session is. `invalidFlow` is the flow session while its flow cannot run.
enum class SessionKind : std::uint8_t { flow, invalidFlow, lesson, authoring, watch };

class SessionKinds {
public:
    constexpr SessionKinds(std::initializer_list<SessionKind> kinds) {
        for (const SessionKind kind : kinds) {
            bits_ |= getBit(kind);
        }
    }
    constexpr bool contains(SessionKind kind) const { return (bits_ & getBit(kind)) != 0; }

private:
    static constexpr unsigned getBit(SessionKind kind) { return 1U << static_cast<unsigned>(kind); }

    unsigned bits_ = 0;
};

/// Something that a button, a menu entry or a key does. The menu, F1 and the manual read this.
struct Action {
    /// By which QML binds it. Empty for keys that go to whatever has the focus.
    std::string_view name;
    /// With spaces between; the usual one first.
    std::string_view keys;
    /// In English, to be passed to `say`.
    const char* label = "";
    /// Those that enable it.
    SessionKinds sessions{SessionKind::flow, SessionKind::invalidFlow, SessionKind::lesson,
                          SessionKind::authoring, SessionKind::watch};
};

struct ActionGroup {
    const char* title = "";
    std::vector<Action> actions;
};

std::span<const ActionGroup> allActions();
/// Null if there is no such action.
const Action* findAction(std::string_view name);
bool isActionEnabled(std::string_view name, SessionKind session);
/// In short, as in "Ctrl+S" or "Left … Down".
std::string shownKeys(const Action& action);

} // namespace kanbanflow
