// A list with a fixed capacity, which needs no heap allocation.
#ifndef SUDOKU_INPLACE_VECTOR_HPP
#define SUDOKU_INPLACE_VECTOR_HPP

#include "sudoku/grid.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku {

/// Stores up to `Capacity` items inline.
template <class Item, std::size_t Capacity> class InplaceVector {
public:
    static constexpr std::size_t capacity = Capacity;
    static_assert(Capacity <= UINT8_MAX);

    /// Throws `std::out_of_range` if the list is full.
    void push_back(Item item) {
        items_.at(size_) = item;
        ++size_;
    }

    /// Appends `item` if `condition` holds, without a branch. The list must not be full.
    void push_back_if(bool condition, Item item) {
        items_.at(size_) = item;
        size_ = static_cast<std::uint8_t>(size_ + (condition ? 1 : 0));
    }

    [[nodiscard]] Item* begin() { return items_.data(); }
    [[nodiscard]] Item* end() { return items_.data() + size_; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return items_.data() + size_; }
    [[nodiscard]] Item operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    std::array<Item, Capacity> items_{};
    std::uint8_t size_ = 0;
};

/// The index of a cell: 0-80, in row-major order.
using CellIndex = std::uint8_t;

using CellList = InplaceVector<CellIndex, cell_count>;

} // namespace sudoku

#endif
