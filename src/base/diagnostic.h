#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace kanbanflow {

/// Where something was written. A command-line argument has no line.
struct Place {
    std::string origin;
    int line = 0;
    int column = 0;

    /// As in "flow.toml:3:1".
    std::string text() const;
};

/// One thing that is wrong with what a user wrote.
struct Diagnostic {
    enum class Code : std::uint8_t {
        badValue,
        unknownKey,
        missingKey,
        unknownName,
        nameTaken,
        noEffect,
        wrongKinds,
        badShape
    };

    Code code = Code::badValue;
    Place place;
    std::string message;
};

/// Refuses an input. `what` has a line "place: message" for each diagnostic, in the file's order.
class InputError : public std::runtime_error {
public:
    /// A reader gives up listing errors at this many.
    static constexpr std::size_t mostListed = 100;

    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(const std::string& origin, const std::string& cause)
        : InputError({{.place = {origin}, .message = cause}}) {}

    /// In the order in which they were found. There is one at least.
    const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }
    const char* cause() const { return diagnostics().front().message.c_str(); }

private:
    /// Shared, since an exception must be safe to copy.
    std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

/// For a caller that only wants to know whether some input will do: the result, or the error.
template <class Read>
std::expected<std::invoke_result_t<Read>, InputError> attempt(const Read& read) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Read>>) {
            read();
            return {};
        } else {
            return read();
        }
    } catch (const InputError& error) {
        return std::unexpected(error);
    }
}

} // namespace kanbanflow
