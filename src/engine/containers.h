#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

namespace kanbanflow {

// Every job goes through these a dozen times. Unlike the standard ones, they keep their growing out
// of line and count their size, which halves what the rules cost.

/// A list of plain values that grows and shrinks at its end.
template <class T>
class Stack {
public:
    Stack() = default;
    Stack(const Stack& other)
        : slots_(other.begin(), other.end()), size_(other.size_), room_(size_) {}
    Stack(Stack&& other) noexcept { swap(other); }
    Stack& operator=(Stack other) noexcept {
        swap(other);
        return *this;
    }
    ~Stack() = default;

    void push(T value) {
        if (size_ == room_) [[unlikely]] {
            grow();
        }
        slots_[size_++] = value;
    }
    T pop() {
        assert(!empty());
        return slots_[--size_];
    }
    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    auto& operator[](this auto& self, std::size_t at) {
        assert(at < self.size_);
        return self.slots_[at];
    }
    auto* begin(this auto& self) { return self.slots_.data(); }
    auto* end(this auto& self) { return self.slots_.data() + self.size_; }
    const T& back() const {
        assert(!empty());
        return slots_[size_ - 1];
    }

private:
    void swap(Stack& other) noexcept {
        slots_.swap(other.slots_);
        std::swap(size_, other.size_);
        std::swap(room_, other.room_);
    }

    [[gnu::noinline]] void grow() {
        slots_.resize(std::max<std::size_t>(2, 2 * room_));
        room_ = slots_.size();
    }

    std::vector<T> slots_;
    std::size_t size_ = 0;
    std::size_t room_ = 0;
};

/// First in, first out, in one ring of memory.
template <class T>
class Queue {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        Iterator() = default;
        Iterator(const Queue& queue, std::size_t at) : queue_(&queue), at_(at) {}

        const T& operator*() const { return (*queue_)[at_]; }
        Iterator& operator++() {
            ++at_;
            return *this;
        }
        Iterator operator++(int) { return {*queue_, at_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const Queue* queue_ = nullptr;
        std::size_t at_ = 0;
    };

    void push(T value) {
        if (size_ > mask_) [[unlikely]] {
            grow();
        }
        slots_[(first_ + size_++) & mask_] = value;
    }

    T pop() {
        assert(!empty());
        const T value = slots_[first_];
        first_ = (first_ + 1) & mask_;
        --size_;
        return value;
    }

    template <class Unwanted>
    void eraseIf(Unwanted unwanted) {
        for (std::size_t left = size_; left > 0; --left) {
            if (const T value = pop(); !unwanted(value)) {
                push(value);
            }
        }
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const T& front() const {
        assert(!empty());
        return slots_[first_];
    }
    const T& operator[](std::size_t at) const { return slots_[(first_ + at) & mask_]; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size_}; }

private:
    [[gnu::noinline]] void grow() {
        std::ranges::rotate(slots_, slots_.begin() + static_cast<std::ptrdiff_t>(first_));
        first_ = 0;
        slots_.resize(2 * slots_.size());
        mask_ = slots_.size() - 1;
    }

    /// Its size is a power of two.
    std::vector<T> slots_ = std::vector<T>(2);
    std::size_t mask_ = 1;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

/// A view of a node's links or a link's nodes. Mostly there is one, which takes no loop.
class Neighbours {
public:
    Neighbours() = default;
    explicit Neighbours(const std::vector<std::int32_t>& ids)
        : ids_(&ids), only_(ids.size() == 1 ? ids.front()
                            : ids.empty()   ? nobody
                                            : several) {}

    bool isOne() const { return only_ >= 0; }
    bool areSeveral() const { return only_ == several; }
    /// -1 if there is none.
    std::int32_t only() const {
        assert(!areSeveral());
        return only_;
    }

    template <class Visit>
    void forEach(Visit visit) const {
        if (isOne()) [[likely]] {
            visit(only_);
        } else if (areSeveral()) {
            forEachOf(*ids_, visit);
        }
    }

private:
    static constexpr std::int32_t nobody = -1;
    static constexpr std::int32_t several = -2;

    template <class Visit>
    [[gnu::noinline, gnu::flatten]] static void forEachOf(const std::vector<std::int32_t>& ids,
                                                          Visit visit) {
        std::ranges::for_each(ids, visit);
    }

    const std::vector<std::int32_t>* ids_ = nullptr;
    std::int32_t only_ = nobody;
};

/// Some of the ids below a bound, each once. Whether an id is added follows no pattern that a
/// processor could guess, so adding takes no branch.
class IdSet {
public:
    explicit IdSet(std::size_t bound) : ids_(bound + 1), isOut_(bound, 1) {}

    void addIf(bool wanted, std::int32_t id) {
        const std::size_t isNew = static_cast<std::size_t>(wanted) & isOut_[id];
        isOut_[id] -= isNew;
        ids_[size_] = id;
        size_ += isNew;
    }
    void add(std::int32_t id) { addIf(true, id); }

    /// Removes the id that `before` puts first. The order of those in the set must not change.
    template <class Before>
    std::int32_t takeFirst(Before before) {
        assert(!empty());
        if (size_ > sorted_ + mostUnsorted) [[unlikely]] {
            sortAll(before);
        }
        sorted_ -= sorted_ > 0 ? 1 : 0;
        std::int32_t first = ids_[--size_];
        for (std::size_t at = sorted_; at < size_; ++at) {
            const std::int32_t other = ids_[at];
            const bool wins = before(other, first);
            ids_[at] = wins ? first : other;
            first = wins ? other : first;
        }
        isOut_[first] = 1;
        return first;
    }

    /// Empties the set, and calls `visit` with each id.
    template <class Visit>
    void drain(Visit visit) {
        sorted_ = 0;
        for (std::size_t left = std::exchange(size_, 0); left > 0;) {
            const std::int32_t id = ids_[--left];
            isOut_[id] = 1;
            visit(id);
        }
    }

    void clear() {
        drain([](std::int32_t) {});
    }

    bool empty() const { return size_ == 0; }
    const std::int32_t* begin() const { return ids_.data(); }
    const std::int32_t* end() const { return ids_.data() + size_; }

private:
    static constexpr std::size_t mostUnsorted = 12;

    template <class Before>
    [[gnu::noinline]] void sortAll(Before before) {
        const auto all = std::span(ids_).first(size_);
        const auto after = [&](std::int32_t one, std::int32_t other) { return before(other, one); };
        std::ranges::sort(all.subspan(sorted_), after);
        std::ranges::inplace_merge(all, all.begin() + static_cast<std::ptrdiff_t>(sorted_), after);
        sorted_ = size_;
    }

    std::vector<std::int32_t> ids_;
    std::vector<std::size_t> isOut_;
    std::size_t size_ = 0;
    /// So many at the front are in order, the first to be taken last.
    std::size_t sorted_ = 0;
};

} // namespace kanbanflow
