// The GTE's arithmetic with one vertex in each lane. Its 44-bit sums are done in 32 bits, by adding the low twelve
// bits of the products apart from the rest.

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

struct Int3 {
    I32 x, y, z;
};

HWY_INLINE I32 saturate_ir(I32 mac, bool lm) {
    return clamp(mac, lm ? 0 : -0x8000, 0x7FFF);
}

/// `(row . vector) >> 12`, for 16-bit coordinates.
HWY_INLINE I32 row_times(const std::array<std::int16_t, 3>& row, const Int3& vector) {
    const I32 a = vector.x * ints(row[0]), b = vector.y * ints(row[1]), c = vector.z * ints(row[2]);
    const I32 fraction = ints(gte::unit - 1);
    return hn::ShiftRight<12>(a) + hn::ShiftRight<12>(b) + hn::ShiftRight<12>(c) +
           hn::ShiftRight<12>((a & fraction) + (b & fraction) + (c & fraction));
}

/// H / SZ in 1.16, by the console's Newton-Raphson step.
HWY_INLINE I32 gte_divide(int distance, I32 depth) {
    // Forcing a float's exponent shifts the divisor up to 8000h..FFFFh.
    const I32 float_bits = hn::BitCast(i32, to_floats(hn::Max(depth, ints(1))));
    const I32 divisor = (hn::ShiftRight<8>(float_bits) & ints(0x7FFF)) | ints(0x8000);
    const I32 shift_bits = ints((2 * 127 + 15) << 23) - (float_bits & ints(0xFF << 23));
    const F32 shifted = floats(static_cast<float>(distance)) * hn::BitCast(f32, shift_bits);
    const I32 dividend = hn::ConvertTo(i32, hn::Min(shifted, floats(0x20000)));

    // reciprocal_seed(), by a division that floats do exactly.
    const F32 index = to_floats(hn::ShiftRight<7>(divisor - ints(0x7FC0)) + ints(0x100));
    const I32 seed = hn::Max(hn::ShiftRight<1>(hn::ConvertTo(i32, floats(0x40000) / index) + ints(1)), ints(0x101));
    const I32 reciprocal = hn::ShiftRight<8>(ints(0x80) + hn::ShiftRight<8>(ints(0x200'0080) - divisor * seed) * seed);
    const I32 quotient = hn::ShiftRight<8>(dividend * hn::ShiftRight<8>(reciprocal) +
                                           hn::ShiftRight<8>(dividend * (reciprocal & ints(255)) + ints(0x8000)));
    const I32 largest = ints(0x1FFFF);
    return hn::IfThenElse(hn::Lt(ints(distance), depth + depth), hn::Min(quotient, largest), largest);
}

/// `(quotient * factor + offset) >> Shift`, where the sum needs 34 bits.
template <int Shift>
HWY_INLINE I32 scale_and_offset(I32 quotient, I32 factor, std::int32_t offset) {
    constexpr int fraction = (1 << Shift) - 1;
    const I32 low = (quotient & ints(fraction)) * factor;
    return hn::ShiftRight<Shift>(quotient) * factor + hn::ShiftRight<Shift>(low) + ints(offset >> Shift) +
           hn::ShiftRight<Shift>((low & ints(fraction)) + ints(offset & fraction));
}

struct ProjectedLanes {
    I32 sxy, sz, quotient;
};

HWY_INLINE ProjectedLanes gte_project(const gte::Projection& projection, const Int3& vertex) {
    const auto axis = [&](std::size_t i) HWY_ATTR {
        return row_times(projection.rotation[i], vertex) + ints(projection.translation[i]);
    };
    const I32 depth = clamp(axis(2), 0, 0xFFFF);
    const I32 quotient = gte_divide(projection.h, depth);
    const I32 x = clamp(scale_and_offset<16>(quotient, saturate_ir(axis(0), false), projection.ofx), -0x400, 0x3FF);
    const I32 y = clamp(scale_and_offset<16>(quotient, saturate_ir(axis(1), false), projection.ofy), -0x400, 0x3FF);
    return {(x & ints(0xFFFF)) | hn::ShiftLeft<16>(y), depth, quotient};
}

/// Twice the signed area of a triangle of SXY words; positive when it is clockwise on screen.
HWY_INLINE I32 gte_clip_normal(I32 a, I32 b, I32 c) {
    const I32 x = signed_low_half(a), y = hn::ShiftRight<16>(a);
    return (signed_low_half(b) - x) * (hn::ShiftRight<16>(c) - y) -
           (signed_low_half(c) - x) * (hn::ShiftRight<16>(b) - y);
}

HWY_INLINE I32 gte_color_word(I32 rgbc, const Int3& mac) {
    const auto channel = [](I32 value) HWY_ATTR { return clamp(hn::ShiftRight<4>(value), 0, 255); };
    return channel(mac.x) | hn::ShiftLeft<8>(channel(mac.y)) | hn::ShiftLeft<16>(channel(mac.z)) |
           (rgbc & ints(~0xFF'FFFF));
}

HWY_INLINE I32 gte_light(const gte::Lighting& lighting, const Int3& normal, const Int3& background, I32 rgbc) {
    const auto facing = [&](std::size_t i)
                            HWY_ATTR { return saturate_ir(row_times(lighting.directions[i], normal), true); };
    const Int3 strengths{facing(0), facing(1), facing(2)};
    const auto lit = [&](std::size_t i, I32 ambient, I32 channel) HWY_ATTR {
        return hn::ShiftRight<8>(channel * saturate_ir(row_times(lighting.colors[i], strengths) + ambient, true));
    };
    return gte_color_word(rgbc, {lit(0, background.x, byte_at<0>(rgbc)), lit(1, background.y, byte_at<1>(rgbc)),
                                 lit(2, background.z, byte_at<2>(rgbc))});
}

HWY_INLINE I32 gte_depth_cue(const gte::Vector& far_color, I32 ir0, I32 rgbc) {
    const auto fade = [&](std::size_t i, I32 channel) HWY_ATTR {
        const I32 near = hn::ShiftLeft<4>(channel);
        return near + hn::ShiftRight<12>((ints(far_color[i]) - near) * ir0);
    };
    return gte_color_word(rgbc, {fade(0, byte_at<0>(rgbc)), fade(1, byte_at<1>(rgbc)), fade(2, byte_at<2>(rgbc))});
}

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
