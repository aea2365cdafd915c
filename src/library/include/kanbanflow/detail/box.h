#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace kanbanflow::detail {

/// Holds one product of any type. Unlike std::any it takes move-only types, and it trusts the
/// caller to know the type, which the typed links guarantee.
class Box {
public:
    Box() = default;
    Box(Box&& other) noexcept { takeFrom(other); }
    Box& operator=(Box&& other) noexcept {
        reset();
        takeFrom(other);
        return *this;
    }
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    ~Box() { reset(); }

    template <class T>
    void put(T value) {
        reset();
        if constexpr (fitsInside<T>) {
            new (bytes_.data()) T(std::move(value));
        } else {
            new (bytes_.data()) Stored<T>(std::make_unique<T>(std::move(value)));
        }
        if constexpr (!std::is_trivially_copyable_v<Stored<T>>) {
            relocate_ = [](Box& from, Box* to) noexcept {
                Stored<T>& stored = from.stored<T>();
                if (to != nullptr) {
                    new (to->bytes_.data()) Stored<T>(std::move(stored));
                }
                std::destroy_at(std::addressof(stored));
            };
        }
        full_ = true;
    }

    template <class T>
    T& get() {
        if constexpr (fitsInside<T>) {
            return stored<T>();
        } else {
            return *stored<T>();
        }
    }

    /// This box must be empty.
    void takeFrom(Box& other) noexcept {
        full_ = std::exchange(other.full_, false);
        relocate_ = std::exchange(other.relocate_, nullptr);
        if (relocate_ != nullptr) {
            relocate_(other, this);
        } else {
            bytes_ = other.bytes_;
        }
    }

    bool full() const { return full_; }

    void reset() noexcept {
        full_ = false;
        if (relocate_ != nullptr) {
            std::exchange(relocate_, nullptr)(*this, nullptr);
        }
    }

private:
    static constexpr std::size_t room = 32;

    template <class T>
    static constexpr bool fitsInside = sizeof(T) <= room && alignof(T) <= alignof(void*) &&
                                       std::is_nothrow_move_constructible_v<T>;
    template <class T>
    using Stored = std::conditional_t<fitsInside<T>, T, std::unique_ptr<T>>;

    template <class T>
    Stored<T>& stored() {
        return *std::launder(reinterpret_cast<Stored<T>*>(bytes_.data()));
    }

    alignas(void*) std::array<std::byte, room> bytes_{};
    /// Moves the content into another box, or nowhere; null if copying the bytes does.
    void (*relocate_)(Box& from, Box* to) noexcept = nullptr;
    bool full_ = false;
};

} // namespace kanbanflow::detail
