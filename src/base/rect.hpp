#pragma once

#include <algorithm>

namespace judder {

struct Size {
    int width = 0, height = 0;

    constexpr int area() const { return width * height; }
    bool operator==(const Size&) const = default;
};

/// The pixels from (left, top) up to, but not including, (right, bottom).
struct Rect {
    int left = 0, top = 0, right = 0, bottom = 0;

    static constexpr Rect at(int x, int y, Size size) { return {x, y, x + size.width, y + size.height}; }

    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr Size size() const { return {width(), height()}; }
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr int area() const { return empty() ? 0 : width() * height(); }

    constexpr bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    constexpr bool contains(const Rect& other) const { return intersection(other) == other; }
    constexpr bool overlaps(const Rect& other) const { return !intersection(other).empty(); }

    constexpr Rect intersection(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The smallest rectangle that holds both.
    constexpr Rect joined(const Rect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    bool operator==(const Rect&) const = default;
};

}  // namespace judder
