#pragma once

namespace kanbanflow {

/// Has every message of the application given in the user's language, if there is a file for it.
void installTranslation();

} // namespace kanbanflow
