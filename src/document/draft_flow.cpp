#include "document/draft_flow.h"

#include "document/repair_candidates.h"
#include "scenario/reader.h"

#include <ranges>

namespace kanbanflow {
namespace {

KeyRef keyOf(const Diagnostic& error, const TomlText& toml) {
    return toml.keyAt(error.place.line, error.place.column);
}

/// The first error of a reading, and the repairs that are seen to remove it.
class FirstError {
public:
    FirstError(const Reading& reading, const TomlText& toml)
        : reading_(reading), toml_(toml), error_(reading.errors.front()),
          key_(keyOf(error_, toml)) {}

    Problem problem() const {
        const Scenario& scenario = reading_.scenario;
        if (scenario.graph.nodes.empty() && error_.code == Diagnostic::Code::missingKey) {
            return {error_.message, none, none, thatWork({{addingFirstNode()}})};
        }
        if (error_.code == Diagnostic::Code::badShape) {
            const ShapeError& shape = reading_.shapeErrors.front();
            return {error_.message, shape.node, shape.link,
                    thatWork(candidatesFor(shape, Topology(scenario.graph)))};
        }
        const TableRef& table = key_.table;
        return {error_.message, table.array == "node" ? table.index : none,
                table.array == "link" ? table.index : none,
                thatWork(candidatesAt(key_, toml_, scenario))};
    }

private:
    std::vector<Repair> thatWork(const RepairCandidates& candidates) const {
        std::vector<Repair> repairs;
        for (const auto& [repair, trust] : candidates) {
            if (trust == RepairCandidate::Trust::certain ||
                attempt([&] { return works(repair, trust); }).value_or(false)) {
                repairs.push_back(repair);
            }
        }
        return repairs;
    }

    bool works(const Repair& repair, RepairCandidate::Trust trust) const {
        const std::string text = repair.apply(toml_.text());
        const Reading after = readDespiteErrors(text, "");
        if (error_.code != Diagnostic::Code::badShape) {
            return countAlike(after, TomlText(text)) < countAlike(reading_, toml_) ||
                   reading_.errors.size() >= InputError::mostListed;
        }
        const auto gainOf = [&](const ShapeError& error) {
            return std::ranges::count(after.shapeErrors, error.code, &ShapeError::code) -
                   std::ranges::count(reading_.shapeErrors, error.code, &ShapeError::code);
        };
        return gainOf(reading_.shapeErrors.front()) < 0 &&
               (trust != RepairCandidate::Trust::risky ||
                std::ranges::none_of(
                    after.shapeErrors, [&](const ShapeError& error) { return gainOf(error) > 0; }));
    }

    std::ptrdiff_t countAlike(const Reading& reading, const TomlText& toml) const {
        return std::ranges::count_if(reading.errors, [&](const Diagnostic& other) {
            return other.code == error_.code && keyOf(other, toml) == key_;
        });
    }

    const Reading& reading_;
    const TomlText& toml_;
    const Diagnostic& error_;
    KeyRef key_;
};

} // namespace

DraftFlow readDraft(const std::string& text) {
    auto reading = attempt([&] { return readDespiteErrors(text, ""); });
    if (!reading) {
        return {{}, Problem{reading.error().cause()}};
    }
    std::optional<Problem> problem;
    if (!reading->errors.empty()) {
        problem = FirstError(*reading, TomlText(text)).problem();
    }
    return {std::move(reading->scenario), std::move(problem)};
}

} // namespace kanbanflow
