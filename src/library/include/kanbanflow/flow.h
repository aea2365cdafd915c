#pragma once

#include "ports.h"

#include <chrono>

namespace kanbanflow {

struct FlowOptions {
    /// The WIP of a kanban link that gives none; by default, the forks at both of its ends.
    std::optional<int> wip = {};
    std::int64_t maxInFlight = detail::endless;
    /// How many bodies may run at once, async ones aside.
    std::int64_t threads = detail::endless;
    /// Allows a cycle that has no loop link.
    bool allowDeadlock = false;
};

struct NodeOptions {
    int maxForks = 1;
    /// For a source: stop after this many.
    std::int64_t items = detail::endless;
    /// Hands products on in the order in which it took them. Without it, forks overtake each other.
    bool ordered = false;
    /// For a body that takes a Batch: the most products in one, and how long the oldest waits for
    /// the others. With no such time, it waits while more is coming.
    int batch = 1;
    std::optional<std::chrono::nanoseconds> batchWait = {};
    /// For a body with several inputs: it takes one product from each link, of any items.
    bool pairs = false;
    /// What a job holds while it works, as in `{db, cores.units(4)}`.
    std::vector<Pool> uses = {};
    /// How often a product is tried again after the body has thrown.
    int retries = 0;
};

/// A link is kanban, unless `capacity` makes it bounded, or `unbounded` or `loop` is set.
struct LinkOptions {
    std::optional<int> wip = {};
    std::optional<int> capacity = {};
    bool unbounded = false;
    /// Unbounded and served first, for a link that leads back.
    bool loop = false;
    bool earlyRelease = false;
    /// Its share of the products that several links accept.
    double weight = 1;
};

/// Nodes that run C++ functions on real threads, joined by links with trays.
///
/// A body that throws sends a Failure down its node's error link. With no such link the flow is
/// cancelled, and `wait` throws the exception. Any body may take a std::stop_token first.
class Flow : public FlowControl {
public:
    explicit Flow(const FlowOptions& options = {});
    Flow(Flow&&) noexcept = default;
    ~Flow() = default;

    /// `body` takes nothing or the item's number, from 1. Returning std::nullopt stops the source.
    /// If it returns a std::generator, it is called once, and each product is an item.
    template <class Fn>
    auto source(const std::string& name, Fn body, const NodeOptions& options = {}) {
        return add<true>(name, std::move(body), options);
    }

    /// `body` takes a product, or one for each branch if the node is a join. It returns the next
    /// product, Parts, Many, a std::generator, a std::optional of these, or void. If its last
    /// parameter is a Reply, it answers through that and holds no thread meanwhile. If it takes a
    /// Batch, it returns Many, with a product for each that it took, or one product for them all.
    template <class Fn>
    auto node(const std::string& name, Fn body, const NodeOptions& options = {}) {
        return add<false>(name, std::move(body), options);
    }

    /// `capacity` products can wait in it before a push does.
    template <class T>
    Inlet<T> inlet(const std::string& name, std::size_t capacity = 1) {
        const auto channel = std::make_shared<detail::Channel<T>>(capacity);
        const auto node = source(name, [channel](const Reply<std::optional<T>>& reply) {
            channel->take([reply](std::optional<T> product) { reply.send(std::move(product)); });
        });
        node.exit.node->whenStopped = [channel] { channel->close(); };
        node.exit.node->runsOutByItself = true;
        return {node, channel};
    }

    template <class T>
    Outlet<T> outlet(const std::string& name) {
        const auto shelf = std::make_shared<detail::Shelf<T>>();
        // The node owns its body, so the body must not own the node.
        const auto self = std::make_shared<const detail::Element*>();
        const auto sink =
            node(name, [shelf, self](const std::stop_token& stop, T product, const Reply<>& reply) {
                shelf->put(std::move(product), reply);
                if (stop.stop_requested()) {
                    shelf->clear();
                }
                (*self)->announce();
            });
        *self = sink.entry.node.get();
        sink.entry.node->whenStopped = [shelf] { shelf->clear(); };
        return {sink, shelf};
    }

    Pool pool(const std::string& name, int size);

    template <class T>
    Link<T> link(const Output<T>& from, const Input<T>& to, const LinkOptions& options = {}) {
        return link<T>(std::vector{from}, std::vector{to}, options);
    }

    /// One set of trays for several producers or consumers: `link<Document>({a, b}, {c})`.
    template <class T>
    Link<T> link(const std::vector<Output<T>>& from, const std::vector<Input<T>>& to,
                 const LinkOptions& options = {}) {
        static_assert(!std::is_same_v<T, Nothing>,
                      "A link needs a producer that returns a product.");
        auto code = std::make_shared<detail::LinkCode>();
        std::ranges::transform(from, std::back_inserter(code->from), &Output<T>::exit);
        std::ranges::transform(to, std::back_inserter(code->to), &Input<T>::entry);
        addLink(code, options);
        return Link<T>(code);
    }

    /// Takes over another flow's nodes and links, so that they can be linked to this one's. Their
    /// handles stay good.
    void absorb(Flow other);

    /// Returns at once. Throws FlowRefused.
    void start();
    Summary run() {
        start();
        return wait();
    }

private:
    template <bool isSource, class Fn>
    auto add(const std::string& name, Fn body, const NodeOptions& options) {
        if constexpr (detail::HasSignature<Fn>) {
            using Code = detail::TypedCode<Fn, isSource>;
            const auto code = std::make_shared<Code>(std::move(body));
            addNode(code, name, options);
            return Node<typename Code::In, typename Code::Out>(code);
        } else {
            static_assert(false, "A body must name its parameters' types, since they are those of "
                                 "its links: write [](int item), not [](auto item).");
        }
    }

    void addNode(const std::shared_ptr<detail::NodeCode>& code, const std::string& name,
                 const NodeOptions& options);
    void addLink(const std::shared_ptr<detail::LinkCode>& code, const LinkOptions& options);
    void addRetryLink(const std::shared_ptr<detail::NodeCode>& code, int retries);
    void checkInputs() const;

    std::optional<int> defaultWip_;
    std::vector<std::shared_ptr<detail::NodeCode>> nodes_;
    std::vector<std::shared_ptr<detail::LinkCode>> links_;
    std::vector<std::shared_ptr<detail::Element>> pools_;
};

} // namespace kanbanflow
