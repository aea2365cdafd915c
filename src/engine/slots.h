#pragma once

#include "engine/containers.h"

#include <bit>
#include <cassert>

namespace kanbanflow {

/// Hands out the lowest number that is not in use, for cards and forks.
class LowestFree {
public:
    std::int32_t take() {
        if (used_[firstOpen_] == full) [[unlikely]] {
            findOpen();
        }
        Word& word = used_[firstOpen_];
        const int bit = std::countr_one(word);
        word |= word + 1;
        return (static_cast<std::int32_t>(firstOpen_) * wordBits) + bit;
    }

    void giveBack(std::int32_t number) {
        const std::size_t word = static_cast<std::uint32_t>(number) / wordBits;
        assert((used_[word] >> (number % wordBits) & 1U) != 0);
        used_[word] &= ~(Word{1} << (static_cast<std::uint32_t>(number) % wordBits));
        firstOpen_ = std::min(firstOpen_, word);
    }

private:
    using Word = std::uint64_t;
    static constexpr int wordBits = 64;
    static constexpr Word full = ~Word{0};

    [[gnu::noinline]] void findOpen() {
        while (firstOpen_ < used_.size() && used_[firstOpen_] == full) {
            ++firstOpen_;
        }
        if (firstOpen_ == used_.size()) {
            used_.push_back(0);
        }
    }

    std::vector<Word> used_ = {0};
    /// No word before this one has room.
    std::size_t firstOpen_ = 0;
};

/// Slots that are reused, so that a steady flow allocates nothing. A slot keeps its old content.
template <class T>
class Slots {
public:
    std::int32_t take() {
        if (inUse_ == slotCount_) [[unlikely]] {
            grow();
        }
        return ids_[inUse_++];
    }

    void giveBack(std::int32_t id) {
        assert(inUse_ > 0);
        ids_[--inUse_] = id;
    }

    auto& operator[](this auto& self, std::int32_t id) { return self.slots_[id]; }
    /// Every slot, free or not.
    const std::vector<T>& all() const { return slots_; }
    std::int64_t inUse() const { return inUse_; }

private:
    [[gnu::noinline]] void grow() {
        slots_.emplace_back();
        ids_.push_back(static_cast<std::int32_t>(slotCount_++));
    }

    std::vector<T> slots_;
    /// From `inUse_` on: the free slots, the latest to be given back first.
    std::vector<std::int32_t> ids_;
    std::int64_t inUse_ = 0;
    std::int64_t slotCount_ = 0;
};

template <class T>
[[gnu::noinline]] void makeSlotFor(std::vector<T>& table, std::int32_t id) {
    table.resize(static_cast<std::size_t>(id) + 1);
}

/// The element for a slot's id, in a table that grows with the slots.
template <class T>
T& slotFor(std::vector<T>& table, std::int32_t id) {
    // In bytes, which spares a division. NOLINTNEXTLINE(bugprone-sizeof-expression)
    if (static_cast<std::size_t>(id) * sizeof(T) >= table.size() * sizeof(T)) [[unlikely]] {
        makeSlotFor(table, id);
    }
    return table[id];
}

} // namespace kanbanflow
