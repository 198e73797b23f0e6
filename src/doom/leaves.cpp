// Segs alone do not close a subsector, so a box round the map is clipped by each partition, and then by each seg.
#include "doom/map.hpp"

namespace judder::doom {

namespace {

using Outline = std::vector<dvec2>;

constexpr int deepest_tree = 2000;
constexpr double tolerance = 1e-6;

Outline right_of(const Outline& outline, const dvec2& point, const dvec2& direction) {
    Outline kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 &from = outline[i], &to = outline[(i + 1) % outline.size()];
        const double here = cross(direction, from - point), next = cross(direction, to - point);
        if (here <= tolerance) kept.push_back(from);
        if (std::min(here, next) < -tolerance && std::max(here, next) > tolerance)
            kept.push_back(glm::mix(from, to, here / (here - next)));
    }
    return kept.size() >= 3 ? kept : Outline();
}

class LeafBuilder {
  public:
    explicit LeafBuilder(Map& map) : map_(map), seen_(map.nodes.size() + map.subsectors.size()) {}

    /// Returns the box round everything under the child.
    Bounds<dvec2> descend(int child, Outline outline, int depth) {
        const std::size_t index = child < 0 ? map_.nodes.size() + checked(~child, map_.subsectors.size(), "subsector")
                                            : checked(child, map_.nodes.size(), "node");
        if (seen_[index]) throw Error("the BSP tree loops");
        if (depth > deepest_tree) throw Error("the BSP tree is over 2000 deep");
        seen_[index] = true;
        Bounds<dvec2> box;
        if (child >= 0) {
            BspNode& node = map_.nodes[child];
            for (int side = 0; side < 2; ++side) {
                node.boxes[side] =
                    descend(node.children[side],
                            right_of(outline, node.point, side == 0 ? node.direction : -node.direction), depth + 1);
                if (!node.boxes[side].empty()) box.add(node.boxes[side]);
            }
            return box;
        }
        Subsector& subsector = map_.subsectors[~child];
        for (const Seg& seg : std::span(map_.segs).subspan(subsector.first_seg, subsector.seg_count)) {
            outline = right_of(outline, seg.from, seg.direction);
            box.add(seg.from);
            box.add(seg.to);
        }
        for (const dvec2& corner : outline) box.add(corner);
        subsector.leaf = std::move(outline);
        return box;
    }

  private:
    Map& map_;
    std::vector<bool> seen_;
};

}  // namespace

void build_leaves(Map& map) {
    if (map.segs.empty()) throw Error("there are no segs");
    Bounds<dvec2> box;
    for (const Seg& seg : map.segs) box.add(seg.from);
    LeafBuilder(map).descend(map.root(), {box.low, {box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}}, 0);
}

}  // namespace judder::doom
