#pragma once

#include "../flow_control.h"
#include "../products.h"
#include "box.h"
#include "pending_work.h"
#include "signature.h"

#include <generator>

namespace kanbanflow::detail {

/// The products of one job, on their way into and out of the user's function.
struct Call {
    PendingWork* body = nullptr;
    std::int64_t item = 0;
    std::vector<Box> inputs;
    /// How many of the inputs are those of this job's batch.
    std::size_t batchSize = 0;
    std::vector<Box> outputs;
    /// In place of an output, if the function has returned many products.
    std::vector<Box> many;
    bool hasMany = false;
};

/// Throws std::length_error past the limit of parts in flight, since a generator may never end.
Box& addOneOfMany(Call& call);

/// A node's function with its types erased.
struct NodeCode : Element {
    virtual void invoke(Call& call) = 0;
    /// If it `worksInPlace`: the result replaces the product, which a source is not given.
    virtual void invokeInPlace(Box& product, std::int64_t item) = 0;
    /// Before each run of the flow.
    virtual void rewind() = 0;
    virtual Box failureOf(Box& input, std::exception_ptr error) const = 0;

    int inputs = 0;
    int outputs = 0;
    /// A source that gives no product has run out.
    bool endsWhenEmpty = false;
    bool isAsync = false;
    bool takesBatch = false;
    bool makesMany = false;
    /// It takes at most one product, and at once returns one or nothing at all.
    bool worksInPlace = false;

    /// Its one input is still whole after the function has thrown.
    bool keepsInput = false;
    /// By output; set where it is broadcast.
    std::vector<Box (*)(Box&)> copiers;
};

/// In place of the index of an output.
inline constexpr int errorPort = -1;

struct LinkCode : Element {
    struct Port {
        std::shared_ptr<NodeCode> node;
        int index = 0;
    };

    std::vector<Port> from;
    std::vector<Port> to;
    std::function<bool(Box&)> accepts;
    std::vector<Box> prefill;
};

/// How a function's result is spread over a node's outputs.
template <class R>
struct Results {
    using Out = R;
    static constexpr int count = std::is_same_v<R, Nothing> ? 0 : 1;
    static constexpr bool areMany = false;

    static void store(R result, Call& call, [[maybe_unused]] std::size_t output = 0) {
        if constexpr (count > 0) {
            call.outputs[output].put(std::move(result));
        }
    }
};

template <class R>
    requires isA<R, Many> || isA<R, std::generator>
struct Results<R> {
    using Out = std::ranges::range_value_t<R>;
    static constexpr int count = 1;
    static constexpr bool areMany = true;

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the products are moved out of it.
    static void store(R products, Call& call, std::size_t /*output*/ = 0) {
        call.hasMany = true;
        for (auto&& product : products) {
            if constexpr (isA<R, Many>) {
                addOneOfMany(call).put(Out(std::move(product))); // NOLINT(*-move-forwarding-*)
            } else {
                addOneOfMany(call).put(Out(std::forward<decltype(product)>(product)));
            }
        }
    }
};

template <class T>
struct Results<std::optional<T>> : Results<T> {
    static void store(std::optional<T> result, Call& call, std::size_t output = 0) {
        if (result) {
            Results<T>::store(std::move(*result), call, output);
        }
    }
};

template <class... T>
struct Results<Parts<T...>> {
    using Out = Parts<T...>;
    static constexpr int count = sizeof...(T);
    static constexpr bool areMany = false;
    static_assert(!(Results<T>::areMany || ...), "Each of the Parts is one product, not Many.");

    static void store(Parts<T...> parts, Call& call, std::size_t output = 0) {
        std::apply(
            [&](std::optional<T>&... each) {
                (Results<std::optional<T>>::store(std::move(each), call, output++), ...);
            },
            parts.products);
    }
};

template <class... T>
struct InputOf {
    using Type = Joined<T...>;
    using Failed = Nothing;
};
template <class T>
struct InputOf<T> {
    using Type = T;
    using Failed = T;
};
template <class T>
struct InputOf<Batch<T>> : InputOf<T> {};

template <>
struct InputOf<> {
    using Type = Nothing;
    using Failed = Nothing;
};

template <class Fn>
inline constexpr bool takesReply = isA<typename Signature<Fn>::Last, Reply>;

template <class Fn>
inline constexpr bool takesStop = std::is_same_v<typename Signature<Fn>::First, std::stop_token>;

template <class Fn>
auto resultOf() {
    if constexpr (takesReply<Fn>) {
        return std::type_identity<typename Signature<Fn>::Last::Value>{};
    } else {
        return std::type_identity<std::remove_cvref_t<typename Signature<Fn>::Value>>{};
    }
}

template <class Fn, bool isSource,
          class Indices =
              std::make_index_sequence<std::tuple_size_v<typename Signature<Fn>::Parameters> -
                                       (takesReply<Fn> ? 1 : 0) - (takesStop<Fn> ? 1 : 0)>>
class TypedCode;

/// A generator that has been begun.
template <class Generator>
struct Generating {
    explicit Generating(Generator begun) : products(std::move(begun)), next(products.begin()) {}

    Generator products;
    std::ranges::iterator_t<Generator> next;
};

/// A source's one optional parameter is the item's number. Any other node's are its inputs.
template <class Fn, bool isSource, std::size_t... index>
class TypedCode<Fn, isSource, std::index_sequence<index...>> final : public NodeCode {
    template <std::size_t at>
    using Parameter =
        std::tuple_element_t<at + (takesStop<Fn> ? 1 : 0), typename Signature<Fn>::Parameters>;
    using Returned = decltype(resultOf<Fn>())::type;
    using Spread = Results<ValueOf<Returned>>;
    using Taken =
        std::conditional_t<isSource, InputOf<>, InputOf<std::remove_cvref_t<Parameter<index>>...>>;

    static constexpr bool isBatch = (isA<std::remove_cvref_t<Parameter<index>>, Batch> || ...);
    static constexpr bool isGenerator = isSource && isA<Returned, std::generator>;
    static constexpr bool staysWhole = !isSource && sizeof...(index) == 1 &&
                                       ((isBatch || std::is_reference_v<Parameter<index>> ||
                                         std::is_trivially_copyable_v<Parameter<index>>) &&
                                        ...);

public:
    using In = Taken::Type;
    using Out = Spread::Out;

    static_assert(
        isSource ? sizeof...(index) <= 1 : sizeof...(index) >= 1,
        "A source's body takes nothing or the item's number, and a node's takes its inputs.");

    static_assert(!isBatch || (!isSource && sizeof...(index) == 1 && !isA<Out, Parts>),
                  "A body that takes a Batch has no other input, and returns no Parts.");

    explicit TypedCode(Fn fn) : fn_(std::move(fn)) {
        inputs = isSource ? 0 : sizeof...(index);
        outputs = Spread::count;
        endsWhenEmpty = isGenerator || (isSource && isA<Returned, std::optional>);
        takesBatch = isBatch;
        makesMany = Spread::areMany && !isGenerator;
        generates = isGenerator;
        keepsInput = staysWhole;
        isAsync = takesReply<Fn>;
        worksInPlace = isOneToOne;
        copiers.resize(outputs);
    }

    void invoke(Call& call) override {
        const auto store = [&call](ValueOf<Returned> result) {
            Spread::store(std::move(result), call);
        };
        if constexpr (isGenerator) {
            generate(call);
        } else if constexpr (takesReply<Fn>) {
            callBody(argument<index>(call)..., call.body->expectReply<Returned>(store));
        } else {
            store(invokeForValue(
                [this](auto&&... inputsTaken) {
                    return callBody(std::forward<decltype(inputsTaken)>(inputsTaken)...);
                },
                argument<index>(call)...));
        }
    }

    void invokeInPlace([[maybe_unused]] Box& product, [[maybe_unused]] std::int64_t item) override {
        if constexpr (isOneToOne && Spread::count == 0) {
            callBody(argumentIn<index>(product, item)...);
            product.reset();
        } else if constexpr (isOneToOne) {
            product.put<Out>(callBody(argumentIn<index>(product, item)...));
        }
    }

    void rewind() override { generating_.reset(); }

    Box failureOf([[maybe_unused]] Box& input, std::exception_ptr error) const override {
        using Failed = Taken::Failed;
        Failure<Failed> failure{std::move(error), {}};
        if constexpr (staysWhole) {
            failure.product.emplace(std::move(input.get<Failed>()));
        }
        Box box;
        box.put(std::move(failure));
        return box;
    }

private:
    static constexpr bool isOneToOne = !isGenerator && !isBatch && !takesReply<Fn> &&
                                       sizeof...(index) <= 1 && Spread::count <= 1 &&
                                       std::is_same_v<ValueOf<Returned>, Out> && !isA<Out, Parts>;

    template <class... Arguments>
    Signature<Fn>::Value callBody(Arguments&&... arguments) {
        if constexpr (takesStop<Fn>) {
            return std::invoke(fn_, std::as_const(stop), std::forward<Arguments>(arguments)...);
        } else {
            return std::invoke(fn_, std::forward<Arguments>(arguments)...);
        }
    }

    void generate(Call& call) {
        if (!generating_) {
            generating_.emplace(callBody(argument<index>(call)...));
        } else if (generating_->next != std::default_sentinel) {
            ++generating_->next;
        }
        if (generating_->next != std::default_sentinel) {
            call.outputs.front().put(Out(*generating_->next));
        }
    }

    template <std::size_t at>
    static decltype(auto) argument(Call& call) {
        if constexpr (isBatch) {
            return std::remove_cvref_t<Parameter<at>>(std::span(call.inputs).first(call.batchSize));
        } else {
            return argumentIn<at>(call.inputs[at], call.item);
        }
    }

    template <std::size_t at>
    static decltype(auto) argumentIn([[maybe_unused]] Box& input,
                                     [[maybe_unused]] std::int64_t item) {
        if constexpr (isSource) {
            return static_cast<std::remove_cvref_t<Parameter<at>>>(item);
        } else {
            return std::forward<Parameter<at>>(input.get<std::remove_cvref_t<Parameter<at>>>());
        }
    }

    Fn fn_;
    std::optional<Generating<std::conditional_t<isGenerator, Returned, std::span<int>>>>
        generating_;
};

} // namespace kanbanflow::detail
