#pragma once

#include "import/records.h"

namespace kanbanflow {

/// Tells failed work by the word in a log's column of outcomes.
class Outcomes {
public:
    bool isFailure(std::string_view word);
    /// How the words were read. Empty if there were none.
    std::string note() const;

private:
    NameTable words_;
    std::vector<bool> failures_;
};

} // namespace kanbanflow
