#pragma once

#include "doom/level.hpp"
#include "draw/draw_list.hpp"

namespace judder::doom {

constexpr Size view_size{256, 200};
/// The view is 90 degrees wide.
constexpr float focal_length = 128, centre_x = 128, centre_y = 100;

/// Without SSE4.1, std::floor is a call into the C library. Values beyond any map's are clamped.
inline int floor_of(float value) {
    value = std::clamp(value, -1e9F, 1e9F);
    const int whole = static_cast<int>(value);
    return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

/// The first pixel whose centre is at or after a coordinate.
inline int pixel_after(float coordinate) {
    constexpr int far = 1 << 14;
    return far - static_cast<int>(far + 0.5F - std::clamp<float>(coordinate, -far, far));
}

enum class Part : std::uint8_t { wall, floor, ceiling, thing };
using OriginPart = Field<0, 2>;
using OriginNumber = Field<2, 29>;  ///< Of the seg, sector or thing.

/// Columns of the view, as a set.
class ColumnSet {
  public:
    void add(int x) { words_[x / 64] |= std::uint64_t{1} << (x % 64); }
    void add(const ColumnSet& other) {
        for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    }
    static ColumnSet range(int first, int end) {
        const auto below = [](int count) {
            return count <= 0 ? 0 : count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
        };
        ColumnSet set;
        for (int i = 0; i < 4; ++i) set.words_[i] = below(end - 64 * i) & ~below(first - 64 * i);
        return set;
    }
    ColumnSet without(const ColumnSet& other) const {
        ColumnSet set;
        for (std::size_t i = 0; i < words_.size(); ++i) set.words_[i] = words_[i] & ~other.words_[i];
        return set;
    }
    bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int i = 0; i < 4; ++i) {
            for (std::uint64_t left = words_[i]; left != 0; left &= left - 1) visit(64 * i + std::countr_zero(left));
        }
    }
    bool operator==(const ColumnSet&) const = default;

  private:
    std::array<std::uint64_t, 4> words_{};
};

/// What can be seen from one place, from near to far.
struct Sight {
    struct Column {
        std::int16_t x, top, bottom;         ///< The rows that can be seen.
        std::int16_t wall_top, wall_bottom;  ///< Those that the wall has.
        int u;
        float scale;  ///< Pixels for each unit.
    };
    struct Wall {
        WallPart part;
        int seg;
        std::size_t layer, first_column, end_column;
    };
    /// Floor or ceiling of one sector, with at most one run of rows in each column.
    struct Plane {
        int sector;
        Part part;
        int first_x = view_size.width, end_x = 0;
        ColumnSet taken;
        std::array<std::uint8_t, view_size.width + 1> top{}, bottom{};
    };
    /// The part of a thing that is in one subsector.
    struct Sprite {
        int actor;
        const Picture* picture;
        bool mirrored, bright;
        vec2 corner, scale;
        Rect clip;
    };
    struct Item {
        Part part;
        int index;
    };

    Eye eye;
    vec2 ahead{0};
    std::vector<Item> items;
    std::array<std::vector<Column>, 3> columns;  ///< Upper, lower and middle.
    std::vector<Wall> walls;
    std::vector<Plane> planes;
    std::vector<Sprite> sprites;
    int subsectors = 0;
    int sky_rows = 0;            ///< The sky is seen above this row.
    int unexplained_pixels = 0;  ///< They show no wall, flat or sky, because the map has a gap.
};

}  // namespace judder::doom
