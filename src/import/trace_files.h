#pragma once

#include "import/assumptions.h"
#include "import/records.h"
#include "import/table_import.h"

namespace kanbanflow {

bool looksLikeJson(std::string_view text);

/// Of a trace in the Chrome, OpenTelemetry, Jaeger or Zipkin format. Throws InputError.
Records readTraces(std::string_view text, const ImportRequest& request, Assumptions& assumptions);

} // namespace kanbanflow
