#include "bake/weld.hpp"

#include <bit>
#include <utility>

namespace judder {

namespace {

constexpr std::uint32_t nothing = ~std::uint32_t{0};

/// Finds or adds the point within a tolerance of a position, through a hashed grid.
class PointSet {
  public:
    PointSet(std::size_t most, double tolerance) : tolerance_(tolerance), buckets_(std::bit_ceil(most + 1), nothing) {}

    std::uint32_t find_or_add(const dvec3& position) {
        const glm::i64vec3 low = cell_of(position - tolerance_), high = cell_of(position + tolerance_);
        for (int corner = 0; corner < (low == high ? 1 : 8); ++corner) {
            const glm::i64vec3 cell((corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                                    (corner & 4) != 0 ? high.z : low.z);
            for (std::uint32_t point = bucket_of(cell); point != nothing; point = next_[point]) {
                if (largest_of(glm::abs(positions[point] - position)) <= tolerance_) return point;
            }
        }
        positions.push_back(position);
        next_.push_back(std::exchange(bucket_of(cell_of(position)), static_cast<std::uint32_t>(next_.size())));
        return static_cast<std::uint32_t>(next_.size() - 1);
    }

    std::vector<dvec3> positions;

  private:
    // Off-centre, so that round coordinates do not sit on the cells' walls.
    glm::i64vec3 cell_of(const dvec3& position) const { return position / (64 * tolerance_) + (1e9 + 0.37); }
    std::uint32_t& bucket_of(const glm::i64vec3& cell) {
        const glm::u64vec3 bits(cell);
        const std::uint64_t hash =
            bits.x * 0x9E37'79B9'7F4A'7C15 + bits.y * 0xC2B2'AE3D'27D4'EB4F + bits.z * 0x1656'67B1'9E37'79F9;
        return buckets_[hash >> 32 & (buckets_.size() - 1)];
    }

    double tolerance_;
    std::vector<std::uint32_t> buckets_, next_;
};

/// A k-d tree that finds the points near a line segment.
class PointTree {
  public:
    struct Entry {
        dvec3 position;
        std::uint32_t point = 0;
        int axis = 0;
    };

    explicit PointTree(std::vector<Entry> entries) : entries_(std::move(entries)) { build(entries_); }

    template <class Visit>
    void near_segment(const dvec3& from, const dvec3& to, double reach, const Visit& visit) const {
        search(entries_, from, to, reach, visit);
    }

  private:
    static constexpr std::size_t leaf_size = 6;

    static void build(std::span<Entry> entries) {
        if (entries.size() <= leaf_size) return;
        WideBox bounds;
        for (const Entry& entry : entries) bounds.add(entry.position);
        const int axis = bounds.longest_axis();
        const std::size_t middle = entries.size() / 2;
        std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                                 [&](const Entry& entry) { return entry.position[axis]; });
        entries[middle].axis = axis;
        build(entries.first(middle));
        build(entries.subspan(middle + 1));
    }

    template <class Visit>
    static void search(std::span<const Entry> entries, dvec3 from, dvec3 to, double reach, const Visit& visit) {
        if (entries.size() <= leaf_size) return static_cast<void>(std::ranges::for_each(entries, visit));
        const std::size_t middle = entries.size() / 2;
        const int axis = entries[middle].axis;
        const double wall = entries[middle].position[axis];
        if (from[axis] > to[axis]) std::swap(from, to);
        const auto crossing = [&](double at) {
            return glm::mix(from, to, (at - from[axis]) / (to[axis] - from[axis]));
        };
        const bool below = from[axis] <= wall + reach, above = to[axis] >= wall - reach;
        if (below && above) visit(entries[middle]);
        if (below)
            search(entries.first(middle), from, to[axis] > wall + reach ? crossing(wall + reach) : to, reach, visit);
        if (above)
            search(entries.subspan(middle + 1), from[axis] < wall - reach ? crossing(wall - reach) : from, to, reach,
                   visit);
    }

    std::vector<Entry> entries_;
};

using Triangle = std::array<std::uint32_t, 3>;

class Welder {
  public:
    explicit Welder(Soup& soup) : soup_(soup) {
        PointSet set(soup.vertices.size(), soup.tolerance);
        for (SoupVertex& vertex : soup.vertices) {
            welded_.points.push_back(set.find_or_add(vertex.position));
            vertex.position = set.positions[welded_.points.back()];
        }
        positions_ = std::move(set.positions);
        welded_.point_count = positions_.size();
    }

    Welded result() { return std::move(welded_); }

    void mend() {
        std::erase_if(soup_.faces, [&](const Face& face) { return !face.loose && is_collapsed(face); });
        const PointTree tree(suspects());
        std::vector<Face> whole = std::move(soup_.faces);
        soup_.faces.clear();
        for (const Face& face : whole) {
            std::array<std::vector<std::uint32_t>, 3> joins;
            const Triangle corners{soup_.corners[face.first], soup_.corners[face.first + 1],
                                   soup_.corners[face.first + 2]};
            for (int edge = 0; edge < 3 && !face.loose; ++edge) {
                joins[edge] = join_edge(tree, corners[edge], corners[(edge + 1) % 3], corners[(edge + 2) % 3]);
            }
            if (joins[0].empty() && joins[1].empty() && joins[2].empty()) {
                soup_.faces.push_back(face);
            } else {
                split(face, corners, {joins[0], joins[1], joins[2]});
            }
        }
    }

    /// A surface is closed if each of its edges is run once each way, when a sum over them cancels.
    void find_solids() {
        struct Tally {
            std::uint64_t edges = 0;
            double volume = 0;
        };
        std::vector<Tally> tallies;
        for (const Face& face : soup_.faces) {
            if (face.surface >= tallies.size()) tallies.resize(face.surface + 1);
            for (int i = 0; i < 3; ++i)
                tallies[face.surface].edges += signed_edge_hash(point(face, i), point(face, (i + 1) % 3));
            tallies[face.surface].volume += glm::dot(soup_.area_vector(face), soup_.vertex(face, 0).position);
        }
        for (const Tally& tally : tallies) welded_.solid.push_back(tally.edges == 0 && tally.volume > 0);
    }

  private:
    using Joins = std::array<std::span<const std::uint32_t>, 3>;

    std::uint32_t point(const Face& face, int corner) const {
        return welded_.points[soup_.corners[face.first + corner]];
    }
    bool is_collapsed(const Face& face) const {
        return point(face, 0) == point(face, 1) || point(face, 1) == point(face, 2) || point(face, 2) == point(face, 0);
    }

    static std::uint64_t mixed(std::uint64_t value) {
        value = (value ^ value >> 31) * 0x9E37'79B9'7F4A'7C15;
        return (value ^ value >> 29) * 0xC2B2'AE3D'27D4'EB4F;
    }
    static std::uint64_t signed_edge_hash(std::uint64_t from, std::uint64_t to) {
        return mixed(from << 32 | to) - mixed(to << 32 | from);
    }

    /// The points that could lie on another triangle's edge: those made by cuts, and those on an open edge.
    std::vector<PointTree::Entry> suspects() const {
        std::vector<std::uint64_t> unmatched(positions_.size());
        std::vector<bool> made_by_cut(positions_.size());
        for (const Face& face : soup_.faces) {
            for (int i = 0; i < 3 && !face.loose; ++i) {
                unmatched[point(face, i)] += mixed(point(face, (i + 1) % 3) + 1) - mixed(point(face, (i + 2) % 3) + 1);
                if (soup_.vertex(face, i).made_by_cut) made_by_cut[point(face, i)] = true;
            }
        }
        std::vector<PointTree::Entry> entries;
        for (std::uint32_t i = 0; i < positions_.size(); ++i) {
            if (unmatched[i] != 0 || made_by_cut[i]) entries.push_back({positions_[i], i});
        }
        return entries;
    }

    /// New vertices, in order, for the points that lie on an edge.
    std::vector<std::uint32_t> join_edge(const PointTree& tree, std::uint32_t from, std::uint32_t to,
                                         std::uint32_t opposite) {
        const dvec3 start = soup_.vertices[from].position, along = soup_.vertices[to].position - start;
        const double reach = 2 * soup_.tolerance, inverse_length = 1 / length_squared(along);
        std::vector<std::pair<double, std::uint32_t>> found;
        tree.near_segment(start, start + along, reach, [&](const PointTree::Entry& entry) {
            const double t = glm::dot(entry.position - start, along) * inverse_length;
            if (t <= 0 || t >= 1 || length_squared(start + t * along - entry.position) > reach * reach) return;
            for (const std::uint32_t own : {from, to, opposite}) {
                if (entry.point == welded_.points[own]) return;
            }
            found.emplace_back(t, entry.point);
        });
        std::ranges::sort(found);
        std::vector<std::uint32_t> vertices;
        for (const auto& [t, joined] : found) {
            vertices.push_back(soup_.add_between(from, to, t));
            soup_.vertices.back().position = positions_[joined];
            welded_.points.push_back(joined);
        }
        return vertices;
    }

    /// Halves the longest edge that has joins, from the opposite corner, until none has any.
    void split(const Face& like, Triangle corners, Joins joins) {
        const auto need = [&](int edge) {
            return joins[edge].empty() ? -1
                                       : length_squared(soup_.vertices[corners[edge]].position -
                                                        soup_.vertices[corners[(edge + 1) % 3]].position);
        };
        const int edge = std::ranges::max({0, 1, 2}, {}, need);
        if (joins[edge].empty()) return soup_.faces.push_back(soup_.with_corners(like, corners));
        std::ranges::rotate(corners, corners.begin() + edge);
        std::ranges::rotate(joins, joins.begin() + edge);
        const std::size_t middle = joins[0].size() / 2;
        split(like, {corners[0], joins[0][middle], corners[2]}, {joins[0].first(middle), {}, joins[2]});
        split(like, {joins[0][middle], corners[1], corners[2]}, {joins[0].subspan(middle + 1), joins[1], {}});
    }

    Soup& soup_;
    Welded welded_;
    std::vector<dvec3> positions_;
};

}  // namespace

Welded weld(Soup& soup, bool mend) {
    Welder welder(soup);
    if (mend) welder.mend();
    welder.find_solids();
    return welder.result();
}

}  // namespace judder
