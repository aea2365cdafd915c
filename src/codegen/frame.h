#pragma once

#include "codegen/plan.h"

namespace kanbanflow::code {

/// What stands round a flow's own code: the notes, and the includes and helpers that it has used.
class Frame {
public:
    explicit Frame(const Plan& plan) : plan_(plan) {}

    /// A statement that sleeps for the node's time, if it has any. It may read `item.kind`.
    std::string work(NodeId id);
    /// The same for what each product adds to the time. For a batch, it reads `items`.
    std::string workForEach(NodeId id);
    /// An expression that is true with this probability.
    std::string chance(double probability);
    /// An expression for a new Item of one of the source's kinds.
    std::string newItem(NodeId source);
    /// A condition on `item`.
    std::string isKind(Kind kind) const;
    /// Runs the statements on a thread that is not the flow's.
    std::string elsewhere(const std::string& statements);

    /// A line to stand before the helpers.
    void declare(const std::string& line) { declarations_.insert(line); }
    void include(const std::string& header) { headers_.insert(header); }

    /// `main` must leave the Summary in `run`.
    std::string program(std::string_view libraryHeader, std::string_view functions,
                        std::string_view main) const;

private:
    enum class Helper : std::uint8_t { fixed, gamma, lognormal, uniform, samples, chance, pick };

    void use(Helper helper);
    std::string kindLiteral(Kind kind) const;

    const Plan& plan_;
    std::set<std::string> headers_{"iostream"};
    std::set<std::string> declarations_;
    std::set<Helper> helpers_;
};

} // namespace kanbanflow::code
