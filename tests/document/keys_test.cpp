// Holds every row of the table of keys to what it says, through a file, --set and the inspector.

#include "document/edits.h"
#include "scenario/override.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

/// Every key can have an effect on one of these nodes or links.
std::string flowForEveryKey() {
    return graph({"a kinds={x=1}", "b", "c", "d work='arrival'; schedule={'0s'='1/s'}"},
                 {"a b", "a c capacity=1", "b b loop=true; on_error=true", "d c"},
                 "pool=[{name='p'}]")
        .toStdString();
}

/// A value that differs from the default; empty where that would take another shape of flow.
std::string otherValueOf(const Key& key) {
    if (key.effect == Effect::structural || key.name == "join") {
        return {};
    }
    const std::map<ValueType, std::string> values{{ValueType::text, "x"},
                                                  {ValueType::whole, "5"},
                                                  {ValueType::limit, "5"},
                                                  {ValueType::number, "0.5"},
                                                  {ValueType::duration, "5s"},
                                                  {ValueType::size, "5MB"},
                                                  {ValueType::names, "x"},
                                                  {ValueType::durations, "[5, 6]"},
                                                  {ValueType::point, "[5, 6]"},
                                                  {ValueType::units, "{p = 1}"},
                                                  {ValueType::rates, R"({"1s" = "5/s"})"}};
    return wordsOf(key).empty() ? values.at(key.type) : std::string(wordsOf(key)[1]);
}

bool areAlike(const Key& key, const Scenario& one, const Scenario& other, std::int32_t id) {
    return key.knob ? one.valueOf({*key.knob, id}) == other.valueOf({*key.knob, id})
                    : key.storage.isSame(one, other, id);
}

} // namespace

class KeysTest : public QObject {
    Q_OBJECT

private slots:
    void eachKeyDoesWhatItsRowSays() {
        const std::string text = flowForEveryKey();
        const Scenario plain = readScenario(text, "test");
        for (const Key& key : allKeys()) {
            const std::string name(key.name);
            const std::string value = otherValueOf(key);
            QVERIFY2(key.knob.has_value() == (key.effect == Effect::live) && *key.label != 0,
                     name.c_str());
            if (value.empty()) {
                continue;
            }
            const Topology topology(plain.graph);
            const auto ids = idsIn(key.scope, plain.graph);
            const auto found = std::ranges::find_if(
                ids, [&](std::int32_t any) { return key.appliesTo({plain, topology, any}); });
            QVERIFY2(found != ids.end(), name.c_str());
            const std::int32_t id = *found;
            const std::string owner =
                key.scope == Scope::flow ? "" : nameOf(key.scope, id, plain.graph) + '.';

            const Scenario typed =
                readScenario(setTyped(text, key.scope, id, key.name, value), "test");
            Scenario set = plain;
            applyOverride(set, std::format("{}{}={}", owner, name, value));
            QVERIFY2(!areAlike(key, typed, plain, id) && areAlike(key, typed, set, id),
                     name.c_str());
            QVERIFY2(sameStructure(plain, typed) == (key.effect != Effect::restarts), name.c_str());

            // A default that is a value, and not words about one, is what holds without the key.
            if (const auto usual = attempt([&] {
                    return readScenario(setTyped(text, key.scope, id, key.name, key.fallback),
                                        "test");
                });
                usual && key.type != ValueType::text && key.name != "capacity" &&
                key.name != "schedule") {
                QVERIFY2(areAlike(key, *usual, plain, id), name.c_str());
            }
        }
    }
};

TEST_SUITE(KeysTest)
#include "keys_test.moc"
