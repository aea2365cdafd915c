#pragma once

#include "kanbanflow/detail/box.h"
#include "reply.h"

#include <ranges>
#include <span>
#include <tuple>
#include <vector>

namespace kanbanflow {

/// A body's result that has a different product for each of the node's outputs. An output whose
/// product is std::nullopt gets nothing.
template <class... T>
struct Parts {
    Parts(std::optional<T>... each) : products(std::move(each)...) {} // NOLINT(*-explicit-*)

    std::tuple<std::optional<T>...> products;
};

/// A body's result that is any number of products, each routed by itself.
template <class T>
struct Many : std::vector<T> {
    using std::vector<T>::vector;
};

namespace detail {

template <class T>
struct Unbox {
    T& operator()(Box& box) const { return box.get<T>(); }
};

} // namespace detail

/// A body's parameter that is several products: a range of `T&`, oldest first. It lasts until the
/// job ends.
template <class T>
struct Batch : std::ranges::transform_view<std::span<detail::Box>, detail::Unbox<T>> {
    explicit Batch(std::span<detail::Box> boxes) : Batch::transform_view(boxes, {}) {}
};

/// What goes down an error link.
template <class T = Nothing>
struct Failure {
    std::exception_ptr error;
    /// The body's input, unless the body took it over by value. Take it by reference to keep it.
    std::optional<T> product;
};

/// The inputs of a node whose body has several parameters.
template <class... T>
struct Joined {};

} // namespace kanbanflow
