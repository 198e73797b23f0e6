#include "render/vertex_stage.hpp"

#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/vertex_stage.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

namespace {

using Arrays = std::array<std::vector<float>, 3>;

struct Float3 {
    F32 x, y, z;

    static HWY_INLINE Float3 of(const vec3& value) { return {floats(value.x), floats(value.y), floats(value.z)}; }
    static HWY_INLINE Float3 load(const Arrays& arrays, std::size_t at) {
        return {hn::LoadU(f32, &arrays[0][at]), hn::LoadU(f32, &arrays[1][at]), hn::LoadU(f32, &arrays[2][at])};
    }
    HWY_INLINE void store(Arrays& arrays, std::size_t at) const {
        hn::StoreU(x, f32, &arrays[0][at]);
        hn::StoreU(y, f32, &arrays[1][at]);
        hn::StoreU(z, f32, &arrays[2][at]);
    }
    HWY_INLINE void store_rounded(std::vector<std::int32_t>* arrays, std::size_t at) const {
        store_ints(hn::NearestInt(x), &arrays[0][at]);
        store_ints(hn::NearestInt(y), &arrays[1][at]);
        store_ints(hn::NearestInt(z), &arrays[2][at]);
    }

    HWY_INLINE Float3 operator+(const Float3& other) const { return {x + other.x, y + other.y, z + other.z}; }
    HWY_INLINE Float3 operator-(const Float3& other) const { return {x - other.x, y - other.y, z - other.z}; }
    HWY_INLINE Float3 operator*(F32 factor) const { return {x * factor, y * factor, z * factor}; }
    HWY_INLINE F32 dot(const Float3& other) const { return x * other.x + y * other.y + z * other.z; }
    HWY_INLINE F32 dot(const vec3& other) const { return dot(of(other)); }
    HWY_INLINE Float3 through(const mat3& matrix) const {
        return of(matrix[0]) * x + of(matrix[1]) * y + of(matrix[2]) * z;
    }
    HWY_INLINE Float3 normalized() const { return *this * (floats(1) / hn::Sqrt(hn::Max(dot(*this), floats(1e-36F)))); }
};

void load_vertices(const BakedVertices& baked, const Chunk& chunk, const Placement& placement, vec2 uv_shift,
                   LiveVertices& live) {
    live.reserve(live.count = chunk.vertex_count);
    for (std::size_t i = 0, from = chunk.first_vertex; i < chunk.vertex_count; i += lanes32, from += lanes32) {
        Float3 position = Float3::load(baked.position, from), normal = Float3::load(baked.normal, from);
        if (placement.normals) {
            position = position.through(placement.to_camera.linear);
            normal = normal.through(*placement.normals).normalized();
        }
        (position + Float3::of(placement.to_camera.offset)).store(live.position, i);
        normal.store(live.normal, i);
        hn::StoreU(hn::LoadU(f32, &baked.u[from]) + floats(uv_shift.x), f32, &live.u[i]);
        hn::StoreU(hn::LoadU(f32, &baked.v[from]) + floats(uv_shift.y), f32, &live.v[i]);
        store_ints(load_ints(&baked.color[from]), &live.color[i]);
        store_ints(load_ints(&baked.split_reasons[from]), &live.split_reasons[i]);
        hn::StoreU(hn::LoadU(f32, &baked.longest_edge[from]) * floats(placement.scale), f32, &live.longest_edge[i]);
    }
}

/// Lens::outside(), for a vector.
HWY_INLINE I32 outside_of(const Lens& lens, const Float3& at, F32 w) {
    const auto beyond = [](F32 value, F32 limit, int low_side, int high_side) HWY_ATTR {
        return hn::IfThenElseZero(as_int_mask(hn::Lt(value, hn::Neg(limit))), ints(low_side)) |
               hn::IfThenElseZero(as_int_mask(hn::Gt(value, limit)), ints(high_side));
    };
    const vec2 edge = lens.centre + lens.margin;
    I32 sides = beyond(at.x, floats(edge.x) * w, off_left, off_right) |
                beyond(at.y, floats(edge.y) * w, off_top, off_bottom) |
                beyond(at.x, floats(lens.band.x) * w, band_left, band_right) |
                beyond(at.y, floats(lens.band.y) * w, band_top, band_bottom) |
                hn::IfThenElseZero(as_int_mask(hn::Gt(at.z, floats(lens.far))), ints(too_far)) |
                hn::IfThenElseZero(as_int_mask(hn::Lt(at.z, floats(lens.near))), ints(too_near));
    if (lens.tall) sides = sides | beyond(at.y, floats(0), upper_half, lower_half);
    return sides;
}

// Perspective ignores scale, so each vertex is scaled by its own power of two to fill the GTE's 16 bits. A model of
// any size then keeps its precision, and vertices that coincide still do.
HWY_INLINE Float3 scaled_for_gte(const Float3& position) {
    const F32 largest =
        hn::Max(hn::Max(hn::Abs(position.x), hn::Abs(position.y)), hn::Max(hn::Abs(position.z), floats(1e-30F)));
    return position * hn::BitCast(f32, ints(static_cast<int>((2 * 127 + 13U) << 23)) -
                                           (hn::BitCast(i32, largest) & ints(0xFF << 23)));
}

void project_vertices(const gte::Batch& gte, const Lens& lens, std::size_t first, LiveVertices& live) {
    const vec2 low = glm::ceil(lens.centre - lens.band), high = glm::floor(lens.centre + lens.band);
    const auto store_snapped = [&](F32 x, F32 y, std::size_t i) HWY_ATTR {
        // Rounding in the clipper must not take a polygon over the GPU's size limit.
        x = clamp(x, low.x, high.x);
        y = clamp(y, low.y, high.y);
        hn::StoreU(x, f32, &live.snapped_x[i]);
        hn::StoreU(y, f32, &live.snapped_y[i]);
        store_ints(hn::BitCast(i32, merge_halves(hn::NearestInt(x), hn::ShiftLeft<16>(hn::NearestInt(y)))),
                   &live.sxy[i]);
    };
    for (std::size_t i = first; i < live.count; i += lanes32) {
        const Float3 position = Float3::load(live.position, i);
        const Float3 at{position.dot(lens.rows[0]), position.dot(lens.rows[1]), position.dot(lens.rows[2])};
        const F32 w = lens.orthographic ? floats(1) : at.z;
        at.store(live.projected, i);
        store_ints(outside_of(lens, at, w), &live.outside[i]);
        const F32 inverse = floats(1) / hn::Max(w, floats(lens.orthographic ? 1 : lens.near / 2));
        const F32 x = at.x * inverse + floats(lens.centre.x), y = at.y * inverse + floats(lens.centre.y);
        hn::StoreU(x, f32, &live.x[i]);
        hn::StoreU(y, f32, &live.y[i]);
        if (lens.gte) {
            scaled_for_gte(position).store_rounded(live.gte_inputs.data(), i);
            continue;
        }
        const auto snapped = [&](F32 place, float cell) HWY_ATTR {
            const F32 on_grid = hn::Floor(place / floats(cell) + floats(0.5F)) * floats(cell);
            return lens.snap == 1 ? on_grid : place + (on_grid - place) * floats(lens.snap);
        };
        store_snapped(snapped(x, lens.snap_cell.x), snapped(y, lens.snap_cell.y), i);
    }
    if (!lens.gte) return;
    const auto& inputs = live.gte_inputs;
    gte.project(*lens.gte, {&inputs[0][first], &inputs[1][first], &inputs[2][first]}, {&live.sxy[first]},
                live.count - first);
    for (std::size_t i = first; i < live.count; i += lanes32) {
        const I32 sxy = load_ints(&live.sxy[i]);
        store_snapped(to_floats(signed_low_half(sxy)), to_floats(hn::ShiftRight<16>(sxy)), i);
    }
}

HWY_INLINE Float3 lamplight(std::span<const Lamp* const> lamps, const Float3& position, const Float3& normal) {
    Float3 sum = Float3::of(vec3(0));
    for (const Lamp* lamp : lamps) {
        const Float3 toward = Float3::of(lamp->position) - position;
        const F32 distance_squared = hn::Max(toward.dot(toward), floats(1e-36F)), distance = hn::Sqrt(distance_squared);
        const F32 share = distance * floats(lamp->inverse_range);
        F32 fade = hn::Max(floats(1) - (lamp->physical ? share * share * share * share : share), floats(0));
        if (lamp->spot)
            fade = fade * clamp((hn::Neg(toward.dot(lamp->axis)) / distance - floats(lamp->cos_outer)) *
                                    floats(lamp->cone_scale),
                                0, 1);
        const F32 spreading = lamp->physical ? distance_squared + floats(lamp->softening) : floats(1);
        sum = sum +
              Float3::of(lamp->energy) * (hn::Max(toward.dot(normal), floats(0)) / distance * fade * fade / spreading);
    }
    const auto encoded = [](F32 linear) HWY_ATTR { return hn::Sqrt(hn::Min(linear, floats(16))); };
    return {encoded(sum.x), encoded(sum.y), encoded(sum.z)};
}

void light_side(const gte::Batch& gte, const ShadingInputs& inputs, float side, std::int32_t* colors,
                LiveVertices& live) {
    auto& arrays = live.gte_inputs;
    for (std::size_t i = 0; i < live.count; i += lanes32) {
        const Float3 normal = Float3::load(live.normal, i) * floats(side);
        Float3 background = Float3::of(inputs.lights.ambient);
        if (!inputs.lamps.empty())
            background = background + lamplight(inputs.lamps, Float3::load(live.position, i), normal);
        (normal * floats(gte::unit)).store_rounded(arrays.data(), i);
        (background * floats(gte::unit)).store_rounded(&arrays[3], i);
    }
    gte.light(inputs.lights.directional, {arrays[0].data(), arrays[1].data(), arrays[2].data()},
              {arrays[3].data(), arrays[4].data(), arrays[5].data()}, colors, live.count);
}

void map_reflection(const ShadingInputs& inputs, LiveVertices& live) {
    const mat3 to_view = glm::transpose(inputs.lens.axes);
    for (std::size_t i = 0; i < live.count; i += lanes32) {
        const Float3 ray = inputs.lens.orthographic ? Float3::of({0, 0, -1})
                                                    : Float3::load(live.position, i).through(to_view).normalized();
        const Float3 normal = Float3::load(live.normal, i).through(to_view).normalized();
        const Float3 on_ball = (ray - normal * (floats(2) * ray.dot(normal)) + Float3::of({0, 0, 1})).normalized();
        hn::StoreU((floats(1) + on_ball.x) * floats(inputs.paint.extent.x / 2), f32, &live.u[i]);
        hn::StoreU((floats(1) - on_ball.y) * floats(inputs.paint.extent.y / 2), f32, &live.v[i]);
    }
}

/// FogRange::amount(), for the GTE's IR0.
void measure_fog(const FogRange& fog, LiveVertices& live) {
    for (std::size_t i = 0; i < live.count; i += lanes32) {
        const F32 depth = hn::Max(hn::LoadU(f32, &live.projected[2][i]), floats(fog.near));
        F32 amount = (depth - floats(fog.near)) / floats(fog.far - fog.near);
        if (fog.reciprocal) amount = amount * floats(fog.far) / depth;
        store_ints(hn::NearestInt(clamp(amount, 0, 1) * floats(gte::unit)), &live.fog[i]);
    }
}

void shade_vertices(const gte::Batch& gte, const ShadingInputs& inputs, LiveVertices& live) {
    const Paint& paint = inputs.paint;
    if (paint.chrome && paint.textured) map_reflection(inputs, live);
    if (paint.fog != Fog::off) measure_fog(inputs.lights.fog, live);
    for (std::size_t side = 0; side < (inputs.backs ? 2 : 1); ++side) {
        std::int32_t* colors = live.shaded[side].data();
        const I32 neutral = ints(static_cast<int>(neutral_color.word()));
        for (std::size_t i = 0; i < live.count; i += lanes32)
            store_ints(paint.raw ? neutral : load_ints(&live.color[i]), colors + i);
        if (paint.lit) light_side(gte, inputs, side == 0 ? 1 : -1, colors, live);
        if (!paint.raw && (paint.glow.word() != 0 || (paint.textured && !paint.overbright))) {
            const auto glow = hn::BitCast(u8, ints(static_cast<int>(paint.glow.word())));
            const auto brightest = hn::BitCast(u8, paint.textured && !paint.overbright ? neutral : ints(0xFF'FFFF));
            for (std::size_t i = 0; i < live.count; i += lanes32) {
                store_ints(hn::BitCast(
                               i32, hn::Min(hn::SaturatedAdd(hn::BitCast(u8, load_ints(colors + i)), glow), brightest)),
                           colors + i);
            }
        }
        if (const auto& far = inputs.fade_toward)
            gte.depth_cue({far->r << 4, far->g << 4, far->b << 4}, live.fog.data(), colors, live.count);
    }
}

}  // namespace

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace judder {

void LiveVertices::grow(std::size_t wanted) {
    const auto enlarge = [size = 2 * wanted + 1024](auto& array) { array.resize(size); };
    for_each_array(*this, enlarge);
    for (auto* array : {&x, &y, &snapped_x, &snapped_y}) enlarge(*array);
    for (auto* array : {&outside, &sxy, &fog}) enlarge(*array);
    std::ranges::for_each(projected, enlarge);
    std::ranges::for_each(shaded, enlarge);
    std::ranges::for_each(gte_inputs, enlarge);
}

VertexKernels vertex_kernels(SimdTarget target) {
    return {gte::batch_for(target), JUDDER_KERNEL(target, load_vertices), JUDDER_KERNEL(target, project_vertices),
            JUDDER_KERNEL(target, shade_vertices)};
}

}  // namespace judder
#endif
