#include "base/diagnostic.h"

#include "engine/text.h"

#include <algorithm>
#include <cassert>
#include <format>

namespace kanbanflow {
namespace {

std::string listOf(std::vector<Diagnostic> diagnostics) {
    assert(!diagnostics.empty());
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& one) {
        return std::pair(one.place.line, one.place.column);
    });
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines.push_back(diagnostic.place.text() + ": " + diagnostic.message);
    }
    if (lines.size() >= InputError::mostListed) {
        lines.push_back(say("There may be more errors than these %1.", lines.size()));
    }
    return joinWith(lines, "\n");
}

} // namespace

std::string Place::text() const {
    return line > 0 ? std::format("{}:{}:{}", origin, line, column) : origin;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(listOf(diagnostics)),
      diagnostics_(std::make_shared<std::vector<Diagnostic>>(std::move(diagnostics))) {}

} // namespace kanbanflow
