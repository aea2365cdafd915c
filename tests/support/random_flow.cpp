#include "support/random_flow.h"

#include "scenario/reader.h"

#include "engine/text.h"

#include <format>
#include <random>

using namespace kanbanflow;

namespace {

std::string namesOf(const std::vector<int>& nodes) {
    return joinWith(nodes | std::views::transform([](int id) { return std::format("'n{}'", id); }),
                    ",");
}

class Writer {
public:
    Writer(FlowShape shape, unsigned seed)
        : plain_(shape == FlowShape::kanbanChain), allRules_(shape == FlowShape::allRules),
          random_(seed) {}

    std::string write() {
        nodes_.clear();
        links_.clear();
        settings_.clear();
        release_ = R"("threads"="unlimited", "max_in_flight"="unlimited", "max_forks"=2)";

        pairs_ = allRules_ && oneIn(4);
        if (allRules_) {
            release_ += R"(, "p.size"=3, "q.size"=2)";
            settings_.insert(settings_.end(), {"p.size", "q.size"});
        }
        const bool arrivals = !plain_ && oneIn(allRules_ ? 3 : 6);
        int last =
            addNode(std::format("items={}{}", 10 + below(30), plain_ ? "" : ", kinds={x=1, y=2}"),
                    arrivals);
        if (arrivals) {
            links_.push_back(std::format("{{from='n0', to='n{}'{}}}", last = addNode(),
                                         allRules_ && oneIn(2) ? ", capacity=2" : ""));
        }
        if (pairs_) {
            const int other = addNode(std::format("items={}, kinds={{x=1, y=1}}", 10 + below(30)));
            const int pair = addNode("join='pair'");
            addLink({last}, {pair});
            addLink({other}, {last = pair});
        }
        for (int pieces = 1 + below(plain_ ? 5 : 3); pieces > 0; --pieces) {
            last = addPiece(last, 0);
        }
        if (allRules_ && oneIn(2)) {
            nodes_[last] += std::format(", parts={}", 2 + below(5));
            addNext(last);
            addNext(last);
        }
        for (int id = 0; allRules_ && id < std::ssize(nodes_); ++id) {
            addRules(id);
        }
        for (std::string& node : nodes_) {
            node = std::format("{{{}}}", node);
        }
        return std::format("{}seed={}\nnode=[{}]\nlink=[{}]\ncue=[{}]",
                           allRules_ ? "pool=[{name='p', size=3}, {name='q', size=2}]\n" : "",
                           below(1000), joinWith(nodes_, ",\n"), joinWith(links_, ",\n"), cues());
    }

private:
    int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
    bool oneIn(int chances) { return below(chances) == 0; }
    const char* anyOf(std::initializer_list<const char*> words) {
        return *(words.begin() + below(static_cast<int>(words.size())));
    }

    int addNode(const std::string& keys = "join=false", bool arrivals = false) {
        const int id = static_cast<int>(nodes_.size());
        const char* work =
            plain_ ? "blocking" : anyOf({"blocking", "blocking", "async", "dedicated"});
        const char* time = anyOf({"0", "1", "1", "2", "0.3"});
        const char* cv = anyOf({"0", "0", "0.5", "1"});
        nodes_.push_back(std::format("name='n{}', time={}, cv={}, max_forks={}, work='{}', {}", id,
                                     time, cv, 1 + below(3), arrivals ? "arrival" : work, keys));
        for (const char* key : {"max_forks", "stalled", "time", "cv"}) {
            settings_.push_back(std::format("n{}.{}", id, key));
        }
        release_ += std::format(R"(, "n{0}.stalled"=0, "n{0}.max_forks"=2)", id);
        return id;
    }

    void addRules(int id) {
        const auto isEnd = [&](const char* end) {
            return std::ranges::any_of(links_, [&](const std::string& link) {
                const std::size_t from = link.find(end);
                const std::string nodes =
                    link.substr(from, link.find_first_of("=}", link.find('=', from) + 1) - from);
                return nodes.contains(std::format("'n{}'", id)) && !link.contains("loop=true") &&
                       !link.contains("on_error");
            });
        };
        std::string& node = nodes_[id];
        if (isEnd("to=") && !node.contains("'pair'") && oneIn(3)) {
            node += std::format(", batch={}, time_per_item=0.1{}", 1 + below(4),
                                oneIn(2) ? ", batch_wait=1.5" : "");
            settings_.push_back(std::format("n{}.batch_wait", id));
        }
        node += isEnd("from=") && oneIn(3) ? ", ordered=true" : "";
        if (!node.contains("'arrival'") && oneIn(3)) {
            node += std::format(", uses={{p={}{}}}", 1 + below(3), oneIn(2) ? ", q=1" : "");
        }
    }

    void addLink(const std::vector<int>& from, const std::vector<int>& to,
                 const std::string& keys = "loop=false") {
        const std::string name = std::format("l{}", links_.size());
        const int policy = plain_ ? 0 : below(5);
        std::string limit = "policy='unbounded'";
        if (policy < 3) {
            const char* release = oneIn(4) ? "early" : "late";
            limit = std::format("wip={}, release='{}'", 1 + below(5), release);
            settings_.insert(settings_.end(), 3, name + ".wip");
            release_ += std::format(R"(, "{}.wip"={})", name, 1 + below(3));
        } else if (policy == 3) {
            limit = std::format("capacity={}", below(3));
            settings_.push_back(name + ".capacity");
            limit += allRules_ && oneIn(2) ? ", when_full='drop'" : "";
        }
        if (allRules_ && oneIn(6)) {
            limit += std::format(", patience={}, patience_cv={}", below(4), below(2));
            settings_.push_back(name + ".patience");
        }
        links_.push_back(std::format("{{name='{}', from=[{}], to=[{}], {}, {}}}", name,
                                     namesOf(from), namesOf(to), limit, keys));
    }

    int addNext(int from, const std::string& keys = "loop=false") {
        const int next = addNode();
        addLink({from}, {next}, keys);
        return next;
    }

    int addBranch(int from, int depth, const std::string& keys = "loop=false") {
        const int first = addNext(from, keys);
        return depth < 2 && oneIn(3) ? addPiece(first, depth + 1) : first;
    }

    /// Adds a shape after a node, and returns the node at its end.
    int addPiece(int from, int depth) {
        const int piece = plain_ ? 0 : below(7);
        if (piece == 0) {
            return addNext(from);
        }
        if (piece == 1) {
            const int head = addNext(from);
            const int tail = oneIn(3) ? head : addBranch(head, depth);
            links_.push_back(std::format(
                "{{name='l{}', from='n{}', to='n{}', loop=true, weight=0.6{}}}", links_.size(),
                tail, head, allRules_ && oneIn(2) ? ", max_passes=1" : ""));
            return addNext(tail);
        }
        if (piece == 2) {
            const int risky = addNext(from);
            nodes_[risky] += ", failure_rate=0.3";
            if (!oneIn(3)) {
                addNext(risky, "on_error=true");
            }
            return addNext(risky);
        }
        if (piece == 3) {
            const std::vector<int> twins{addNode(), addNode()};
            const int after = addNode();
            addLink({from}, twins);
            addLink(twins, {after});
            return after;
        }
        const bool splits = piece < 6;
        nodes_[from] += splits ? ", route='all'" : "";
        const bool byKind = oneIn(splits ? 6 : 2);
        const int left = addBranch(from, depth, byKind ? "when='x'" : "loop=false");
        if (!splits) {
            settings_.push_back(std::format("l{}.weight", lastLinkFrom(from)));
        }
        const int right = addBranch(from, depth, byKind ? "when='y'" : "loop=false");
        const int end = addNode(piece == 4 ? "join=true" : "join=false");
        addLink({left}, {end});
        addLink({right}, {end});
        return end;
    }

    std::ptrdiff_t lastLinkFrom(int node) const {
        const std::string from = std::format("from=['n{}']", node);
        return links_.rend() - 1 -
               std::find_if(links_.rbegin(), links_.rend(),
                            [&](const std::string& link) { return link.contains(from); });
    }

    std::string cues() {
        if (!plain_) {
            settings_.insert(settings_.end(),
                             {"threads", "threads", pairs_ ? "threads" : "max_in_flight",
                              pairs_ ? "threads" : "max_in_flight"});
        }
        std::string text;
        for (int count = below(25); count > 0; --count) {
            const int at = below(40);
            const std::string& setting = settings_[below(static_cast<int>(settings_.size()))];
            text += std::format("{{at={}, set={{'{}'={}}}}},\n", at, setting,
                                below(setting.ends_with("wip") && oneIn(3) ? 30 : 4));
        }
        return text + std::format("{{at=41, set={{{}}}}}", release_);
    }

    bool plain_;
    bool allRules_;
    bool pairs_ = false;
    std::mt19937 random_;
    std::vector<std::string> nodes_;
    std::vector<std::string> links_;
    std::vector<std::string> settings_;
    std::string release_;
};

} // namespace

Scenario randomFlow(FlowShape shape, unsigned seed) {
    Writer writer(shape, seed);
    for (int refused = 0;; ++refused) {
        try {
            return readScenario(writer.write(), "random flow");
        } catch (const InputError&) {
            // A split inside a loop is rightly refused now and then, but not time after time.
            if (refused > 10) {
                throw;
            }
        }
    }
}
