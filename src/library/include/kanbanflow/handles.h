#pragma once

#include "detail/node_code.h"

#include <algorithm>

namespace kanbanflow {

// Handles are cheap to copy, and all copies speak of the same node or link.

/// Where products of type T enter a node.
template <class T>
struct Input {
    detail::LinkCode::Port entry;
};

namespace detail {
void makeBroadcast(const LinkCode::Port& output, Box (*copier)(Box&));
void addPrefill(LinkCode& link, Box product);
void setPredicate(LinkCode& link, std::function<bool(Box&)> accepts);

template <std::size_t index, class List>
struct ElementAt;
template <std::size_t index, template <class...> class List, class... T>
struct ElementAt<index, List<T...>> : std::tuple_element<index, std::tuple<T...>> {};
} // namespace detail

/// Where products of type T leave a node.
template <class T>
struct Output {
    /// Sends a copy down every link that accepts it, not the product down one of them.
    void broadcast() const {
        detail::makeBroadcast(exit, [](detail::Box& original) {
            detail::Box copy;
            copy.put(T(original.get<T>()));
            return copy;
        });
    }

    detail::LinkCode::Port exit;
};

template <class In, class Out>
class Node : public Input<In>, public Output<Out> {
public:
    using Failed = Failure<std::conditional_t<detail::isA<In, Joined>, Nothing, In>>;

    explicit Node(const std::shared_ptr<detail::NodeCode>& code)
        : Input<In>{{code}}, Output<Out>{{code}} {}

    /// One parameter of a join.
    template <std::size_t index>
    auto input() const {
        return Input<typename detail::ElementAt<index, In>::type>{{this->entry.node, index}};
    }

    /// One of the Parts that the body returns.
    template <std::size_t index>
    auto output() const {
        return Output<typename detail::ElementAt<index, Out>::type>{{this->exit.node, index}};
    }

    /// A link from here is the node's error link.
    Output<Failed> errors() const { return {{this->exit.node, detail::errorPort}}; }

    void setMaxForks(int forks) const { this->exit.node->setMaxForks(forks); }
    int maxForks() const { return this->exit.node->maxForks(); }
    /// For a body that takes a Batch.
    void setBatch(int most) const { this->exit.node->setBatch(most); }
};

/// People, cores or connections that nodes share. In `NodeOptions::uses` it stands for one unit.
class Pool {
public:
    explicit Pool(std::shared_ptr<detail::Element> pool) : pool_(std::move(pool)) {}

    /// For a job that needs several at once.
    Pool units(int count) const {
        Pool several = *this;
        several.units_ = count;
        return several;
    }
    /// Lowering it interrupts no job.
    void setSize(int units) const { pool_->setPoolSize(units); }

private:
    friend class Flow;

    std::shared_ptr<detail::Element> pool_;
    int units_ = 1;
};

template <class T>
class Link {
public:
    explicit Link(std::shared_ptr<detail::LinkCode> code) : code_(std::move(code)) {}

    /// Takes only the products for which `predicate` holds. Call it before the flow starts.
    template <class Predicate>
    Link when(Predicate predicate) const {
        detail::setPredicate(*code_, [predicate = std::move(predicate)](detail::Box& product) {
            return predicate(std::as_const(product.get<T>()));
        });
        return *this;
    }

    /// Starts the flow with a full tray here, as a cycle with no source needs.
    Link prefill(T product) const {
        detail::Box box;
        box.put(std::move(product));
        detail::addPrefill(*code_, std::move(box));
        return *this;
    }

    /// The WIP, or a bounded link's capacity. A busy tray retires only once it is empty.
    void setWip(int trays) const { code_->setTrays(trays); }
    int wip() const { return code_->trays(); }
    void addTray() const { code_->addTrays(1); }
    void removeTray() const { code_->addTrays(-1); }
    void setWeight(double weight) const { code_->setWeight(weight); }

private:
    std::shared_ptr<detail::LinkCode> code_;
};

} // namespace kanbanflow
