#pragma once

#include "kanbanflow/detail/node_code.h"
#include "library/code_body.h"
#include "library/execution.h"

#include <forward_list>

namespace kanbanflow::detail {

/// Which input or output of the node is at this end of a link.
inline int portOf(const std::vector<LinkCode::Port>& ports, const NodeCode& node) {
    return std::ranges::find(ports, &node,
                             [](const LinkCode::Port& port) { return port.node.get(); })
        ->index;
}

/// Products by part id. They stay where they are as it grows, since a bundle's fork reaches them
/// without the lock.
class ProductTable {
public:
    Box& operator[](PartId part) {
        const auto place = static_cast<std::uint32_t>(part);
        return (
            *slotFor(pages_, static_cast<std::int32_t>(place / pageSize)).boxes)[place % pageSize];
    }

private:
    static constexpr std::uint32_t pageSize = 256;
    struct Page {
        std::unique_ptr<std::array<Box, pageSize>> boxes =
            std::make_unique<std::array<Box, pageSize>>();
    };

    std::vector<Page> pages_;
};

/// The workload of a Flow: its functions, and its products by part id.
class NodeWork final : public Workload {
public:
    /// Takes the links' prefilled products.
    NodeWork(std::vector<std::shared_ptr<NodeCode>> nodes,
             std::vector<std::shared_ptr<LinkCode>> links, const Graph& graph,
             Execution& execution);

    std::unique_ptr<Body> makeBody() override;
    void apply(const Setting& setting) override;
    void discard(PartId part) override { discarded_.push_front(std::move(products_[part])); }

    void rethrowUnhandled();

private:
    class NodeBody;

    struct Way {
        const LinkCode* code;
        double weight;
        LinkId link;

        bool asks() const { return static_cast<bool>(code->accepts); }
    };

    void reportUnhandled(std::exception_ptr error);

    std::vector<std::shared_ptr<NodeCode>> nodes_;
    std::vector<std::shared_ptr<LinkCode>> links_;
    /// By link.
    std::vector<Way> ways_;
    std::vector<RandomStream> routeStreams_;
    ProductTable products_;
    /// The next job destroys them, so that no destructor runs under the runner's lock.
    std::forward_list<Box> discarded_;
    Execution& execution_;
    std::mutex errorMutex_;
    std::exception_ptr firstUnhandled_;
};

} // namespace kanbanflow::detail
