// Colours and texture filters for the relaxed pipeline, with one pixel in each 32-bit lane.

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

/// A weight out of 256, in both halves of each lane.
HWY_INLINE U16 weight_of(I32 weight) {
    return merge_halves(weight, hn::ShiftLeft<16>(weight));
}

/// Eight-bit channels with room to be multiplied, two to a lane.
struct Spread {
    U16 red_blue, green_alpha;

    static HWY_INLINE Spread of(I32 colors) {
        const U16 halves = hn::BitCast(u16, colors);
        return {halves & halfwords(255), hn::ShiftRight<8>(halves)};
    }
    HWY_INLINE I32 packed() const { return hn::BitCast(i32, red_blue | hn::ShiftLeft<8>(green_alpha)); }
    HWY_INLINE I32 alpha() const { return shift_right_unsigned<16>(hn::BitCast(i32, green_alpha)); }

    template <class Operation>
    HWY_INLINE Spread with(const Spread& other, const Operation& operation) const {
        return {operation(red_blue, other.red_blue), operation(green_alpha, other.green_alpha)};
    }
    HWY_INLINE Spread toward(const Spread& other, U16 weight) const {
        return with(other, [&](U16 from, U16 to) HWY_ATTR {
            return hn::ShiftRight<8>(hn::ShiftLeft<8>(from) + (to - from) * weight + halfwords(128));
        });
    }
};

/// The colour that a channel's top `bits` bits stand for.
HWY_INLINE U16 widen_levels(U16 levels, int bits) {
    return hn::ShiftRight<8>(levels * halfwords(0xFFFF / ((1 << bits) - 1)));
}

class FineSampler {
  public:
    /// `texels_per_pixel` is the texture's area in a pixel at depth 1.
    HWY_INLINE FineSampler(const FineStyle& style, float texels_per_pixel)
        : style_(style), texture_(*style.texture), texels_per_pixel_(texels_per_pixel) {}

    HWY_INLINE Spread operator()(F32 u, F32 v, F32 depth) const {
        F32 width = floats(static_cast<float>(texture_.size.width)),
            height = floats(static_cast<float>(texture_.size.height));
        I32 top = ints(1);
        if (style_.mipmaps) {
            const I32 exponent =
                hn::ShiftRight<23>(hn::BitCast(i32, floats(texels_per_pixel_) * depth * depth * depth));
            const I32 level = clamp(hn::ShiftRight<1>(exponent - ints(126)), 0, texture_.levels - 1);
            const F32 scale = hn::BitCast(f32, hn::ShiftLeft<23>(ints(127) - level));
            top = ints(2 * texture_.size.height + 1) - hn::ConvertTo(i32, (height + height) * scale) + level + level +
                  level;
            width = hn::Max(hn::Floor(width * scale), floats(1));
            height = hn::Max(hn::Floor(height * scale), floats(1));
        }
        // In 256ths of a texel; a filter measures from texel centres.
        const I32 start = ints(style_.filter == Filter::nearest ? 0 : 128);
        const I32 x = fixed(wrapped(u, texture_.wrap[0]), width) - start,
                  y = fixed(wrapped(v, texture_.wrap[1]), height) - start;
        const int pitch = texture_.stack.width();
        const I32 at = hn::ShiftLeft<2>((hn::ShiftRight<8>(y) + top) * ints(pitch) + hn::ShiftRight<8>(x));
        const Color* texels = &texture_.stack.at(1, 0);
        const auto fetch = [&](int offset, I32 bytes)
                               HWY_ATTR { return Spread::of(gather_bytes(texels + offset, bytes)); };
        if (style_.filter == Filter::nearest) return fetch(0, at);

        const I32 across = x & ints(255), down = y & ints(255);
        if (style_.filter == Filter::bilinear) {
            return fetch(0, at)
                .toward(fetch(1, at), weight_of(across))
                .toward(fetch(pitch, at).toward(fetch(pitch + 1, at), weight_of(across)), weight_of(down));
        }
        // The N64 mixes the three corners of whichever half of the square holds the point.
        const Mask32 far_half = hn::Gt(across + down, ints(256));
        const Spread corner = fetch(0, at + hn::IfThenElseZero(far_half, ints(4 * (pitch + 1))));
        const U16 right_weight = weight_of(hn::IfThenElse(far_half, ints(256) - down, across));
        const U16 below_weight = weight_of(hn::IfThenElse(far_half, ints(256) - across, down));
        const auto mixed = [&](U16 base, U16 right, U16 below) HWY_ATTR {
            return hn::ShiftRight<8>(hn::ShiftLeft<8>(base) + (right - base) * right_weight +
                                     (below - base) * below_weight + halfwords(128));
        };
        const Spread right = fetch(1, at), below = fetch(pitch, at);
        return {mixed(corner.red_blue, right.red_blue, below.red_blue),
                mixed(corner.green_alpha, right.green_alpha, below.green_alpha)};
    }

  private:
    static HWY_INLINE F32 wrapped(F32 coordinate, Wrap wrap) {
        if (wrap == Wrap::clamp) return coordinate;
        if (wrap == Wrap::repeat) return coordinate - hn::Floor(coordinate);
        const F32 half = coordinate * floats(0.5F);
        return floats(1) - hn::Abs((half - hn::Floor(half)) * floats(2) - floats(1));
    }
    /// Idle lanes may hold anything, so the limits are applied to the integer.
    static HWY_INLINE I32 fixed(F32 coordinate, F32 side) {
        const F32 steps = side * floats(256);
        return hn::Min(hn::Max(hn::ConvertTo(i32, coordinate * steps), ints(0)), hn::ConvertTo(i32, steps) - ints(1));
    }

    const FineStyle& style_;
    const FineTexture& texture_;
    float texels_per_pixel_;
};

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
