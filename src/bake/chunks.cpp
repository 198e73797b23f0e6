#include "bake/chunks.hpp"

#include "bake/weld.hpp"
#include "gte/batch.hpp"

namespace judder {

namespace {

constexpr std::size_t chunk_triangles = 160;

struct SplitRule {
    std::int32_t reasons = 0;
    float longest_edge = std::numeric_limits<float>::infinity();
};

/// A vertex as it will be stored. Equal ones in a chunk are stored once.
struct PackedVertex {
    std::uint32_t point, source;
    vec3 normal;
    vec2 uv;
    std::int32_t color;

    bool operator==(const PackedVertex&) const = default;
};

struct Entry {
    vec3 centre;
    std::uint32_t face;
    std::uint64_t group;
};

class Chunker {
  public:
    Chunker(Soup& soup, std::span<const Paint> paints, const ChunkOptions& options)
        : soup_(soup), paints_(paints), options_(options) {
        soup.triangulate();
        welded_ = weld(soup, !options.deforms);
        rules_.resize(welded_.point_count);
        surface_bounds_.resize(welded_.solid.size());
    }

    BakedMesh run() {
        std::vector<Entry> entries;
        entries.reserve(soup_.faces.size());
        for (std::uint32_t i = 0; i < soup_.faces.size(); ++i) {
            const Face& face = soup_.faces[i];
            note_split_rule(face);
            vec3 centre(0);
            for (int corner = 0; corner < 3; ++corner) {
                centre += vec3(soup_.vertex(face, corner).position);
                surface_bounds_[face.surface].add(soup_.vertex(face, corner).position);
            }
            entries.push_back({centre, i, std::uint64_t{face.paint} << 32 | (hides_back(face) ? face.surface + 1 : 0)});
        }
        std::ranges::stable_sort(entries, {}, &Entry::group);
        for (auto first = entries.begin(); first != entries.end();) {
            const auto end = std::ranges::upper_bound(first, entries.end(), first->group, {}, &Entry::group);
            divide({first, end});
            first = end;
        }
        BakedVertices::for_each_array(mesh_.vertices,
                                      [](auto& array) { array.resize(array.size() + gte::batch_padding); });
        return std::move(mesh_);
    }

  private:
    /// Exporters mark most materials double-sided, and a solid's back faces would only cost time and sort wrongly.
    bool hides_back(const Face& face) const {
        const Paint& paint = paints_[face.paint];
        return paint.double_sided && welded_.solid[face.surface] && !paint.blend && !paint.texture.has_holes &&
               !paint.wireframe;
    }

    /// The length at which an edge in the worst direction would span more texels than a repeating tile leaves room for.
    float longest_edge_of(const Face& face, const PlacedTexture& texture) const {
        const dvec3 area = 2.0 * soup_.area_vector(face);
        double longest = std::numeric_limits<float>::max();
        for (int axis = 0; axis < 2; ++axis) {
            dvec3 slope(0);
            for (int i = 0; i < 3; ++i)
                slope += soup_.vertex(face, i).uv[axis] *
                         (soup_.vertex(face, (i + 2) % 3).position - soup_.vertex(face, (i + 1) % 3).position);
            const int room = TexturePage::side - 2 - (axis == 0 ? texture.levels[0].width : texture.levels[0].height);
            if (texture.repeats[axis] && glm::length(slope) > 0 && glm::length(area) > 0)
                longest = std::min(longest, room * glm::length(area) / glm::length(slope));
        }
        return static_cast<float>(longest);
    }

    void note_split_rule(const Face& face) {
        const Paint& paint = paints_[face.paint];
        if (paint.wireframe) return;
        const bool tiles =
            !options_.relaxed && paint.textured && (paint.texture.repeats[0] || paint.texture.repeats[1]);
        const SplitRule own{(paint.textured && std::max(paint.affine, paint.affine_floor) > 0 ? for_warp : 0) |
                                (tiles ? for_tiling : 0) | (paint.lit && !paint.flat ? for_light : 0) |
                                (paint.fog != Fog::off ? for_fog : 0) |
                                (options_.moves    ? for_sorting
                                 : face.layer == 0 ? for_coarse_sorting
                                                   : 0),
                            tiles ? longest_edge_of(face, paint.texture) : SplitRule().longest_edge};
        for (const std::uint32_t corner : soup_.corners_of(face)) {
            SplitRule& rule = rules_[welded_.points[corner]];
            rule = {rule.reasons | own.reasons, std::min(rule.longest_edge, own.longest_edge)};
        }
    }

    void divide(std::span<Entry> entries) {
        if (entries.size() <= chunk_triangles) return add_chunk(entries);
        Box bounds;
        for (const Entry& entry : entries) bounds.add(entry.centre);
        const int axis = bounds.longest_axis();
        const std::size_t half = entries.size() / 2;
        std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Entry& entry) { return std::pair(entry.centre[axis], entry.face); });
        divide(entries.first(half));
        divide(entries.subspan(half));
    }

    std::uint16_t add_vertex(std::uint32_t index, Chunk& chunk) {
        const SoupVertex& vertex = soup_.vertices[index];
        const PackedVertex packed{welded_.points[index], options_.deforms ? vertex.source : 0, vertex.normal,
                                  vec2(vertex.uv), static_cast<std::int32_t>(rounded_color(vertex.color).word())};
        std::size_t slot = packed.point * 2654435761U % slots_.size();
        for (; slots_[slot] != 0; slot = (slot + 1) % slots_.size()) {
            if (packed_[slots_[slot] - 1] == packed) return slots_[slot] - 1;
        }
        packed_.push_back(packed);
        slots_[slot] = static_cast<std::uint16_t>(packed_.size());

        BakedVertices& out = mesh_.vertices;
        for (int axis = 0; axis < 3; ++axis) {
            out.position[axis].push_back(static_cast<float>(vertex.position[axis]));
            out.normal[axis].push_back(packed.normal[axis]);
        }
        out.u.push_back(packed.uv.x);
        out.v.push_back(packed.uv.y);
        out.color.push_back(packed.color);
        out.split_reasons.push_back(rules_[packed.point].reasons);
        out.longest_edge.push_back(rules_[packed.point].longest_edge);
        if (options_.deforms) mesh_.sources.push_back(vertex.source);
        chunk.bounds.add(vec3(vertex.position));
        return static_cast<std::uint16_t>(chunk.vertex_count++);
    }

    void add_chunk(std::span<Entry> entries) {
        std::ranges::sort(entries, {}, &Entry::face);
        const Face& first = soup_.faces[entries[0].face];
        const Paint& paint = paints_[first.paint];
        Chunk chunk{.paint = first.paint,
                    .first_vertex = static_cast<std::uint32_t>(mesh_.vertices.u.size()),
                    .first_triangle = static_cast<std::uint32_t>(mesh_.triangles.size()),
                    .triangle_count = static_cast<std::uint32_t>(entries.size())};
        if (hides_back(first)) chunk.solid = {surface_bounds_[first.surface].low, surface_bounds_[first.surface].high};
        packed_.clear();
        slots_.fill(0);
        for (const Entry& entry : entries) {
            const Face& face = soup_.faces[entry.face];
            BakedTriangle triangle{.cell = face.cell, .layer = face.layer, .origin = face.origin};
            CornerUvs uvs;
            for (int i = 0; i < 3; ++i) {
                triangle.corners[i] = add_vertex(soup_.corners[face.first + i], chunk);
                uvs[i] = soup_.vertex(face, i).uv;
            }
            if (paint.textured && !options_.relaxed)
                triangle.sampling = sample(paint.texture, uvs, TexelRange::of(uvs));
            mesh_.triangles.push_back(triangle);
        }
        mesh_.bounds.add(chunk.bounds);
        mesh_.chunks.push_back(chunk);
    }

    Soup& soup_;
    std::span<const Paint> paints_;
    ChunkOptions options_;
    Welded welded_;
    std::vector<SplitRule> rules_;
    std::vector<WideBox> surface_bounds_;
    std::vector<PackedVertex> packed_;
    std::array<std::uint16_t, 1024> slots_{};  ///< A hash table of indices into packed_, plus one.
    BakedMesh mesh_;
};

static_assert(Face::no_cell == BakedTriangle::find_cell);

}  // namespace

BakedMesh make_chunks(Soup soup, std::span<const Paint> paints, const ChunkOptions& options) {
    return Chunker(soup, paints, options).run();
}

}  // namespace judder
