#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// `source` is the text of this header's own .cpp file.
Scenario translationProcedure(std::string_view source);

} // namespace kanbanflow
