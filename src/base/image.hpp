#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/color.hpp"
#include "base/rect.hpp"

namespace judder {

/// Rows of values, top first, with no padding.
template <class Value>
class Grid {
  public:
    Grid() = default;
    explicit Grid(Size size, Value fill = {}) : size_(size), values_(index(0, size.height), fill) {}

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    bool empty() const { return values_.empty(); }

    /// Leaves the contents unspecified, and keeps the memory for the next frame.
    void resize(Size size) {
        size_ = size;
        values_.resize(index(0, size.height));
    }

    Value& at(int x, int y) { return values_[index(x, y)]; }
    const Value& at(int x, int y) const { return values_[index(x, y)]; }
    std::span<Value> row(int y) { return values().subspan(index(0, y), index(size_.width, 0)); }
    std::span<const Value> row(int y) const { return values().subspan(index(0, y), index(size_.width, 0)); }
    std::span<Value> values() { return values_; }
    std::span<const Value> values() const { return values_; }

    Grid cropped(const Rect& area) const {
        Grid part(area.size());
        for (int y = 0; y < area.height(); ++y) std::copy_n(&at(area.left, area.top + y), area.width(), &part.at(0, y));
        return part;
    }
    void paste(const Grid& part, int x, int y) {
        for (int row = 0; row < part.height(); ++row) std::ranges::copy(part.row(row), &at(x, y + row));
    }

    /// Nearest-neighbour scaling, which keeps pixels hard.
    Grid scaled(Size to) const {
        if (to == size_) return *this;
        std::vector<int> columns(to.width);
        for (int x = 0; x < to.width; ++x) columns[x] = source_of(x, to.width, width());
        Grid result(to);
        for (int y = 0, previous = -1; y < to.height; ++y) {
            const int source_row = source_of(y, to.height, height());
            if (source_row == previous) {
                std::ranges::copy(result.row(y - 1), &result.at(0, y));
            } else {
                for (int x = 0; x < to.width; ++x) result.at(x, y) = at(columns[x], source_row);
            }
            previous = source_row;
        }
        return result;
    }

    bool operator==(const Grid&) const = default;

  private:
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * size_.width + x; }
    static int source_of(long long place, long long count, long long source_count) {
        return static_cast<int>((2 * place + 1) * source_count / (2 * count));
    }

    Size size_;
    std::vector<Value> values_;
};

using Image = Grid<Color>;

}  // namespace judder
