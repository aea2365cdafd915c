#include "scenario/reader.h"

#include "base/suggestion.h"
#include "scenario/reader_parts.h"
#include "scenario/setting_address.h"

#include "engine/shape_errors.h"
#include "engine/text.h"

#include <set>

namespace kanbanflow {
namespace {

constexpr std::size_t mostCueSettings = 2'000'000;

/// Gives a link whose structural keys have been read the name, policy and trays that they imply.
void completeLink(LinkSpec& link, const TomlField& table, const Graph& graph) {
    if (link.name.empty() && !link.from.empty() && !link.to.empty()) {
        link.name = graph.nodes[link.from.front()].name + '-' + graph.nodes[link.to.front()].name;
    }
    const bool afterArrivals = std::ranges::any_of(
        link.from, [&](NodeId id) { return graph.nodes[id].work == Work::arrival; });
    if (!table.entry("policy")) {
        const Policy otherwise = afterArrivals ? Policy::unbounded : Policy::kanban;
        link.policy = link.loop                 ? Policy::unbounded
                      : table.entry("capacity") ? Policy::bounded
                                                : otherwise;
    }
    link.whenFull =
        afterArrivals && link.policy == Policy::bounded ? WhenFull::drop : WhenFull::wait;
    link.trays = link.policy == Policy::kanban ? graph.defaultWip(link) : 0;
}

/// Reads all that can be read, and reports every error on the way.
class Reader {
public:
    explicit Reader(const TomlFile& file) : top_(file.top()) { scenario_.text = file.text(); }

    /// Returns false if nothing can be made of the file.
    bool readKeys(std::vector<std::string_view> topKeys) {
        // A newer format would explain any key that is unknown.
        if (!readKeys(top_, Scope::flow, none, true)) {
            return false;
        }
        topKeys.append_range(keyNames(Scope::flow));
        topKeys.insert(topKeys.end(), {"pool", "node", "link", "cue"});
        refuseUnknownKeys(top_, topKeys);
        readKeys(top_, Scope::flow, none, false);
        readPools();
        readNodes();
        readLinks();
        return !nodes_.empty();
    }

    /// Checks how the keys go together, and reads the cues, which speak of the whole flow.
    std::vector<ShapeError> readRest() {
        const Graph& graph = scenario_.graph;
        if (std::ssize(nodes_) < graph.nodeCount() ||
            !std::ranges::all_of(graph.links, hasBothEnds)) {
            return {};
        }
        const Topology topology(graph);
        std::vector<ShapeError> shapeErrors = shapeErrorsOf(topology);
        for (const ShapeError& error : shapeErrors) {
            (error.link != none ? links_[error.link] : nodes_[std::max(error.node, 0)])
                .report(withAdvice(error), TomlField::Code::badShape);
        }
        refuseIdleKeys(nodes_, Scope::node, topology);
        refuseIdleKeys(links_, Scope::link, topology);
        refuseKindMismatches(topology);
        for (const TomlField& table : tablesOf("cue", unlimited)) {
            if (!top_.hasTooManyErrors() && cueSettings_ <= mostCueSettings) {
                readCue(table, topology);
            }
        }
        std::ranges::stable_sort(scenario_.cues, {}, &Cue::at);
        return shapeErrors;
    }

    Scenario take() { return std::move(scenario_); }

private:
    std::vector<TomlField> tablesOf(const char* key, std::int64_t most) const {
        std::vector<TomlField> tables;
        if (const auto field = top_.entry(key)) {
            field->tryTo([&] { tables = field->tables(); });
        }
        if (std::ssize(tables) > most) {
            tables[most].report(say("more than %1 %2s, which is the limit", most, key),
                                TomlField::Code::badValue);
        }
        return tables;
    }

    /// In the order of the table of keys, not the file's. Returns whether all could be read.
    bool readKeys(const TomlField& table, Scope scope, std::int32_t id, bool structural) {
        bool areSound = true;
        for (const Key& key : allKeys()) {
            if (const auto field =
                    key.scope == scope && (key.effect == Effect::structural) == structural
                        ? table.entry(key.name)
                        : std::nullopt) {
                areSound = field->tryTo([&] { assign(key, *field, scenario_, id); }) && areSound;
            }
        }
        return areSound;
    }

    static void require(const TomlField& table, const char* key) {
        table.tryTo([&] { required(table, key); });
    }

    void claimName(const std::string& name, const TomlField& table) {
        if (!name.empty() && !names_.insert(name).second) {
            const auto written = table.entry("name");
            written.value_or(table).report(
                written ? say("the name %1 is already taken; choose another", inQuotes(name))
                        : say("the name %1 is already taken; give this link a \"name\"",
                              inQuotes(name)),
                TomlField::Code::nameTaken);
        }
    }

    void readPools() {
        for (const TomlField& table :
             tablesOf("pool", limits::pools) | std::views::take(limits::pools)) {
            const PoolId id = scenario_.graph.poolCount();
            scenario_.graph.pools.emplace_back();
            refuseUnknownKeys(table, keyNames(Scope::pool));
            require(table, "name");
            readKeys(table, Scope::pool, id, true);
            claimName(scenario_.graph.pools[id].name, table);
            readKeys(table, Scope::pool, id, false);
        }
    }

    void readNodes() {
        nodes_ = tablesOf("node", limits::nodes);
        if (const auto field = top_.entry("node"); !field || field->isEmptyList()) {
            top_.report(say("there is no node; a flow needs at least one [[node]] with a name"),
                        TomlField::Code::missingKey);
        }
        // Those beyond the limit are counted, for the editor to delete, but not read.
        scenario_.graph.nodes.resize(nodes_.size());
        scenario_.models.resize(nodes_.size());
        nodes_.assign_range(nodes_ | std::views::take(limits::nodes) |
                            std::ranges::to<std::vector>());
        for (NodeId id = 0; id < std::ssize(nodes_); ++id) {
            refuseUnknownKeys(nodes_[id], keyNames(Scope::node));
            require(nodes_[id], "name");
            readKeys(nodes_[id], Scope::node, id, true);
            claimName(scenario_.graph.nodes[id].name, nodes_[id]);
        }
        for (NodeId id = 0; id < std::ssize(nodes_); ++id) {
            readKeys(nodes_[id], Scope::node, id, false);
        }
    }

    void readLinks() {
        links_ = tablesOf("link", limits::links);
        Graph& graph = scenario_.graph;
        graph.links.resize(links_.size());
        for (LinkId id = 0; id < std::min(graph.linkCount(), limits::links); ++id) {
            const TomlField& table = links_[id];
            LinkSpec& link = graph.links[id];
            refuseUnknownKeys(table, keyNames(Scope::link));
            require(table, "from");
            require(table, "to");
            readKeys(table, Scope::link, id, true);
            completeLink(link, table, graph);
            claimName(link.name, table);
            if (link.policy == Policy::bounded) {
                require(table, "capacity");
            }
            readKeys(table, Scope::link, id, false);
        }
    }

    void refuseIdleKeys(const std::vector<TomlField>& tables, Scope scope,
                        const Topology& topology) const {
        for (std::int32_t id = 0; id < std::ssize(tables); ++id) {
            const KeyOwner subject{scenario_, topology, id};
            for (const TomlField& entry : tables[id].entries()) {
                if (const Key* key = findKey(scope, entry.key());
                    key != nullptr && !key->appliesTo(subject)) {
                    entry.reportAtKey(noEffect(*key, subject), TomlField::Code::noEffect);
                }
            }
        }
    }

    /// A value by kind must name just the kinds that come to its node.
    void refuseKindMismatches(const Topology& topology) const {
        const Graph& graph = scenario_.graph;
        for (Kind kind = none; kind < std::ssize(graph.kinds); ++kind) {
            const std::vector<bool> visited = topology.nodesVisitedBy(kind);
            const std::string items = kind == none
                                          ? say("items without a kind")
                                          : say("the kind %1", inQuotes(graph.kinds[kind]));
            for (NodeId id = 0; id < graph.nodeCount(); ++id) {
                const WorkModel& model = scenario_.models[id];
                for (const auto& [key, byKind] :
                     {std::pair{"time", &model.time}, std::pair{"size", &model.size}}) {
                    if (byKind->values.empty() || byKind->values.contains(kind) == visited[id]) {
                        continue;
                    }
                    required(nodes_[id], key)
                        .report(
                            visited[id]
                                ? say("\"%1\" has no value for %2, which can come to this node",
                                      key, items)
                                : say("\"%1\" has no effect for %2, which never comes to this node",
                                      key, items),
                            TomlField::Code::wrongKinds);
                }
            }
        }
    }

    void readCue(const TomlField& table, const Topology& topology) {
        refuseUnknownKeys(table, {cueKeys.begin(), cueKeys.end()});
        Cue& cue = scenario_.cues.emplace_back();
        table.tryTo([&] { cue.at = static_cast<Nanos>(required(table, "at").duration()); });
        // An empty caption ends the one before, which no caption at all does not.
        readIfThere(table, "caption", [&](const TomlField& caption) {
            cue.caption = caption.is("") ? " " : caption.text();
        });
        readIfThere(table, "speed", [&](const TomlField& speed) {
            cue.speed = speed.number(slowestSpeed, fastestSpeed);
        });
        table.tryTo([&] { cue.closeup = readCloseup(table, scenario_.graph); });
        readIfThere(table, "set", [&](const TomlField& set) {
            cue.settings = readSettingsTable(set, scenario_, topology);
            cueSettings_ += cue.settings.size();
            if (cueSettings_ > mostCueSettings) {
                set.failAtKey(say("the cues make more than 2 million changes, which is the limit"));
            }
        });
        const auto says = [](const TomlField& entry) {
            return entry.key() != "at" && !(entry.isTable() && entry.entries().empty());
        };
        if (std::ranges::none_of(table.entries(), says)) {
            table.report(
                say("this cue has no effect; give it \"set\", \"caption\", \"speed\" or \"zoom\""),
                TomlField::Code::noEffect);
        }
    }

    TomlField top_;
    std::vector<TomlField> nodes_;
    std::vector<TomlField> links_;
    std::set<std::string> names_;
    std::size_t cueSettings_ = 0;
    Scenario scenario_;
};

} // namespace

TomlFile::TomlFile(std::string_view text, const std::string& origin)
    : origin_{origin, true, &errors_} {
    if (text.size() > largestScenario) {
        throw InputError(origin, say("larger than 16 MiB, which is the limit for a scenario"));
    }
    document_ = parseToml(text, origin);
    text_ = std::make_shared<std::string>(text);
}

namespace {

Reading readWhole(const TomlFile& file, const std::vector<std::string_view>& alsoKnown) {
    Reader reader(file);
    auto shapeErrors = reader.readKeys(alsoKnown) ? reader.readRest() : std::vector<ShapeError>{};
    return {reader.take(), file.errors(), std::move(shapeErrors)};
}

} // namespace

Scenario readScenario(const TomlFile& file, const std::vector<std::string_view>& alsoKnown) {
    Reading reading = readWhole(file, alsoKnown);
    file.throwIfAnyErrors();
    return std::move(reading.scenario);
}

Scenario readKeysOnly(std::string_view text) {
    const TomlFile file(text, "text");
    Reader reader(file);
    reader.readKeys({});
    return reader.take();
}

Reading readDespiteErrors(std::string_view text, const std::string& origin) {
    const TomlFile file(text, origin);
    if (const auto step = file.top().entry("step")) {
        step->failAtKey(say(
            "a file with steps is a lesson, which only the window, \"check\" and \"record\" take"));
    }
    // There is no step, but a misspelt one is to be pointed out.
    return readWhole(file, {"step"});
}

Scenario readScenario(std::string_view text, const std::string& origin) {
    Reading reading = readDespiteErrors(text, origin);
    if (!reading.errors.empty()) {
        throw InputError(std::move(reading.errors));
    }
    return std::move(reading.scenario);
}

} // namespace kanbanflow
