#include "scenario/keys.h"

#include "scenario/key_conditions.h"
#include "scenario/key_storage.h"

namespace kanbanflow {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const Key> allKeys() {
    using enum Scope;
    using enum ValueType;
    using enum Effect;
    // Keys are read in this order, so one may depend on those above it.
    // clang-format off
    static const std::vector<Key> keys{
        {.name = "title", .scope = flow, .type = text, .effect = cosmetic, .fallback = sayLater("the file's name"),
         .help = sayLater("Shown above the picture, and in videos."),
         .storage = storedIn<&Scenario::title>, .label = sayLater("title")},
        {.name = "description", .scope = flow, .type = text, .effect = cosmetic,
         .help = sayLater("A sentence on what to watch."),
         .storage = storedIn<&Scenario::description>, .label = sayLater("description")},
        {.name = "pace", .scope = flow, .type = duration, .effect = restarts, .fallback = sayLater("automatic"),
         .help = sayLater("How much of the flow's time passes in one second on the screen: 500ms is half speed."),
         .most = longestDuration, .storage = storedIn<&Scenario::pace>, .label = sayLater("pace")},
        {.name = "item", .scope = flow, .type = text, .effect = restarts, .fallback = sayLater("item"),
         .help = sayLater("What the window calls one item, as in: customer"),
         .storage = storedIn<&Scenario::item>, .label = sayLater("an item is a")},
        {.name = "item_plural", .scope = flow, .type = text, .effect = restarts, .fallback = sayLater("the same with an s"),
         .help = sayLater("What it calls several, as in: people"),
         .storage = storedIn<&Scenario::itemPlural>, .label = sayLater("several are")},
        {.name = "unit", .scope = flow, .type = word, .effect = restarts, .fallback = "auto",
         .help = sayLater("The unit of time in which rates are shown: with h, 0.025 a second reads 90 an hour."),
         .choices = {"auto", "s", "min", "h", "d"}, .storage = storedIn<&Scenario::unit>, .label = sayLater("rates per")},
        {.name = "max_in_flight", .scope = flow, .type = limit, .effect = live, .fallback = "unlimited",
         .help = sayLater("The most items in the whole flow. A source starts a new one only while there are fewer."),
         .most = limits::partsInFlight, .knob = Knob::maxInFlight, .label = sayLater("most in flight"),
         .everyStopTo = 16, .stops = {24, 32, 64, 100, noLimit}, .isWorthSlider = mayHaveManyInFlight},
        {.name = "threads", .scope = flow, .type = limit, .effect = live, .fallback = "unlimited",
         .help = sayLater("How many threads all the nodes share."),
         .most = limits::nodes * limits::forksPerNode, .knob = Knob::threads, .label = sayLater("threads"),
         .everyStopTo = 16, .stops = {24, 32, 64, 100, noLimit}, .isWorthSlider = isAboutThreads},
        {.name = "seed", .scope = flow, .type = whole, .effect = restarts, .fallback = "1",
         .help = sayLater("Chooses the random numbers. The same seed gives the same run."),
         .most = noLimit, .storage = storedIn<&Graph::seed>, .label = sayLater("random seed")},
        {.name = "allow_deadlock", .scope = flow, .type = flag, .effect = restarts, .fallback = "false",
         .help = sayLater("Lets a flow run whose links form a circle with no loop link, although it may get stuck."),
         .storage = storedIn<&Graph::allowDeadlock>, .label = sayLater("may deadlock")},
        {.name = "format", .scope = flow, .type = whole, .effect = structural, .fallback = "1",
         .help = sayLater("The version of the file format."),
         .least = 1, .most = 1, .storage = {readFormat}, .label = sayLater("file format")},
        {.name = "name", .scope = pool, .type = text, .effect = structural,
         .help = sayLater("Any text that no other pool, node or link has."),
         .storage = storedIn<&PoolSpec::name, readName>, .label = sayLater("name")},
        {.name = "size", .scope = pool, .type = whole, .effect = live, .fallback = "1",
         .help = sayLater("How many units it has: people, cores or connections. Lowering it interrupts no job."),
         .most = limits::unitsPerPool, .knob = Knob::poolSize, .label = sayLater("size"),
         .everyStopTo = 12, .stops = {16, 24, 32, 48, 64, 100}},
        {.name = "cost", .scope = pool, .type = number, .effect = restarts, .fallback = "1",
         .help = sayLater("What one unit costs, in any currency. Only the search for a target uses it."),
         .most = mostWeight, .storage = storedIn<&PoolSpec::cost>, .label = sayLater("cost of one")},
        {.name = "name", .scope = node, .type = text, .effect = structural,
         .help = sayLater("Any text that no other node or link has. Links and cues follow a new name."),
         .storage = storedIn<&NodeSpec::name, readName>, .label = sayLater("name")},
        {.name = "kinds", .scope = node, .type = weights, .effect = structural,
         .help = sayLater("The kinds of item that this source starts, and how often each, as in: spanish = 1, "
                          "german = 3"),
         .storage = storedIn<&NodeSpec::kinds, readKinds>,
         .label = sayLater("kinds of item"), .whyIdle = unlessSource},
        {.name = "distribution", .scope = node, .type = word, .effect = restarts, .fallback = "gamma",
         .help = sayLater("How the times are spread round their mean. With gamma, a cv of 1 gives exponential "
                          "times. With uniform, cv goes up to 0.577."),
         .choices = {"gamma", "lognormal", "uniform"}, .storage = storedIn<&WorkModel::distribution>,
         .label = sayLater("spread of times"),
         .whyIdle = ifSampled},
        {.name = "samples", .scope = node, .type = durations, .effect = restarts,
         .help = sayLater("Measured times to draw from in place of time and cv, as in: 80ms, 95ms, 410ms"),
         .storage = storedIn<&WorkModel::samples, readSamples>, .label = sayLater("measured times")},
        {.name = "work", .scope = node, .type = word, .effect = restarts, .fallback = "blocking",
         .help = sayLater("When a fork holds a thread. An arrival is no work: items come from outside, and never "
                          "wait for the flow."),
         .choices = {"blocking", "cpu", "dedicated", "async", "arrival"}, .storage = storedIn<&NodeSpec::work>, .label = sayLater("kind of work")},
        {.name = "route", .scope = node, .type = word, .effect = restarts, .fallback = "one",
         .help = sayLater("Whether a product goes down one of the links, or a copy down all of them."),
         .choices = {"one", "all"}, .storage = storedIn<&NodeSpec::route>,
         .label = sayLater("sends down"), .whyIdle = ifNothingToSplit},
        {.name = "join", .scope = node, .type = word, .effect = restarts, .fallback = "false",
         .help = sayLater("With true it waits for a part of the same item on each link that leads here. With pair "
                          "it takes one product from each, of any items, and the first link's item goes on."),
         .choices = {"false", "true", "pair"}, .storage = storedIn<&NodeSpec::join, readJoin>,
         .label = sayLater("waits for all links"), .whyIdle = ifCompiled},
        {.name = "ordered", .scope = node, .type = flag, .effect = restarts, .fallback = "false",
         .help = sayLater("Hands products on in the order in which it took them, though a later job may end first."),
         .storage = storedIn<&NodeSpec::ordered>, .label = sayLater("keeps order"), .whyIdle = ifSink},
        {.name = "parts", .scope = node, .type = whole, .effect = restarts, .fallback = "1",
         .help = sayLater("How many products a job makes of its item, such as the pages of a document."),
         .least = 1, .most = limits::traysPerLink, .storage = storedIn<&NodeSpec::parts>,
         .label = sayLater("parts of an item"), .whyIdle = ifSink},
        {.name = "uses", .scope = node, .type = units, .effect = restarts,
         .help = sayLater("The units of pools that a job holds while it works, as in: barista = 1, machine = 1"),
         .storage = storedIn<&NodeSpec::uses, readUses>, .label = sayLater("uses pools"), .whyIdle = ifArrivals},
        {.name = "time_per_item", .scope = node, .type = duration, .effect = restarts, .fallback = "0s",
         .help = sayLater("What each product of a batch adds to the time of its job."),
         .most = longestDuration, .storage = storedIn<&WorkModel::timePerItem>,
         .label = sayLater("time for each"), .whyIdle = ifNothingToBatch},
        {.name = "schedule", .scope = node, .type = rates, .effect = restarts,
         .help = sayLater("The rate of arrivals from each time on, in place of time, as in: 0h = 20/h, 8h = 120/h"),
         .storage = {readSchedule, isSameSchedule}, .label = sayLater("schedule"), .whyIdle = unlessArrivals},
        {.name = "period", .scope = node, .type = duration, .effect = restarts, .fallback = sayLater("never"),
         .help = sayLater("After how long the schedule begins again, as in: 24h"),
         .most = longestDuration, .storage = {readPeriod, isSameSchedule},
         .label = sayLater("repeats every"), .whyIdle = unlessScheduled},
        {.name = "cost", .scope = node, .type = number, .effect = restarts, .fallback = "1",
         .help = sayLater("What one fork costs, in any currency. Only the search for a target uses it."),
         .most = mostWeight, .storage = storedIn<&WorkModel::cost>, .label = sayLater("cost of a fork")},
        {.name = "worker", .scope = node, .type = text, .effect = restarts, .fallback = sayLater("worker"),
         .help = sayLater("What the window calls one of its forks, as in: barista"),
         .storage = storedIn<&WorkModel::worker>, .label = sayLater("a fork is a")},
        {.name = "icon", .scope = node, .type = text, .effect = restarts,
         .help = sayLater("An emoji to stand before its name."),
         .storage = storedIn<&WorkModel::icon>, .label = sayLater("emoji")},
        {.name = "position", .scope = node, .type = point, .effect = cosmetic, .fallback = sayLater("automatic"),
         .help = sayLater("Where the node's centre is drawn, as in: 600, 0. Leave about 550 between linked nodes."),
         .storage = storedIn<&WorkModel::position, readPosition>, .label = sayLater("position")},
        {.name = "items", .scope = node, .type = whole, .effect = restarts, .fallback = sayLater("endless"),
         .help = sayLater("How many items this source starts."),
         .most = mostItemsOfSource, .storage = storedIn<&NodeSpec::items>,
         .label = sayLater("number of items"), .whyIdle = unlessSource},
        {.name = "size", .scope = node, .type = size, .effect = restarts,
         .help = sayLater("The size of this source's items, as in: 2MB. Only the memory figure uses it."),
         .storage = storedIn<&WorkModel::size, readSize>,
         .label = sayLater("item size"), .whyIdle = unlessSource},
        {.name = "max_forks", .scope = node, .type = whole, .effect = live, .fallback = "1",
         .help = sayLater("How many workers (forks) the node has, and so how many jobs it can do at once. Lowering "
                          "it interrupts no job."),
         .most = limits::forksPerNode, .knob = Knob::maxForks, .label = sayLater("maxForks"),
         .everyStopTo = 12, .stops = {16, 24, 32, 48, 64}, .standsAlone = true, .isWorthSlider = hasWorkers},
        {.name = "time", .scope = node, .type = duration, .effect = live, .fallback = "1s",
         .help = sayLater("How long one job takes on average. Jobs that have begun keep their time."),
         .most = longestDuration, .knob = Knob::time, .label = sayLater("work time"), .whyIdle = ifSampledOrScheduled},
        {.name = "cv", .scope = node, .type = number, .effect = live, .fallback = "0",
         .help = sayLater("How much the times vary: their standard deviation divided by their mean. At 0 all jobs "
                          "take the same time, and at 1 they vary widely."),
         .most = 10, .knob = Knob::cv, .label = sayLater("variability"),
         .stops = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5, 2}, .standsAlone = true,
         .whyIdle = ifSampled},
        {.name = "failure_rate", .scope = node, .type = number, .effect = live, .fallback = "0",
         .help = sayLater("The share of jobs that fail: 0.1 is one in ten."),
         .most = 1, .knob = Knob::failureRate, .label = sayLater("failure rate"),
         .stops = {0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1},
         .whyIdle = ifCompiled, .isWorthSlider = mayFail},
        {.name = "batch", .scope = node, .type = whole, .effect = live, .fallback = "1",
         .help = sayLater("The most products that one job takes. It starts when it has that many, or when no more "
                          "is coming."),
         .least = 1, .most = limits::traysPerLink, .knob = Knob::batch, .label = sayLater("batch"), .everyStopTo = 12,
         .stops = {16, 24, 32, 48, 64, 100}, .whyIdle = ifNothingToBatch, .isWorthSlider = takesBatches},
        {.name = "batch_wait", .scope = node, .type = duration, .effect = live, .fallback = "unlimited",
         .help = sayLater("A batch that is not full starts when its oldest product has waited this long."),
         .most = longestDuration, .knob = Knob::batchWait, .label = sayLater("batch wait"),
         .whyIdle = ifNothingToBatch, .isWorthSlider = waitsForBatches},
        {.name = "stalled", .scope = node, .type = whole, .effect = live, .fallback = "0",
         .help = sayLater("How many forks hang at the end of their job, and keep their trays."),
         .most = limits::forksPerNode, .knob = Knob::stalled, .label = sayLater("stalled forks"),
         .everyStopTo = 10, .isWorthSlider = [](const KeyOwner&) { return false; }},
        {.name = "from", .scope = link, .type = names, .effect = structural,
         .help = sayLater("The node that fills the trays, or several that share them."),
         .storage = storedIn<&LinkSpec::from, readNodes>, .label = sayLater("producer")},
        {.name = "to", .scope = link, .type = names, .effect = structural,
         .help = sayLater("The node that empties the trays, or several that share them."),
         .storage = storedIn<&LinkSpec::to, readNodes>, .label = sayLater("consumer")},
        {.name = "name", .scope = link, .type = text, .effect = structural, .fallback = sayLater("FROM-TO"),
         .help = sayLater("Any text that no other node or link has. Cues follow a new name."),
         .storage = storedIn<&LinkSpec::name, readName>, .label = sayLater("name")},
        {.name = "policy", .scope = link, .type = word, .effect = structural, .fallback = "kanban",
         .help = sayLater("Trays, a queue with a limit, or a queue with none. A capacity makes a link bounded. A "
                          "loop, or arrivals before it, make it unbounded."),
         .choices = {"kanban", "bounded", "unbounded"}, .storage = storedIn<&LinkSpec::policy>, .label = sayLater("kind of queue")},
        {.name = "loop", .scope = link, .type = flag, .effect = structural, .fallback = "false",
         .help = sayLater("Marks the way back in a loop. It has no limit and is served first, so the flow cannot "
                          "get stuck."),
         .storage = storedIn<&LinkSpec::loop>, .label = sayLater("leads back")},
        {.name = "on_error", .scope = link, .type = flag, .effect = structural, .fallback = "false",
         .help = sayLater("Takes the items whose job failed at the producer."),
         .storage = storedIn<&LinkSpec::onError>, .label = sayLater("takes failures")},
        {.name = "release", .scope = link, .type = word, .effect = restarts, .fallback = "late",
         .help = sayLater("Whether the consumer sends the tray back after its job (late) or before it (early)."),
         .choices = {"late", "early"}, .storage = storedIn<&LinkSpec::earlyRelease>,
         .label = sayLater("tray goes back"), .whyIdle = unlessKanban},
        {.name = "when", .scope = link, .type = names, .effect = restarts, .fallback = sayLater("any kind"),
         .help = sayLater("The kinds of item that take this link."),
         .storage = storedIn<&LinkSpec::when, readWhen>,
         .label = sayLater("only these kinds"), .whyIdle = ifErrorLink},
        {.name = "when_full", .scope = link, .type = word, .effect = restarts, .fallback = "wait",
         .help = sayLater("Whether a producer waits for room, or drops its product and goes on. After arrivals it "
                          "is drop."),
         .choices = {"wait", "drop"}, .storage = storedIn<&LinkSpec::whenFull>,
         .label = sayLater("when it is full"), .whyIdle = ifNeverFull},
        {.name = "max_passes", .scope = link, .type = whole, .effect = restarts, .fallback = sayLater("endless"),
         .help = sayLater("How often one item may take this loop link: 2 allows two retries."),
         .most = limits::jobsPerItem, .storage = storedIn<&LinkSpec::maxPasses>,
         .label = sayLater("most passes"), .whyIdle = unlessLoop},
        {.name = "patience_cv", .scope = link, .type = number, .effect = restarts, .fallback = "0",
         .help = sayLater("How much patience varies from one product to the next, as cv does for times."),
         .most = 10, .storage = {readPatienceCv, storedIn<&LinkSpec::patienceCv>.isSame},
         .label = sayLater("patience varies"), .whyIdle = ifCompiled},
        {.name = "wip", .scope = link, .type = whole, .effect = live, .fallback = sayLater("a tray for each fork at both ends"),
         .help = sayLater("Work in progress: the number of trays. New trays are used at once, and busy ones leave "
                          "when they are empty."),
         .most = limits::traysPerLink, .knob = Knob::trays, .label = sayLater("WIP"),
         .everyStopTo = 16, .stops = {20, 24, 32, 40, 48, 64, 100, 200}, .standsAlone = true, .whyIdle = unlessKanban},
        {.name = "capacity", .scope = link, .type = whole, .effect = live,
         .help = sayLater("How many products may wait in the queue. At 0 the producer must hand each one straight "
                          "to the consumer."),
         .most = limits::traysPerLink, .knob = Knob::trays, .label = sayLater("capacity"),
         .everyStopTo = 16, .stops = {20, 24, 32, 40, 48, 64, 100, 200}, .whyIdle = unlessBounded},
        {.name = "patience", .scope = link, .type = duration, .effect = live, .fallback = "unlimited",
         .help = sayLater("A product that has waited this long leaves, and its item fails."),
         .most = longestDuration, .knob = Knob::patience, .label = sayLater("patience"),
         .whyIdle = ifCompiled, .isWorthSlider = hasPatience},
        {.name = "weight", .scope = link, .type = number, .effect = live, .fallback = "1",
         .help = sayLater("This link's share of the products: against a link of weight 1, a weight of 3 gets three "
                          "in four. 0 closes it."),
         .most = mostWeight, .knob = Knob::weight, .label = sayLater("weight"), .everyStopTo = 10,
         .whyIdle = ifNothingToWeigh, .isWorthSlider = isClosedOrChosenByChance},
    };
    // clang-format on
    return keys;
}

double Key::mostFor(const Scenario& scenario, std::int32_t id) const {
    // Beyond 1/sqrt(3), a uniform time could be negative.
    constexpr double mostUniformCv = 0.57735;
    return knob == Knob::cv && scenario.models[id].distribution == Distribution::uniform
               ? mostUniformCv
               : most;
}

const Key* findKey(Scope scope, std::string_view name) {
    const auto found = std::ranges::find_if(
        allKeys(), [&](const Key& key) { return key.scope == scope && key.name == name; });
    return found == allKeys().end() ? nullptr : &*found;
}

const Key& keyOf(Knob knob) {
    return knob == Knob::items ? *findKey(Scope::node, "items")
                               : *std::ranges::find(allKeys(), knob, &Key::knob);
}

const Key& keyOf(const Setting& setting, const Graph& graph) {
    const bool isCapacity =
        setting.knob == Knob::trays && graph.links[setting.target].policy == Policy::bounded;
    return isCapacity ? *findKey(Scope::link, "capacity") : keyOf(setting.knob);
}

std::string labelOf(const Key& key) {
    return key.knob == Knob::maxForks ? say(key.label) : capitalised(say(key.label));
}

std::vector<std::string_view> keyNames(Scope scope) {
    std::vector<std::string_view> names;
    for (const Key& key : allKeys()) {
        if (key.scope == scope) {
            names.push_back(key.name);
        }
    }
    return names;
}

const std::string& nameOf(Scope scope, std::int32_t id, const Graph& graph) {
    assert(scope != Scope::flow);
    return scope == Scope::node   ? graph.nodes[id].name
           : scope == Scope::link ? graph.links[id].name
                                  : graph.pools[id].name;
}

std::vector<std::int32_t> idsIn(Scope scope, const Graph& graph) {
    const std::int32_t count = scope == Scope::node   ? graph.nodeCount()
                               : scope == Scope::link ? graph.linkCount()
                                                      : graph.poolCount();
    return scope == Scope::flow ? std::vector{none}
                                : std::views::iota(0, count) | std::ranges::to<std::vector>();
}

namespace {

double readValue(const Key& key, const TomlField& field, double most) {
    if (key.type == ValueType::duration && key.knob != Knob::time) {
        return field.is("unlimited") ? noLimit : field.duration();
    }
    if (key.type == ValueType::duration) {
        return field.workTime();
    }
    if (key.type == ValueType::number) {
        return field.number(0, most);
    }
    if (key.type == ValueType::limit && field.is("unlimited")) {
        return noLimit;
    }
    return static_cast<double>(
        field.whole(std::llround(key.least), static_cast<std::int64_t>(most)));
}

} // namespace

std::vector<Setting> readSettings(const Key& key, const TomlField& field, const Scenario& scenario,
                                  std::int32_t id) {
    if (!key.knob) {
        field.failAtKey(say("%1 cannot change while the flow runs", inQuotes(key.name)));
    }
    if (key.knob != Knob::time || !field.isTable()) {
        return {{*key.knob, id, readValue(key, field, key.mostFor(scenario, id))}};
    }
    std::vector<Setting> settings;
    for (const TomlField& entry : field.entries()) {
        settings.push_back(
            {Knob::time, id, entry.workTime(), kindNamed(entry.key(), entry, scenario.graph)});
    }
    if (settings.empty()) {
        field.fail(say("\"time\" is an empty table"));
    }
    return settings;
}

void assign(const Key& key, const TomlField& field, Scenario& scenario, std::int32_t id) {
    if (!key.knob) {
        key.storage.read(key, field, scenario, id);
        return;
    }
    for (const Setting& setting : readSettings(key, field, scenario, id)) {
        scenario.apply(setting);
    }
}

} // namespace kanbanflow
