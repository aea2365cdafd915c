#pragma once

#include "engine/setting.h"

#include <deque>
#include <memory>
#include <span>

namespace kanbanflow {

/// One state of a document.
struct Version {
    /// The text with `moves` written in.
    std::string fullText() const;

    /// Null for a flow that has no source text, such as a compiled one.
    std::shared_ptr<const std::string> text;
    /// What sliders have changed since. Patching the text would be too slow for a drag.
    std::vector<Setting> moves;
    /// Unique among the versions of one `TextDocument`.
    std::int64_t number = 0;
    /// The number of the latest version that changed more than sliders.
    std::int64_t edit = 0;
    /// Where the change was made, for undo and redo to show: in a lesson, the index of the step.
    int location = 0;
};

/// The text of a scenario or a lesson, with its undo history. With `continues`, a change is merged
/// into the undo step before it.
class TextDocument {
public:
    /// Starts a new history.
    void reset(std::shared_ptr<const std::string> text, std::vector<Setting> moves = {});
    void addText(std::string text, bool continues = false, int location = 0);
    void addMoves(std::span<const Setting> settings, bool continues);

    /// `offset` is -1 for undo and 1 for redo.
    bool canMove(int offset) const {
        return currentIndex_ + offset >= 0 && currentIndex_ + offset < std::ssize(versions_);
    }
    /// Returns the location of the change that was undone or redone.
    int move(int offset);
    const Version& getVersion() const { return versions_[currentIndex_]; }

private:
    void add(Version version, bool continues);

    std::deque<Version> versions_{1};
    int currentIndex_ = 0;
    std::int64_t lastNumber_ = 0;
};

} // namespace kanbanflow
