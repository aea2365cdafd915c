#pragma once

#include <optional>
#include <tuple>
#include <utility>

namespace kanbanflow {

/// Remembers the values that a signal last announced.
template <class... Values>
class ChangeDetector {
public:
    /// Stores `values`, and returns whether they differ from those of the previous call.
    bool update(const Values&... values) {
        if (last_ && *last_ == std::tie(values...)) {
            return false;
        }
        last_.emplace(values...);
        return true;
    }

private:
    std::optional<std::tuple<Values...>> last_;
};

} // namespace kanbanflow
