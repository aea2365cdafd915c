#pragma once

#include "engine/types.h"

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

namespace kanbanflow {

/// Gives each name a number, from 0, in the order in which they come.
class NameTable {
public:
    NameTable() = default;
    NameTable(NameTable&&) = default;
    NameTable& operator=(NameTable&&) = default;
    ~NameTable() = default;

    std::int32_t idOf(std::string_view name) {
        if (const auto known = ids_.find(name); known != ids_.end()) {
            return known->second;
        }
        ids_.emplace(names_.emplace_back(name), size());
        return size() - 1;
    }
    const std::string& operator[](std::int32_t id) const { return names_[id]; }
    std::int32_t size() const { return static_cast<std::int32_t>(ids_.size()); }

private:
    /// A deque, since the keys are views of these.
    std::deque<std::string> names_;
    std::unordered_map<std::string_view, std::int32_t> ids_;
};

/// One piece of work on one item.
struct Span {
    /// Any number that the spans of one item share.
    std::int32_t item = none;
    std::int32_t stage = none;
    std::int32_t worker = none;
    bool failed = false;
    /// Both are 0 if the records have no clock.
    Nanos start = 0;
    Nanos end = 0;
    /// How much of that time was the stage's own work.
    Nanos work = 0;
};

/// What happened, whichever tool wrote it down.
struct Records {
    std::vector<Span> spans;
    NameTable stages;
    NameTable workers;
    bool hasClock = true;
    /// The times have waits in them, and so tell nothing of how many workers there are.
    bool includesWaiting = false;
    /// All items were there from the start.
    bool isOneBatch = false;
};

} // namespace kanbanflow
