#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace judder {

struct Soup;

/// A partial BSP tree of the largest planes in what never moves. Its cells, drawn far to near, put large surfaces in
/// the right order, which depth keys cannot; the ordering table then only has to sort within each cell.
struct SortingTree {
    /// A leaf, or the faces in a dividing plane. Its back subtree follows it directly.
    struct Cell {
        vec4 plane{0};
        std::uint16_t front = 0;  ///< The front subtree's root, or 0 for a leaf.
        std::uint16_t size = 1;   ///< Of its subtree.
    };

    std::vector<Cell> cells{1};

    /// Cuts the soup's faces that are not loose, and sets their cells and layers. Among faces in one plane, those
    /// whose paint is marked in `drawn_last` come after the rest.
    static SortingTree build(Soup& soup, const std::vector<bool>& drawn_last);

    /// Each cell's turn, from 0, as seen from a point (w = 1) or from far along a direction (w = 0).
    void rank(const vec4& eye, std::vector<std::uint16_t>& turns) const;

    /// The deepest cell whose subtree holds all of the box.
    std::uint16_t cell_around(const Box& box) const;
    /// The leaf that holds a point, searching from a cell that is known to.
    std::uint16_t leaf_at(const vec3& point, std::uint16_t cell) const {
        while (cells[cell].front != 0)
            cell = glm::dot(cells[cell].plane, vec4(point, 1)) >= 0 ? cells[cell].front : cell + 1;
        return cell;
    }
};

}  // namespace judder
