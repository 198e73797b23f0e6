#include "render/splitter.hpp"

#include <utility>

namespace judder {

namespace {

// Lengths on screen are in pixels at 240 lines.
constexpr float shortest_for_sorting = 8, shortest_for_light = 20, shortest_for_fog = 24, shortest_for_tiling = 64;
// A moving edge is split while its ends' depths differ by more than this share.
constexpr float sorting_depth_span = 0.02F;
// Likewise a still edge that the tree left to the ordering table.
constexpr float coarse_depth_span = 0.05F, shortest_for_coarse_sorting = 32;
constexpr float fog_step = 0.2F;
// An edge that leaves the guard band is split while it would span more than this share of the frame's height.
constexpr float outside_span = 0.25F;
// Stops for edges that keep asking to be split; sensible input reaches neither.
constexpr int deepest = 64, most_splits = 20'000;

}  // namespace

Splitter::Splitter(const Settings& settings, const Lens& lens, const Lights& lights, LiveVertices& vertices,
                   std::vector<Piece>& pieces)
    : lens_(lens), lights_(lights), vertices_(vertices), pieces_(pieces), reasons_(for_tiling) {
    if (settings.subdivide == Subdivide::automatic) {
        const bool has_lamps = std::ranges::any_of(lights.lamps, [](const Lamp& lamp) { return !lamp.directional; });
        reasons_ |= for_fog | (lens.orthographic ? 0 : for_warp) | (has_lamps ? for_light : 0) |
                    (settings.order == Order::automatic ? for_sorting | for_coarse_sorting : 0);
    }
    lines_per_pixel_ = 1 / lens.line_scale;
    warp_limit_ = static_cast<float>(settings.warp_limit) * lens.line_scale;
    shortest_split_ = std::min(2 * warp_limit_, shortest_for_sorting * lens.line_scale);
}

bool Splitter::might_split(const Corners& corners) const {
    const auto& [a, b, c] = corners;
    const std::vector<std::int32_t>& own = vertices_.split_reasons;
    const int reasons = ((own[a] & own[b]) | (own[b] & own[c]) | (own[c] & own[a])) & reasons_;
    const std::vector<float>& depth = vertices_.projected[2];
    const float nearest = std::min({depth[a], depth[b], depth[c]}),
                span = std::max({depth[a], depth[b], depth[c]}) - nearest;
    const auto on_screen = [&](std::uint32_t i) { return vec2(vertices_.x[i], vertices_.y[i]); };
    const float pixels = 1.001F * std::sqrt(std::max({length_squared(on_screen(a) - on_screen(b)),
                                                      length_squared(on_screen(b) - on_screen(c)),
                                                      length_squared(on_screen(c) - on_screen(a))}));
    const float lines = pixels * lines_per_pixel_;
    const auto when = [](bool condition, int reason) { return static_cast<int>(condition) * reason; };
    const int possible =
        when(pixels * span > 4 * warp_limit_ * nearest, for_warp) |
        (when(lines > shortest_for_sorting, for_sorting) & when(span > sorting_depth_span * nearest, for_sorting)) |
        (when(lines > shortest_for_coarse_sorting, for_coarse_sorting) &
         when(span > coarse_depth_span * nearest, for_coarse_sorting)) |
        when(lines > shortest_for_light, for_light | for_fog) | when(lines > shortest_for_tiling, for_tiling);
    return (reasons & possible) != 0;
}

float Splitter::urgency_outside_band(std::uint32_t a, std::uint32_t b, int reasons) const {
    const vec3 from = vertices_.position_of(a), to = vertices_.position_of(b);
    const float length = glm::distance(from, to);
    if ((reasons & ~for_tiling) == 0 && length <= std::max(vertices_.longest_edge[a], vertices_.longest_edge[b]))
        return 0;
    const float distance = lens_.orthographic ? 1 : std::sqrt(std::min(length_squared(from), length_squared(to)));
    const float allowed = std::max(distance * outside_span * 2 * lens_.centre.y / lens_.focal, 8 * lens_.near);
    // These go before any edge on screen, and the longest first.
    return length > allowed ? 1e6F * (1 + length / lens_.near) : 0;
}

float Splitter::urgency_for_light(std::uint32_t a, std::uint32_t b, float lines) const {
    const vec3 from = vertices_.position_of(a), to = vertices_.position_of(b), middle = (from + to) * 0.5F;
    const float length = glm::distance(from, to);
    for (const Lamp& lamp : lights_.lamps) {
        // The margin of a whole length lets a lamp over the middle of a large triangle be noticed at its edges.
        if (lamp.directional || !lamp.touches(middle, length)) continue;
        if (lamp.spot || 9 * length * length > 2 * length_squared(middle - lamp.position))
            return lines / shortest_for_light;
    }
    return 0;
}

// Over 1 if the edge should be split, and greater the worse it is.
float Splitter::urgency(std::uint32_t a, std::uint32_t b) const {
    const LiveVertices& v = vertices_;
    const int reasons = v.split_reasons[a] & v.split_reasons[b] & reasons_;
    if (reasons == 0) return 0;
    if (((v.outside[a] | v.outside[b]) & needs_clipping) != 0) return urgency_outside_band(a, b, reasons);

    const float pixels = glm::length(vec2(v.x[a] - v.x[b], v.y[a] - v.y[b])), lines = pixels * lines_per_pixel_;
    const float near = std::min(v.projected[2][a], v.projected[2][b]),
                far = std::max(v.projected[2][a], v.projected[2][b]);
    // How far the middle of an affine texture is from where it belongs.
    float worst = (reasons & for_warp) != 0 ? pixels * (far - near) / (2 * (far + near) * warp_limit_) : 0;
    if (worst > 1) return worst;
    if ((reasons & for_sorting) != 0)
        worst = std::min(lines * (1 / shortest_for_sorting), (far - near) / (sorting_depth_span * near));
    if (lines <= shortest_for_light) return worst;
    if ((reasons & for_coarse_sorting) != 0)
        worst =
            std::max(worst, std::min(lines / shortest_for_coarse_sorting, (far - near) / (coarse_depth_span * near)));
    if ((reasons & for_tiling) != 0 && lines > shortest_for_tiling) {
        const float longest = std::max(v.longest_edge[a], v.longest_edge[b]);
        if (length_squared(v.position_of(a) - v.position_of(b)) > longest * longest) return lines / shortest_for_tiling;
    }
    if ((reasons & for_fog) != 0) {
        const float thin = lights_.fog.amount(near), thick = lights_.fog.amount(far);
        if (thick > 0 && thin < 1)
            worst = std::max(worst, std::min(lines / shortest_for_fog, (thick - thin) / fog_step));
    }
    return worst <= 1 && (reasons & for_light) != 0 ? urgency_for_light(a, b, lines) : worst;
}

std::uint32_t Splitter::add_between(std::uint32_t from, std::uint32_t to, float t) {
    LiveVertices& v = vertices_;
    const auto made = static_cast<std::uint32_t>(v.count++);
    v.reserve(v.count);
    // With t a half, this is the same from either end.
    const auto mix = [&](std::vector<float>& values) { return values[made] = values[from] * (1 - t) + values[to] * t; };
    for (int axis = 0; axis < 3; ++axis) {
        mix(v.position[axis]);
        mix(v.normal[axis]);
    }
    mix(v.u);
    mix(v.v);
    const vec3 at(mix(v.projected[0]), mix(v.projected[1]), mix(v.projected[2]));
    const auto weight = static_cast<Word>(t * 256);
    const auto mixed_bytes = [&](Word bytes) {
        return ((v.color[from] & bytes) * (256 - weight) + (v.color[to] & bytes) * weight + (0x80'8080 & bytes)) >> 8 &
               bytes;
    };
    v.color[made] = static_cast<std::int32_t>(mixed_bytes(0xFF'00FF) | mixed_bytes(0xFF00));
    v.split_reasons[made] = v.split_reasons[from] & v.split_reasons[to];
    v.longest_edge[made] = std::max(v.longest_edge[from], v.longest_edge[to]);
    v.outside[made] = lens_.outside(at);
    const float inverse = 1 / lens_.divisor(at.z);
    v.x[made] = at.x * inverse + lens_.centre.x;
    v.y[made] = at.y * inverse + lens_.centre.y;
    return made;
}

void Splitter::add(const Piece& triangle, bool split) {
    current_ = triangle;
    splits_left_ = most_splits;
    const auto& [a, b, c] = triangle.corners;
    divide(triangle.corners, split ? Urgencies{urgency(a, b), urgency(b, c), urgency(c, a)} : Urgencies{}, 0);
}

// Edge i runs from corner i to the next.
void Splitter::divide(const Corners& corners, const Urgencies& urgencies, int depth) {
    const int edge = urgencies[0] >= urgencies[1] && urgencies[0] >= urgencies[2] ? 0
                     : urgencies[1] >= urgencies[2]                               ? 1
                                                                                  : 2;
    if (!(urgencies[edge] > 1) || depth == deepest || --splits_left_ < 0) return keep(corners);
    const int next = (edge + 1) % 3, last = (edge + 2) % 3;
    const std::uint32_t a = corners[edge], b = corners[next], c = corners[last];
    const std::uint32_t middle = add_between(a, b, 0.5F);
    current_.whole = false;
    const int shared = vertices_.outside[middle] & vertices_.outside[c] & unseen;
    const bool first_shows = (shared & vertices_.outside[a]) == 0, second_shows = (shared & vertices_.outside[b]) == 0;
    const float across = urgency(middle, c);
    if (first_shows) divide({a, middle, c}, {urgency(a, middle), across, urgencies[last]}, depth + 1);
    if (second_shows) divide({middle, b, c}, {urgency(middle, b), urgencies[next], across}, depth + 1);
}

void Splitter::keep(const Corners& corners) {
    const int sides = vertices_.outside[corners[0]] | vertices_.outside[corners[1]] | vertices_.outside[corners[2]];
    if ((sides & needs_clipping) == 0 && (sides & both_halves) != both_halves) {
        pieces_.emplace_back(current_).corners = corners;
        return;
    }
    current_.whole = false;
    if (!lens_.tall) return clip(corners, needs_clipping);
    clip(corners, needs_clipping | upper_half);
    clip(corners, needs_clipping | lower_half);
}

float Splitter::inside_by(std::uint32_t vertex, int side) const {
    const vec3 at = vertices_.projection_of(vertex);
    const vec2 limit = lens_.band * lens_.divisor(at.z);
    switch (side) {
        case too_near: return at.z - lens_.near;
        case band_left: return limit.x + at.x;
        case band_right: return limit.x - at.x;
        case band_top: return limit.y + at.y;
        case band_bottom: return limit.y - at.y;
        case upper_half: return at.y;
        default: return -at.y;
    }
}

// Sutherland and Hodgman's method, always measuring from an edge's inside end.
void Splitter::clip(const Corners& corners, int sides) {
    constexpr std::size_t most_corners = 16;
    std::array<std::uint32_t, most_corners> ring{corners[0], corners[1], corners[2]};
    std::size_t count = 3;
    for (int side = too_near; side <= lower_half && count > 0; side <<= 1) {
        if ((sides & side) == 0) continue;
        const auto before = ring;
        const std::size_t count_before = std::exchange(count, 0);
        for (std::size_t i = 0; i < count_before && count + 2 <= most_corners; ++i) {
            const std::uint32_t here = before[i], there = before[(i + 1) % count_before];
            const float mine = inside_by(here, side), theirs = inside_by(there, side);
            if (mine >= 0) ring[count++] = here;
            if (mine > 0 && theirs < 0) ring[count++] = add_between(here, there, mine / (mine - theirs));
            if (mine < 0 && theirs > 0) ring[count++] = add_between(there, here, theirs / (theirs - mine));
        }
    }
    for (std::size_t i = 2; i < count; ++i) pieces_.emplace_back(current_).corners = {ring[0], ring[i - 1], ring[i]};
}

}  // namespace judder
