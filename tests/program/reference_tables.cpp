#include "program/reference_tables.h"

#include "analysis/figure.h"
#include "app/actions.h"
#include "base/quantity.h"
#include "engine/text.h"
#include "scenario/keys.h"

#include <format>

using namespace kanbanflow;

namespace {

std::string valuesOf(const Key& key) {
    if (const auto words = wordsOf(key); !words.empty()) {
        return joinWith(words, ", ");
    }
    const std::string range =
        key.most == noLimit ? "0 or more" : exactNumber(key.least) + " to " + exactNumber(key.most);
    const std::map<ValueType, std::string> words{
        {ValueType::text, "text"},
        {ValueType::whole, range},
        {ValueType::number, range},
        {ValueType::limit, range + ", unlimited"},
        {ValueType::duration, key.knob == Knob::time ? "a time, or one for each kind" : "a time"},
        {ValueType::units, "a number for each pool"},
        {ValueType::rates, "a rate from each time on"},
        {ValueType::size, "a size, or one for each kind"},
        {ValueType::names, "a name, or a list"},
        {ValueType::durations, "a list of times"},
        {ValueType::point, "[x, y]"},
        {ValueType::weights, "a number for each kind"}};
    return key.least == key.most && key.most > 0 ? exactNumber(key.most) : words.at(key.type);
}

QString keyTable(Scope scope) {
    std::string table = "| Key | Takes | Default | Live | Meaning |\n|---|---|---|---|---|\n";
    for (const Key& key : allKeys()) {
        if (key.scope == scope) {
            table += std::format("| `{}` | {} | {} | {} | {} |\n", key.name, valuesOf(key),
                                 key.fallback, key.effect == Effect::live ? "yes" : "", key.help);
        }
    }
    return QString::fromStdString(table);
}

QString figureTable() {
    std::string table =
        "| Figure | Meaning | Has a long-run value | In `figures` |\n|---|---|---|---|\n";
    for (const FigureKind& kind : allFigureKinds()) {
        table += std::format(
            "| `{}{}` | {} | {} | {} |\n",
            std::array{"", "NODE.", "LINK.", "POOL."}.at(std::to_underlying(kind.scope)), kind.name,
            kind.help, Figure{&kind}.hasLongRun() ? "yes" : "", kind.inPanel ? "yes" : "");
    }
    return QString::fromStdString(table);
}

QString actionTable() {
    std::string table = "| | Key | Does |\n|---|---|---|\n";
    for (const ActionGroup& group : allActions()) {
        std::string title = std::format("**{}**", group.title);
        for (const Action& action : group.actions) {
            if (!action.keys.empty()) {
                table += std::format(
                    "| {} | `{}` | {} |\n", std::exchange(title, ""),
                    QString::fromUtf8(action.keys).replace(" ", "` `").toStdString(), action.label);
            }
        }
    }
    return QString::fromStdString(table);
}

} // namespace

QList<ReferenceTable> referenceTables() {
    return {{"docs/scenario-file.md", "flow keys", keyTable(Scope::flow)},
            {"docs/scenario-file.md", "node keys", keyTable(Scope::node)},
            {"docs/scenario-file.md", "link keys", keyTable(Scope::link)},
            {"docs/scenario-file.md", "pool keys", keyTable(Scope::pool)},
            {"docs/lessons.md", "figures", figureTable()},
            {"docs/keyboard.md", "actions", actionTable()}};
}
