#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace kanbanflow {

struct MarkOptions {
    std::string lesson;
    std::vector<std::string> files;
};

/// Prints a CSV row for each file of answers. Throws InputError only for the lesson.
void mark(const MarkOptions& options, std::ostream& out);

} // namespace kanbanflow
