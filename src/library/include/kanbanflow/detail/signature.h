#pragma once

#include "../reply.h"

#include <tuple>

namespace kanbanflow::detail {

template <class Function>
struct SignatureOf;

template <class R, class... P>
struct SignatureOf<std::function<R(P...)>> {
    using Value = R;
    using Parameters = std::tuple<P...>;
    /// Both are void if there is no parameter.
    using First = std::remove_cvref_t<std::tuple_element_t<0, std::tuple<P..., void>>>;
    using Last = std::remove_cvref_t<std::tuple_element_t<sizeof...(P), std::tuple<void, P...>>>;
};

/// The result and parameters of a function, or of a lambda whose parameters are not `auto`.
template <class Fn>
using Signature = SignatureOf<decltype(std::function(std::declval<std::decay_t<Fn>>()))>;

template <class Fn>
concept HasSignature = requires { typename Signature<Fn>; };

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// Calls `fn`, and gives Nothing in place of void.
template <class Fn, class... Arguments>
auto invokeForValue(Fn&& fn, Arguments&&... arguments) {
    if constexpr (std::is_void_v<std::invoke_result_t<Fn, Arguments...>>) {
        std::invoke(std::forward<Fn>(fn), std::forward<Arguments>(arguments)...);
        return Nothing{};
    } else {
        return std::invoke(std::forward<Fn>(fn), std::forward<Arguments>(arguments)...);
    }
}

} // namespace kanbanflow::detail
