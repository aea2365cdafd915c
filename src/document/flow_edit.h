#pragma once

#include "document/patches.h"

namespace kanbanflow {

/// One edit of a scenario's text. It knows how the flow was, so that it can finish by putting
/// right what the edit's own patches upset, and nothing that was wrong before.
class FlowEdit {
public:
    /// Throws InputError if it is not TOML.
    explicit FlowEdit(const std::string& text);

    TomlText& toml() { return toml_; }
    const Scenario& before() const { return before_; }
    const Graph& graph() const { return before_.graph; }

    /// Gives links these ends, which are nodes of the flow as it was.
    void setEnds(const std::vector<LinkSpec>& links);
    /// Also takes the nodes out of their links, and erases the links that this leaves without an
    /// end. `links` are all of them, with the ends that they are to have. Call it once at most.
    void erase(const std::set<NodeId>& nodes, std::set<LinkId> erasedLinks,
               std::vector<LinkSpec> links);

    /// Names each link whose implied name is taken, and makes the cues follow changed names.
    std::string finish();
    /// As above, and removes what has just lost its effect or its meaning, except for one key.
    std::string finishAndPrune(const KeyRef& spared = {});

private:
    /// The id in `before_`, or none for a new node or link.
    std::int32_t formerId(Scope scope, std::int32_t id) const;
    const Scenario& now();

    void nameLinks();
    void followNames();
    void pruneIdleKeys(const KeyRef& spared);
    void pruneWhen();
    void pruneValuesByKind();
    void pruneCues();

    const TomlText original_;
    const Scenario before_;
    TomlText toml_;
    std::vector<NodeId> formerNodes_;
    std::vector<LinkId> formerLinks_;
    std::string textOfNow_;
    Scenario now_;
};

} // namespace kanbanflow
