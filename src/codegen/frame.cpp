#include "codegen/frame.h"

#include "codegen/source_text.h"

#include "engine/text.h"

#include <array>
#include <format>

namespace kanbanflow::code {
namespace {

/// Below this a time is as good as fixed, and 1 / cv² may overflow.
constexpr double leastCv = 1e-9;

// In the order of Frame::Helper.
constexpr std::array helperTexts{
    R"(void work(std::chrono::nanoseconds time) { std::this_thread::sleep_for(time); }
)",
    R"(void work(std::chrono::nanoseconds mean, double cv) {
    std::gamma_distribution factor(1 / (cv * cv), cv * cv);
    std::this_thread::sleep_for(mean * factor(dice));
}
)",
    R"(void workLognormal(std::chrono::nanoseconds mean, double cv) {
    const double variance = std::log1p(cv * cv);
    std::lognormal_distribution factor(-variance / 2, std::sqrt(variance));
    std::this_thread::sleep_for(mean * factor(dice));
}
)",
    R"(void workUniform(std::chrono::nanoseconds mean, double cv) {
    const double reach = cv * std::sqrt(3);
    std::uniform_real_distribution factor(1 - reach, 1 + reach);
    std::this_thread::sleep_for(mean * factor(dice));
}
)",
    R"(void workOneOf(std::vector<std::chrono::nanoseconds> times) {
    std::this_thread::sleep_for(times[dice() % times.size()]);
}
)",
    R"(bool chance(double p) { return std::bernoulli_distribution(p)(dice); }
)",
    R"(Item pick(std::vector<Item> items, std::discrete_distribution<> weights) {
    return items[weights(dice)];
}
)"};

} // namespace

void Frame::use(Helper helper) {
    helpers_.insert(helper);
    if (helper < Helper::chance) {
        include("thread");
        declare("using namespace std::literals;");
    }
    if (helper != Helper::fixed) {
        include("random");
    }
    if (helper == Helper::lognormal || helper == Helper::uniform) {
        include("cmath");
    }
}

std::string Frame::work(NodeId id) {
    const WorkModel& model = plan_.models[id];
    if (!model.samples.empty()) {
        use(Helper::samples);
        const auto times = mapped(model.samples, durationLiteral);
        return std::format("workOneOf({{{}}});\n", joinWith(times, ",\t"));
    }
    if (model.time.values.empty() && model.time.otherwise == 0) {
        return {};
    }
    std::string mean;
    for (const auto& [kind, time] : model.time.values) {
        mean += std::format("{} ? {} :\t", isKind(kind), durationLiteral(time));
    }
    mean += durationLiteral(model.time.otherwise);
    if (model.cv < leastCv) {
        use(Helper::fixed);
        return std::format("work({});\n", mean);
    }
    // In the order of Distribution.
    constexpr std::array variants{std::pair{Helper::gamma, "work"},
                                  std::pair{Helper::lognormal, "workLognormal"},
                                  std::pair{Helper::uniform, "workUniform"}};
    const auto [helper, name] = variants.at(static_cast<std::size_t>(model.distribution));
    use(helper);
    return std::format("{}({}, {});\n", name, mean, numberLiteral(model.cv));
}

std::string Frame::workForEach(NodeId id) {
    if (plan_.models[id].timePerItem == 0) {
        return {};
    }
    use(Helper::fixed);
    return std::format("work({}{});\n",
                       plan_.graph.nodes[id].batch > 1 ? "std::ssize(items) * " : "",
                       durationLiteral(plan_.models[id].timePerItem));
}

std::string Frame::chance(double probability) {
    use(Helper::chance);
    return std::format("chance({})", numberLiteral(probability));
}

std::string Frame::kindLiteral(Kind kind) const {
    return stringLiteral(plan_.graph.kinds[kind], "sv");
}

std::string Frame::isKind(Kind kind) const { return "item.kind == " + kindLiteral(kind); }

std::string Frame::newItem(NodeId source) {
    const std::vector<KindShare>& shares = plan_.graph.nodes[source].kinds;
    if (shares.size() < 2) {
        return std::format("Item{{{}}}", shares.empty() ? "" : kindLiteral(shares[0].kind));
    }
    if (shares.size() == 2) {
        return std::format("Item{{{} ?\t{} :\t{}}}",
                           chance(shares[0].weight / (shares[0].weight + shares[1].weight)),
                           kindLiteral(shares[0].kind), kindLiteral(shares[1].kind));
    }
    use(Helper::pick);
    std::vector<std::string> items;
    std::vector<std::string> weights;
    for (const KindShare& share : shares) {
        items.push_back('{' + kindLiteral(share.kind) + '}');
        weights.push_back(numberLiteral(share.weight));
    }
    return std::format("pick({{{}}},\t{{{}}})", joinWith(items, ",\t"), joinWith(weights, ",\t"));
}

std::string Frame::elsewhere(const std::string& statements) {
    include("thread");
    return std::format("std::thread([=] {{ // stands for a service that answers later\n"
                       "{}}}).detach();\n",
                       indented(statements));
}

std::string Frame::program(std::string_view libraryHeader, std::string_view functions,
                           std::string_view main) const {
    std::string text;
    for (const std::string& note : plan_.notes) {
        text += std::format("// {}\n", note);
    }
    text += std::format("#include <kanbanflow/{}>\n\n#include <{}>\n\n", libraryHeader,
                        joinWith(headers_, ">\n#include <"));
    // Backwards, so that the usings come before a struct.
    std::vector<std::string> declarations(declarations_.rbegin(), declarations_.rend());
    if (headers_.contains("random")) {
        declarations.emplace_back("thread_local std::mt19937 dice(std::random_device{}());");
    }
    if (!declarations.empty()) {
        text += std::format("{}\n\n", joinWith(declarations, "\n"));
    }
    for (const Helper helper : helpers_) {
        text += std::format("{}\n", helperTexts.at(static_cast<std::size_t>(helper)));
    }
    constexpr std::string_view print =
        R"(std::cout << run.completed << " completed, " << run.failed << " failed\n";)";
    return laidOut(
        std::format("{}{}int main() {{\n{}    {}\n}}\n", text, functions, indented(main), print));
}

} // namespace kanbanflow::code
