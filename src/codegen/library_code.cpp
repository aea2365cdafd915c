#include "codegen/library_code.h"

#include "codegen/frame.h"
#include "codegen/source_text.h"

#include "engine/text.h"

#include "engine/topology.h"

#include <climits>
#include <format>
#include <utility>

namespace kanbanflow {
namespace {

using namespace code;

/// The members of an options struct that are not at their defaults.
class Options {
public:
    template <class T>
    Options& add(const char* name, const T& value, const std::type_identity_t<T>& usual) {
        if (value != usual) {
            members_.push_back(std::format("{} = {}", name, value));
        }
        return *this;
    }

    /// As a call's last argument; nothing if there are none.
    std::string afterComma() const { return members_.empty() ? "" : ",\t" + braced(); }
    std::string inParentheses() const { return members_.empty() ? "" : '(' + braced() + ')'; }

private:
    std::string braced() const { return std::format("{{.{}}}", joinWith(members_, ",\t.")); }

    std::vector<std::string> members_;
};

class FlowWriter {
public:
    explicit FlowWriter(const Plan& plan) : plan_(plan), topology_(plan.graph), frame_(plan) {
        auto names = mapped(plan.graph.nodes, &NodeSpec::name);
        names.append_range(mapped(plan.graph.pools, &PoolSpec::name));
        variables_ = variablesFor(names);
        hasKinds_ =
            std::ranges::any_of(plan.graph.links, [](auto& link) { return !link.when.empty(); }) ||
            std::ranges::any_of(plan.models,
                                [](auto& model) { return !model.time.values.empty(); });
    }

    CodeListing write() {
        const Graph& graph = plan_.graph;
        if (hasKinds_) {
            frame_.declare("using namespace std::literals;");
            frame_.declare("struct Item { std::string_view kind; };");
        }
        std::string nodes = std::format("kanbanflow::Flow flow{};\n",
                                        Options()
                                            .add("maxInFlight", graph.maxInFlight, unlimited)
                                            .add("threads", graph.threads, unlimited)
                                            .add("allowDeadlock", graph.allowDeadlock, false)
                                            .inParentheses());
        for (PoolId id = 0; id < graph.poolCount(); ++id) {
            nodes += std::format("auto {} =\tflow.pool({}, {});\n", poolVariable(id),
                                 stringLiteral(graph.pools[id].name), graph.pools[id].size);
        }
        for (const NodeId id : plan_.order) {
            nodes += node(id);
        }
        std::string links;
        for (const NodeId id : plan_.order) {
            if (graph.nodes[id].route == Route::all && topology_.wiring(id).outputs.size() > 1) {
                links += variables_[id] + ".broadcast();\n";
            }
        }
        for (LinkId id = 0; id < graph.linkCount(); ++id) {
            links += link(id);
        }
        // A single link reads well enough without a paragraph of its own.
        const char* gap = graph.linkCount() > 1 ? "\n" : "";
        const char* run = graph.allowDeadlock ? "try {\n"
                                                "    flow.run();\n"
                                                "} catch (const kanbanflow::FlowStuck& stuck) {\n"
                                                "    std::cout << stuck.what() << '\\n';\n"
                                                "}\n"
                                                "const auto run = flow.summary();\n"
                                              : "const auto run = flow.run();\n";
        return {frame_.program("flow.h", "", nodes + gap + links + gap + run), laidOut(nodes),
                laidOut(links)};
    }

private:
    std::string productType() const { return hasKinds_ ? "Item" : "int"; }

    std::string poolVariable(PoolId id) const { return variables_[plan_.graph.nodeCount() + id]; }
    std::string manyType() {
        frame_.declare("using kanbanflow::Many;");
        return "Many<" + productType() + '>';
    }
    std::string failureType() {
        frame_.declare("using kanbanflow::Failure;");
        return "Failure<" + productType() + '>';
    }

    bool takesFailure(NodeId id) const {
        const Wiring& wiring = topology_.wiring(id);
        return !wiring.isSource() && topology_.link(wiring.inputs.front()).onError;
    }

    bool isTimedByKind(NodeId id) const {
        return plan_.models[id].samples.empty() && !plan_.models[id].time.values.empty();
    }

    /// A parameter that the body does not read has no name.
    std::string parameters(NodeId id) {
        const Wiring& wiring = topology_.wiring(id);
        const bool isRead = !wiring.isSink() || isTimedByKind(id);
        std::vector<std::string> list;
        if (takesFailure(id)) {
            list.push_back(failureType() + (isRead ? " failure" : ""));
        } else if (topology_.node(id).batch > 1) {
            frame_.declare("using kanbanflow::Batch;");
            list.push_back(std::format("Batch<{}>{}", productType(),
                                       isRead || plan_.models[id].timePerItem > 0 ? " items" : ""));
        } else if (!wiring.isSource() || (isRead && !hasKinds_)) {
            list.push_back(productType() + (isRead ? " item" : ""));
        }
        if (topology_.node(id).join != Join::no) {
            list.resize(wiring.inputs.size(), productType());
        }
        if (topology_.node(id).work == Work::async) {
            frame_.declare("using kanbanflow::Reply;");
            list.push_back(std::format("Reply<{}> reply", wiring.isSink() ? ""
                                                          : topology_.node(id).parts > 1
                                                              ? manyType()
                                                              : productType()));
        }
        return list.empty() ? "" : std::format("({})", joinWith(list, ",\t"));
    }

    std::string body(NodeId id) {
        const Wiring& wiring = topology_.wiring(id);
        const bool isAsync = topology_.node(id).work == Work::async;
        std::string product = takesFailure(id) ? "*failure.product" : "item";
        if (wiring.isSource() && hasKinds_ && (!wiring.isSink() || isTimedByKind(id))) {
            product = frame_.newItem(id);
        }
        std::string text;
        if (isTimedByKind(id) && product != "item") {
            text = std::format("const auto item = {};\n", std::exchange(product, "item"));
        }
        text += frame_.work(id) + frame_.workForEach(id);
        if (const NodeSpec& spec = topology_.node(id);
            !wiring.isSink() && spec.batch * spec.parts > 1) {
            product = spec.batch > 1 ? manyType() + "(std::from_range, items)"
                                     : std::format("{}({}, {})", manyType(), spec.parts, product);
        }
        if (const double rate = plan_.models[id].failureRate; rate > 0) {
            text += std::format("if ({}) {}\n", frame_.chance(rate),
                                isAsync ? "return; // a Reply that is dropped fails"
                                        : "throw std::runtime_error(\"failed\");");
        }
        if (isAsync) {
            return frame_.elsewhere(
                std::format("{}reply.send({});\n", text, wiring.isSink() ? "" : product));
        }
        return wiring.isSink() ? text : std::format("{}return {};\n", text, product);
    }

    Options optionsOf(NodeId id) {
        const NodeSpec& spec = topology_.node(id);
        const bool waits = spec.batch > 1 && spec.batchWait != never;
        if (waits) {
            frame_.declare("using namespace std::literals;");
        }
        const auto uses = mapped(spec.uses, [&](Use use) {
            return poolVariable(use.pool) +
                   (use.units > 1 ? std::format(".units({})", use.units) : "");
        });
        return Options()
            .add("maxForks", spec.maxForks, 1)
            .add("items", spec.items, unlimited)
            .add("ordered", spec.ordered, false)
            .add("batch", spec.batch, 1)
            .add("batchWait", waits ? durationLiteral(asValue(spec.batchWait)) : "", "")
            .add("pairs", spec.join == Join::pair, false)
            .add("uses", '{' + joinWith(uses, ",\t") + '}', "{}")
            .add("retries", plan_.retries.contains(id) ? plan_.retries.at(id) : 0, 0);
    }

    std::string node(NodeId id) {
        const NodeSpec& spec = topology_.node(id);
        const bool isSource = topology_.wiring(id).isSource();
        const bool isLinked = !isSource || !topology_.wiring(id).isSink();
        const std::string head =
            std::format("{}flow.{}({},\t[]{} {{", isLinked ? "auto " + variables_[id] + " =\t" : "",
                        isSource ? "source" : "node", stringLiteral(spec.name), parameters(id));
        const std::string tail = std::format("}}{});\n", optionsOf(id).afterComma());
        if (spec.name.contains('\0')) {
            frame_.declare("using namespace std::literals;");
        }
        const std::string statements = body(id);
        const auto lines = linesOf(statements);
        std::string text = head + (lines.empty() ? "" : std::format(" {} ", lines[0])) + tail;
        if (lines.size() > 1 || (!lines.empty() && indented(text).size() > columns + 1)) {
            text = head + '\n' + indented(statements) + tail;
        }
        const auto remark = plan_.remarks.find(id);
        return remark == plan_.remarks.end() ? text : "// " + remark->second + '\n' + text;
    }

    std::string input(NodeId consumer, LinkId by) const {
        const std::vector<LinkId>& inputs = topology_.wiring(consumer).inputs;
        return topology_.node(consumer).join != Join::no
                   ? std::format("{}.input<{}>()", variables_[consumer],
                                 std::ranges::find(inputs, by) - inputs.begin())
                   : variables_[consumer];
    }

    std::string predicate(LinkId id) const {
        if (plan_.takingAll.contains(id)) {
            return "\n    .when([](Item) { return true; })";
        }
        const auto tests =
            mapped(topology_.link(id).when, [&](Kind kind) { return frame_.isKind(kind); });
        return tests.empty() ? ""
                             : std::format("\n    .when([](Item item) {{ return {}; }})",
                                           joinWith(tests, " ||\t"));
    }

    std::string link(LinkId id) {
        const LinkSpec& spec = topology_.link(id);
        std::vector<std::string> from;
        std::vector<std::string> to;
        for (const NodeId producer : spec.from) {
            from.push_back(variables_[producer] + (spec.onError ? ".errors()" : ""));
        }
        for (const NodeId consumer : spec.to) {
            to.push_back(input(consumer, id));
        }
        const std::string ends =
            from.size() + to.size() == 2
                ? std::format("({},\t{}", from[0], to[0])
                : std::format("<{}>({{{}}},\t{{{}}}", spec.onError ? failureType() : productType(),
                              joinWith(from, ",\t"), joinWith(to, ",\t"));
        // The WIP is written even where the rule of thumb would give it: it is the lesson.
        const std::string options =
            Options()
                .add("wip", spec.policy == Policy::kanban ? spec.trays : none, none)
                .add("capacity", spec.policy == Policy::bounded ? spec.trays : none, none)
                .add("unbounded", spec.policy == Policy::unbounded && !spec.loop, false)
                .add("loop", spec.loop, false)
                .add("earlyRelease", spec.earlyRelease && spec.policy == Policy::kanban, false)
                .add("weight", numberLiteral(spec.weight), "1")
                .afterComma();
        return std::format("flow.link{}{}){};\n", ends, options, predicate(id));
    }

    const Plan& plan_;
    Topology topology_;
    Frame frame_;
    std::vector<std::string> variables_;
    bool hasKinds_ = false;
};

class ProcedureWriter {
public:
    ProcedureWriter(const Plan& plan, const CompiledProcedure& procedure)
        : plan_(plan), procedure_(procedure), frame_(plan) {}

    std::string write() {
        const Graph& graph = plan_.graph;
        frame_.declare("using namespace kanbanflow;");
        const std::string functions = steps();
        std::string main = "ProceduralFlow flow;\n";
        for (const LinkSpec& queue : graph.links) {
            if (!queue.loop) {
                main += block(queue.to.front(), queue.trays);
            }
        }
        // The listing is a member function: its first and last lines give way to a lambda's.
        const auto lines = linesOf(procedure_.listing);
        const std::size_t margin = lines.front().find_first_not_of(' ');
        main += "\nauto process = [&](int id) -> Task<> {\n";
        for (std::size_t at = 1; at + 1 < lines.size(); ++at) {
            main += std::format("{}\n", lines[at].substr(std::min(margin, lines[at].size())));
        }
        main += std::format(
            "}};\nconst auto run = flow.forEach(std::views::iota(1, {}),\tprocess, {});\n",
            std::min<std::int64_t>(graph.nodes.front().items, INT_MAX - 1) + 1,
            graph.maxInFlight == unlimited ? "unlimited" : std::to_string(graph.maxInFlight));
        return frame_.program("procedural_flow.h", functions, main);
    }

private:
    /// The steps, each with its block's time in place of the comment that names that block.
    std::string steps() {
        std::string text = procedure_.steps;
        for (NodeId id = 0; id < plan_.graph.nodeCount(); ++id) {
            const std::string mark =
                std::format("    // Takes the time of {}.\n", plan_.graph.nodes[id].name);
            const std::size_t at = text.find(mark);
            if (at == std::string::npos) {
                continue;
            }
            const std::size_t start = text.rfind("\n\n", at);
            const std::size_t end = text.find("\n}", at) + 1;
            std::string rest = frame_.work(id);
            for (const auto line : linesOf(std::string_view(text).substr(at, end - at))) {
                rest += mark.starts_with(line) ? "" : std::format("{}\n", line.substr(4));
            }
            if (text.find("Reply<", start) < at) {
                asyncBlocks_.insert(id);
                rest = frame_.elsewhere(rest);
            }
            text.replace(at, end - at, indented(rest));
        }
        return text + "\n\n";
    }

    std::string block(NodeId id, int queue) const {
        const NodeSpec& node = plan_.graph.nodes[id];
        return std::format(
            "auto {} = flow.{}({}{});\n", node.name,
            asyncBlocks_.contains(id) ? "asyncBlock" : "block", stringLiteral(node.name),
            Options().add("queue", queue, 1).add("maxForks", node.maxForks, 1).afterComma());
    }

    const Plan& plan_;
    const CompiledProcedure& procedure_;
    Frame frame_;
    std::set<NodeId> asyncBlocks_;
};

} // namespace

CodeListing generateListing(const Scenario& scenario) {
    const Plan plan = planFor(scenario);
    return scenario.procedure ? CodeListing{ProcedureWriter(plan, *scenario.procedure).write()}
                              : FlowWriter(plan).write();
}

} // namespace kanbanflow
