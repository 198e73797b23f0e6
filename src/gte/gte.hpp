#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/bits.hpp"

namespace judder {

/// The Geometry Transformation Engine, by its registers. Names are those of psx-spx, "Geometry Transformation Engine".
class Gte {
  public:
    /// 0-31 are the data registers and 32-63 the control registers.
    // clang-format off
    enum Register : unsigned {
        vxy0, vz0, vxy1, vz1, vxy2, vz2, rgbc, otz, ir0, ir1, ir2, ir3, sxy0, sxy1, sxy2, sxyp,
        sz0, sz1, sz2, sz3, rgb0, rgb1, rgb2, res1, mac0, mac1, mac2, mac3, irgb, orgb, lzcs, lzcr,
        rotation = 32, translation = 37, light_matrix = 40, background_color = 45, color_matrix = 48, far_color = 53,
        ofx = 56, ofy, h, dqa, dqb, zsf3, zsf4, flag, register_count
    };
    enum Operation : unsigned {
        rtps = 0x01, nclip = 0x06, op = 0x0C, dpcs = 0x10, intpl, mvmva, ncds, cdp, ncdt = 0x16, nccs = 0x1B, cc,
        ncs = 0x1E, nct = 0x20, sqr = 0x28, dcpl, dpct, avsz3 = 0x2D, avsz4, rtpt = 0x30, gpf = 0x3D, gpl, ncct
    };
    // clang-format on
    /// Instruction bits: drop 12 fraction bits from results, and keep IR1-3 from going negative.
    using Sf = Flag<19>;
    using Lm = Flag<10>;

    void write(unsigned index, Word value);
    Word read(unsigned index) const;
    /// Takes a COP2 instruction word. An unassigned operation only clears FLAG.
    void execute(Word instruction);

  private:
    using Vector = std::array<std::int32_t, 3>;
    using Matrix = std::array<Vector, 3>;
    using WideVector = std::array<std::int64_t, 3>;

    Matrix matrix_at(unsigned first) const;
    Vector vector_at(unsigned first) const { return {registers_[first], registers_[first + 1], registers_[first + 2]}; }
    Vector vertex(unsigned index) const;
    WideVector color_term(unsigned from) const;
    WideVector lit_color_term() const;

    std::int32_t saturate(std::int64_t value, std::int32_t low, std::int32_t high, int flag_bit);
    std::int64_t wrap_sum(int axis, std::int64_t sum);
    std::int64_t set_mac0(std::int64_t value);
    void set_result(const WideVector& sums, bool lm);
    WideVector multiply(const Matrix& matrix, const Vector& vector, const Vector& offset);
    void push_color();

    void project(unsigned index, bool with_depth_cue);
    std::int64_t divide();
    void clip_normal();
    void average_depth(unsigned first, unsigned scale);
    void cross_product();
    void multiply_as_told(Word instruction);
    void light(unsigned index);
    void apply_light_colors();
    void depth_cue(const WideVector& near);
    void finish_color(const WideVector& sums);
    void interpolate(const WideVector& base);

    /// Each holds what a read gives, but for the few that read() works out.
    std::array<std::int32_t, register_count> registers_{};
    int shift_ = 0;
    bool lm_ = false;
};

/// The seed of the Newton-Raphson divider for a divisor's top bits, 0..256, plus 101h.
constexpr int reciprocal_seed(int index) {
    return std::max(0x101, (0x40000 / (index + 0x100) + 1) / 2);
}

}  // namespace judder
