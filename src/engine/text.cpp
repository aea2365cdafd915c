#include "engine/text.h"

#include <atomic>

namespace kanbanflow {
namespace {

std::atomic<Translator> installed = nullptr;

} // namespace

void setTranslator(Translator translator) { installed = translator; }

std::string detail::fillIn(const char* english, std::initializer_list<std::string> arguments) {
    const Translator translator = installed;
    const std::string pattern = translator != nullptr ? translator(english) : english;
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto index = static_cast<std::size_t>(pattern[at + 1] - '1');
        if (pattern[at] == '%' && index < arguments.size()) {
            text += arguments.begin()[index];
            ++at;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

} // namespace kanbanflow
