#pragma once

#include <functional>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kanbanflow {

/// Gives a message in the user's language. Any thread may call it.
using Translator = std::string (*)(const char* english);

/// With none, which is how a program starts, messages are English.
void setTranslator(Translator translator);

namespace detail {

std::string fillIn(const char* english, std::initializer_list<std::string> arguments);

template <class T>
std::string asArgument(const T& value) {
    if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else {
        return std::string(value);
    }
}

} // namespace detail

/// A message for people: translated, and with the arguments in place of %1 to %9.
template <class... Arguments>
std::string say(const char* english, const Arguments&... arguments) {
    return detail::fillIn(english, {detail::asArgument(arguments)...});
}

// These two are plain loops, because a range pipeline at each of their many call sites makes up a
// large part of the compile time.

/// As in joinWith(names, ", ").
template <class Texts>
std::string joinWith(const Texts& texts, std::string_view separator) {
    std::string joined;
    for (std::string_view prefix; const auto& text : texts) {
        joined.append(std::exchange(prefix, separator)).append(text);
    }
    return joined;
}

/// The results of `function` for each element, as in mapped(nodes, &NodeSpec::name).
template <class Container = void>
auto mapped(const auto& range, auto function) {
    using Element = std::remove_cvref_t<decltype(std::invoke(function, *range.begin()))>;
    std::conditional_t<std::is_void_v<Container>, std::vector<Element>, Container> results;
    for (auto&& element : range) {
        results.push_back(std::invoke(function, element));
    }
    return results;
}

/// Marks a literal for translators where it is written, for a `say` elsewhere to translate.
constexpr const char* sayLater(const char* english) { return english; }

} // namespace kanbanflow
