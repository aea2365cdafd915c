#include "library/node_work.h"

#include <cmath>
#include <numbers>

namespace kanbanflow::detail {

Box& addOneOfMany(Call& call) {
    if (std::ssize(call.many) >= limits::partsInFlight) {
        throw std::length_error("a body has made more products than a flow can hold");
    }
    return call.many.emplace_back();
}

class NodeWork::NodeBody final : public CodeBody {
public:
    explicit NodeBody(NodeWork& work) : work_(work) {
        call_.body = this;
        call_.inputs.resize(1);
        // Enough for any node, so that no job allocates.
        for (const auto& node : work.nodes_) {
            call_.inputs.resize(std::max<std::size_t>(call_.inputs.size(), node->inputs));
            call_.outputs.resize(std::max<std::size_t>(call_.outputs.size(), node->outputs));
        }
    }

    Nanos begin(const Job& job, const Rules& rules) override {
        code_ = work_.nodes_[job.node].get();
        wiring_ = rules.node(job.node).wiring;
        call_.item = job.item;
        isPlain_ = !code_->takesBatch && !code_->makesMany && wiring_->retryLink == none;
        if (!isPlain_) [[unlikely]] {
            takeEachInput(job, rules);
        } else if (code_->inputs == 1) {
            call_.inputs.front().takeFrom(work_.products_[job.part]);
        } else if (code_->inputs > 1) {
            takeJoinedInputs(job, rules);
        }
        // Weights are taken now, so that the product goes where the fork has claimed a tray.
        open_.clear();
        rules.node(job.node).outputs.forEach([this, &rules](LinkId link) {
            if (rules.link(link).hasWeight) {
                open_.push(work_.ways_[link]);
            }
        });
        if (open_.size() > 1) {
            chance_ = work_.routeStreams_[job.node].fraction();
        }
        if (!work_.discarded_.empty()) [[unlikely]] {
            discarded_.swap(work_.discarded_);
        }
        return untimed;
    }

    [[gnu::flatten]] Progress perform(JobId job, Fork& fork) override {
        if (!discarded_.empty()) [[unlikely]] {
            discarded_.clear();
        }
        Bundle* const bundle = staysInPlace() ? nullptr : std::exchange(bundle_, nullptr);
        const int followers = bundle != nullptr ? bundle->followers() : 0;
        for (int place = 0;; ++place) {
            const Progress progress = performAs(*this, job, fork);
            if (place == followers || !goOn(*bundle, place)) {
                return progress;
            }
        }
    }

    bool takeBundle(Bundle& bundle, const Job& job, const Rules& rules) override {
        if (!isPlain_ || code_->isAsync) {
            return false;
        }
        bundle_ = &bundle;
        bundled_.resize(Bundle::mostFollowers + 1);
        if (code_->inputs == 0) {
            // Its items have no part ids yet.
            fresh_.resize(Bundle::mostFollowers + 1);
            std::ranges::transform(fresh_ | std::views::take(bundle.followers() + 1),
                                   bundled_.begin(), [](Box& box) { return &box; });
            firstFollower_ = rules.nextItemNumber();
            return true;
        }
        const Queue<Product>& waiting = rules.link(job.input.link).downstream;
        bundled_[0] = &work_.products_[job.part];
        for (int at = 0; at < bundle.followers(); ++at) {
            bundled_[at + 1] = &work_.products_[waiting[at].part];
        }
        return true;
    }

    void handOverBundle(std::span<const LinkId> links, std::span<const PartId> parts) override {
        for (std::size_t at = 0; code_->inputs == 0 && at < links.size(); ++at) {
            work_.products_[parts[at]].takeFrom(fresh_[at]);
        }
    }

    void handOver(const Job& job) override {
        Box** next = made_.begin();
        const auto store = [&](const Job& maker) {
            for (const PartId part : maker.made) {
                work_.products_[part].takeFrom(**next++);
            }
        };
        store(job);
        if (!isPlain_) [[unlikely]] {
            for (const Share& share : shares_ | std::views::drop(1)) {
                store(rules_->job(share.job));
            }
            call_.many.clear();
        }
        if (!copies_.empty()) [[unlikely]] {
            copies_.clear();
        }
    }

    void work() override {
        if (bundle_ != nullptr) {
            workInPlace(*std::exchange(bundle_, nullptr));
        } else {
            code_->invoke(call_);
        }
    }

    void conclude(std::exception_ptr error) noexcept override {
        outcome_.links.clear();
        made_.clear();
        outcome_.result = Result::passed;
        try {
            if (!error && !isPlain_) [[unlikely]] {
                routeEach();
            } else if (!error && hasNoChoice()) {
                send(open_[0].link, call_.outputs[0]);
            } else if (!error) {
                routeOutputs();
            }
        } catch (...) {
            error = std::current_exception();
        }
        if (error) [[unlikely]] {
            fail(error);
        }
        const std::size_t inputs = code_->takesBatch ? call_.batchSize : code_->inputs;
        for (std::size_t input = 0; input < inputs; ++input) {
            call_.inputs[input].reset();
        }
    }

private:
    /// One of the job's items, and where its product goes if the work fails.
    struct Share {
        JobId job;
        LinkId errorLink;
    };

    /// Whether the bundle's products need no routing, and so no moving.
    bool staysInPlace() const {
        return bundle_ != nullptr && code_->worksInPlace &&
               (code_->outputs == 0 || (open_.size() == 1 && !open_[0].asks()));
    }

    /// Only the last product ends as a job's does.
    void workInPlace(Bundle& bundle) {
        NodeCode& code = *code_;
        const LinkId link = code.outputs == 0 ? none : open_[0].link;
        const int followers = bundle.followers();
        Box* product = bundled_[0];
        product->takeFrom(call_.inputs.front());
        try {
            code.invokeInPlace(*product, call_.item);
            for (int place = 0; place < followers && bundle.goOnAfter(place, link); ++place) {
                product = bundled_[place + 1];
                code.invokeInPlace(*product, firstFollower_ + place);
            }
        } catch (...) {
            call_.inputs.front().takeFrom(*product);
            throw;
        }
        if (link != none) {
            call_.outputs.front().takeFrom(*product);
        }
    }

    /// Puts the product away and takes the next, unless this one must end as a job does.
    bool goOn(Bundle& bundle, int place) {
        if (outcome_.result != Result::passed || outcome_.links.size() > 1) {
            return false;
        }
        const bool isSource = code_->inputs == 0;
        Box& shelf = *bundled_[place];
        const bool hasProduct = !made_.empty();
        if (hasProduct) {
            shelf.takeFrom(*made_[0]);
        }
        if (!bundle.goOnAfter(place, hasProduct ? outcome_.links[0] : none)) [[unlikely]] {
            if (hasProduct) {
                made_[0]->takeFrom(shelf);
            }
            return false;
        }
        if (isSource) {
            call_.item = firstFollower_ + place;
        } else {
            call_.inputs.front().takeFrom(*bundled_[place + 1]);
        }
        if (open_.size() > 1) {
            drawNextChance();
        }
        return true;
    }

    /// From the one that was drawn.
    void drawNextChance() { chance_ = std::fmod(chance_ + std::numbers::phi, 1); }

    [[gnu::noinline]] void takeJoinedInputs(const Job& job, const Rules& rules) {
        const auto take = [&](PartId part) {
            call_.inputs[portOf(work_.links_[rules.part(part).link]->to, *code_)].takeFrom(
                work_.products_[part]);
        };
        for (PartId part = job.part; part != none; part = rules.part(part).next) {
            take(part);
        }
        for (const JobId partner : job.riders) {
            take(rules.job(partner).part);
        }
    }

    [[gnu::noinline]] void takeEachInput(const Job& job, const Rules& rules) {
        rules_ = &rules;
        call_.hasMany = false;
        shares_.clear();
        shares_.push({job.id, rules.errorLinkFor(job)});
        if (code_->inputs > 1) {
            takeJoinedInputs(job, rules);
            return;
        }
        for (const JobId rider : job.riders) {
            shares_.push({rider, rules.errorLinkFor(rules.job(rider))});
        }
        call_.batchSize = code_->inputs * shares_.size();
        for (std::size_t at = 0; at < call_.batchSize; ++at) {
            slotFor(call_.inputs, static_cast<int>(at))
                .takeFrom(work_.products_[rules.job(shares_[at].job).part]);
        }
    }

    /// The products of a batch go to its items in turn, and any others are parts of the one item.
    [[gnu::noinline]] void routeEach() {
        if (!call_.hasMany) {
            routeOutputs();
            return;
        }
        if (code_->takesBatch && call_.many.size() > call_.batchSize) {
            throw std::length_error(
                "a body that takes a Batch has returned more products than it took");
        }
        for (Box& product : call_.many) {
            if (code_->takesBatch && &product != call_.many.data()) {
                outcome_.links.push(none);
            }
            route(product, 0);
            drawNextChance();
        }
        if (!call_.many.empty() && made_.empty() && !wiring_->isSink()) {
            outcome_.result = Result::unrouted;
        }
    }

    bool hasNoChoice() const {
        return code_->outputs == 1 && open_.size() == 1 && !open_[0].asks() &&
               call_.outputs[0].full();
    }

    [[gnu::noinline]] void routeOutputs() {
        bool anyProduct = false;
        for (int output = 0; output < code_->outputs; ++output) {
            if (call_.outputs[output].full()) {
                anyProduct = true;
                route(call_.outputs[output], output);
            }
        }
        if (!anyProduct && code_->endsWhenEmpty) {
            outcome_.result = Result::exhausted;
        } else if (anyProduct && made_.empty() && !wiring_->isSink()) {
            outcome_.result = Result::unrouted;
        }
    }

    void route(Box& product, int output) {
        fitting_.clear();
        for (const Way& way : open_) {
            if ((code_->outputs == 1 || portOf(way.code->from, *code_) == output) &&
                (!way.asks() || way.code->accepts(product))) {
                fitting_.push(&way);
            }
        }
        if (fitting_.empty()) {
            product.reset();
            return;
        }
        if (const auto copy = code_->copiers[output]; copy != nullptr) {
            std::for_each(fitting_.begin(), fitting_.end() - 1, [&](const Way* way) {
                send(way->link, copies_.emplace_front(copy(product)));
            });
            send(fitting_.back()->link, product);
            return;
        }
        // Beside a link that asks for this product, one with no predicate is the "else".
        std::span choices(fitting_);
        if (std::ranges::any_of(choices, &Way::asks)) {
            choices = {choices.begin(), std::ranges::remove(choices, false, &Way::asks).begin()};
        }
        send(pickByWeight(choices, chance_, [](const Way* way) { return way->weight; })->link,
             product);
    }

    /// The product stays where it is until the hand-over.
    void send(LinkId link, Box& product) {
        outcome_.links.push(link);
        made_.push(&product);
    }

    [[gnu::noinline]] void fail(const std::exception_ptr& error) {
        outcome_.links.clear();
        made_.clear();
        copies_.clear();
        std::ranges::for_each(call_.outputs, &Box::reset);
        call_.many.clear();
        // A source that was told to stop has only run out, and what is in flight goes on.
        if (code_->inputs == 0 && code_->stop.stop_requested() && isCancellation(error)) {
            outcome_.result = Result::exhausted;
            return;
        }
        outcome_.result = Result::failed;
        if (isPlain_) {
            sendFailure(call_.inputs.front(), wiring_->errorLink, error);
            return;
        }
        for (std::size_t at = 0; at < shares_.size(); ++at) {
            if (at > 0) {
                outcome_.links.push(none);
            }
            sendFailure(call_.inputs[at], shares_[at].errorLink, error);
        }
    }

    void sendFailure(Box& input, LinkId link, const std::exception_ptr& error) {
        if (link == none) {
            work_.reportUnhandled(error);
        } else {
            send(link, copies_.emplace_front(link == wiring_->retryLink
                                                 ? std::move(input)
                                                 : code_->failureOf(input, error)));
        }
    }

    NodeWork& work_;
    NodeCode* code_ = nullptr;
    const Wiring* wiring_ = nullptr;
    /// It takes no batch, makes no Many, and has no retries.
    bool isPlain_ = true;
    const Rules* rules_ = nullptr;
    Stack<Share> shares_;
    Call call_;
    Stack<Way> open_;
    Stack<const Way*> fitting_;
    double chance_ = 0;
    Stack<Box*> made_;
    /// From `takeBundle` until the work begins.
    Bundle* bundle_ = nullptr;
    /// Where each of the bundle's products is, before its job and after. A source's are in
    /// `fresh_`.
    std::vector<Box*> bundled_;
    std::vector<Box> fresh_;
    std::int64_t firstFollower_ = 0;
    /// The products that are no output of the function: broadcast copies, or its failure.
    std::forward_list<Box> copies_;
    std::forward_list<Box> discarded_;
};

NodeWork::NodeWork(std::vector<std::shared_ptr<NodeCode>> nodes,
                   std::vector<std::shared_ptr<LinkCode>> links, const Graph& graph,
                   Execution& execution)
    : nodes_(std::move(nodes)), links_(std::move(links)), execution_(execution) {
    std::ranges::for_each(nodes_, &NodeCode::rewind);
    for (const NodeSpec& node : graph.nodes) {
        routeStreams_.emplace_back(graph.seed, node.name, "route");
    }
    // The rules number the prefilled parts from 0, link by link.
    PartId prefilled = 0;
    for (const auto& link : links_) {
        ways_.push_back(
            {link.get(), graph.links[ways_.size()].weight, static_cast<LinkId>(ways_.size())});
        for (Box& product : std::exchange(link->prefill, {})) {
            products_[prefilled++].takeFrom(product);
        }
    }
}

void NodeWork::apply(const Setting& setting) {
    if (setting.knob == Knob::weight) {
        ways_[setting.target].weight = setting.value;
    }
}

std::unique_ptr<Body> NodeWork::makeBody() { return std::make_unique<NodeBody>(*this); }

void NodeWork::reportUnhandled(std::exception_ptr error) {
    {
        const std::scoped_lock lock(errorMutex_);
        if (!firstUnhandled_ && !isCancellation(error)) {
            firstUnhandled_ = std::move(error);
        }
    }
    execution_.cancel();
}

void NodeWork::rethrowUnhandled() {
    const std::scoped_lock lock(errorMutex_);
    if (firstUnhandled_) {
        std::rethrow_exception(firstUnhandled_);
    }
}

} // namespace kanbanflow::detail
