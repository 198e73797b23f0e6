// Triangles are first cut into pieces, short runs of one row, and then shaded with several pieces in each vector.
// Only covered rows make pieces and each starts at its row's left end, so few lanes are idle whatever the shape.

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

/// Where a piece starts, and how many pixels of its row are left from there. Negative or zero lengths draw nothing.
struct Piece {
    using X = Field<0, 11>;
    using Y = Field<11, 9>;
    static constexpr int y_shift = 11, length_shift = 20;

    static constexpr std::int32_t idle(int y) { return static_cast<std::int32_t>(X::put(vram_size.width) | Y::put(y)); }
    static HWY_INLINE I32 x_of(I32 pieces) { return pieces & ints(X::mask); }
    static HWY_INLINE I32 y_of(I32 pieces) { return hn::ShiftRight<y_shift>(pieces) & ints(vram_size.height - 1); }
};

/// The pixels of the next `lanes16 / Width` pieces.
template <int Width>
class PieceVector {
  public:
    static constexpr int pieces = lanes16 / Width;

    HWY_INLINE PieceVector(const std::int32_t* next, int /*remaining*/, Pixel* vram) {
        if constexpr (pieces == 1) {
            words_ = ints(next[0]);
        } else {
            const I32 owner = hn::ShiftRight<std::countr_zero(unsigned{Width}) - 1>(hn::Iota(i32, 0));
            words_ = hn::TableLookupLanes(load_ints(next), hn::IndicesFromVec(i32, owner));
        }
        x_ = Piece::x_of(words_) + (hn::BitCast(i32, steps()) & ints(0xFFFF));
        y_ = Piece::y_of(words_);
        for (int i = 0; i < pieces; ++i) {
            place.starts[i] = vram + (Piece::Y::get(next[i]) * Vram::pitch + Piece::X::get(next[i]));
        }
    }

    HWY_INLINE Wide evaluate(const TriangleSetup::Plane& plane, int slot) const {
        const I32 per_x = ints(plane.per_x[slot]);
        const I32 even = ints(plane.at_origin[slot]) + per_x * x_ + ints(plane.per_y[slot]) * y_;
        return {even, even + per_x};
    }
    HWY_INLINE Mask16 covered() const {
        const U16 length =
            hn::ShiftRight<Piece::length_shift - 16>(merge_halves(shift_right_unsigned<16>(words_), words_));
        return hn::RebindMask(u16, hn::Lt(hn::BitCast(i16, steps()), hn::BitCast(i16, length)));
    }
    HWY_INLINE U16 dither() const {
        const U16 starts = merge_halves(words_, hn::ShiftLeft<16>(words_));
        return dither_at(starts + steps(), hn::ShiftRight<Piece::y_shift - 2>(starts));
    }

    Runs<Width> place;

  private:
    static HWY_INLINE U16 steps() { return hn::Iota(u16, 0) & halfwords(Width - 1); }

    I32 words_, x_, y_;
};

/// Single pixels, for columns and slivers.
template <>
class PieceVector<1> {
  public:
    static constexpr int pieces = lanes16;

    HWY_INLINE PieceVector(const std::int32_t* next, int remaining, Pixel* vram) {
        const I32 lower = load_ints(next), upper = load_ints(next + lanes32);
        const Wide words{hn::ConcatEven(i32, upper, lower), hn::ConcatOdd(i32, upper, lower)};
        x_ = {Piece::x_of(words.even), Piece::x_of(words.odd)};
        y_ = {Piece::y_of(words.even), Piece::y_of(words.odd)};
        place = {vram,
                 {vram_offsets(x_.even, y_.even), vram_offsets(x_.odd, y_.odd)},
                 Piece::Y::get(next[0]) * Vram::pitch + vram_size.width,
                 std::min(remaining, pieces)};
    }

    HWY_INLINE Wide evaluate(const TriangleSetup::Plane& plane, int slot) const {
        const I32 at_origin = ints(plane.at_origin[slot]), per_x = ints(plane.per_x[slot]),
                  per_y = ints(plane.per_y[slot]);
        return {at_origin + per_x * x_.even + per_y * y_.even, at_origin + per_x * x_.odd + per_y * y_.odd};
    }
    HWY_INLINE Mask16 covered() const { return hn::FirstN(u16, place.count); }
    HWY_INLINE U16 dither() const { return dither_at(x_, y_); }

    Scattered place;

  private:
    Wide x_, y_;
};

template <TexelDepth Depth>
class Sampler {
  public:
    HWY_INLINE Sampler(const Style& style, const Vram& vram)
        : page_(vram.row(style.page.y()) + style.page.x()),
          palette_(style.palette),
          kept_(in_halves(style.window.kept())),
          forced_(in_halves(style.window.forced())) {}

    HWY_INLINE U16 operator()(const Wide& u, const Wide& v) const {
        const Wide at{texel_index(u.even, v.even), texel_index(u.odd, v.odd)};
        if constexpr (Depth == TexelDepth::bits15) {
            return gather_halfwords(page_, at);
        } else if constexpr (Depth == TexelDepth::bits8) {
            return look_up_256(palette_, gather_halfwords(page_, at));
        } else {
            const U16 bytes = gather_halfwords(page_, {hn::ShiftRight<1>(at.even), hn::ShiftRight<1>(at.odd)});
            const Mask16 high_nibble = hn::TestBit(merge_halves(at.even, hn::ShiftLeft<16>(at.odd)), halfwords(1));
            return look_up_16(palette_, hn::IfThenElse(high_nibble, hn::ShiftRight<4>(bytes), bytes));
        }
    }

  private:
    static HWY_INLINE I32 in_halves(TexCoord uv) { return ints(uv.u | uv.v << 16); }

    /// From the page's start, in nibbles at four bits and otherwise in bytes.
    HWY_INLINE I32 texel_index(I32 u, I32 v) const {
        constexpr int across = Depth == TexelDepth::bits15 ? 2 : 1;
        constexpr int down = Vram::pitch * (Depth == TexelDepth::bits4 ? 4 : 2);
        return multiply_add_halves((hn::BitCast(i32, top_bytes(u, v)) & kept_) | forced_, ints(across | down << 16));
    }

    const Pixel* page_;
    const Pixel* palette_;
    I32 kept_, forced_;
};

/// One triangle's pieces.
struct ShadingJob {
    int slot, first, count;
};

struct TriangleContext {
    const PrimitiveGroup& group;
    const TriangleSetup& setup;
    Vram& vram;
};

template <int Width, bool Shaded, bool Textured, TexelDepth Depth>
HWY_NOINLINE void shade_pieces(const TriangleContext& context, int slot, const std::int32_t* pieces, int count) {
    const Style style = context.group.styles[slot];
    const auto& planes = context.setup.planes;
    const Sampler<Depth> sample(style, context.vram);
    Channels color = Channels::of(std::bit_cast<Color>(context.group.corners[0].color[slot]));
    Pixel* vram = context.vram.row(0);
    for (int done = 0; done < count; done += PieceVector<Width>::pieces) {
        const PieceVector<Width> vector(pieces + done, count - done, vram);
        Mask16 drawn = vector.covered();
        U16 pixels = hn::Zero(u16);
        if constexpr (Textured) {
            pixels = sample(vector.evaluate(planes[texel_u], slot), vector.evaluate(planes[texel_v], slot));
            drawn = hn::And(drawn, hn::Ne(pixels, hn::Zero(u16)));
        }
        if (!Textured || !style.has(Style::raw)) {
            if constexpr (Shaded) {
                const auto channel = [&](Attribute attribute) HWY_ATTR {
                    const Wide values = vector.evaluate(planes[attribute], slot);
                    return top_bytes(values.even, values.odd);
                };
                color = {channel(red), channel(green), channel(blue)};
            }
            const U16 dither =
                (Shaded || Textured) && style.has(Style::dithered) ? vector.dither() : halfwords(dither_bias);
            pixels = Textured ? modulate(pixels, color, dither) : to_pixels(color, dither);
        }
        write_pixels<Textured>(style, vector.place, pixels, drawn);
    }
}

using ShadePieces = void (*)(const TriangleContext&, int, const std::int32_t*, int);

template <int Width, bool Shaded>
constexpr std::array<ShadePieces, 4> shaders_by_source{
    shade_pieces<Width, Shaded, true, TexelDepth::bits4>, shade_pieces<Width, Shaded, true, TexelDepth::bits8>,
    shade_pieces<Width, Shaded, true, TexelDepth::bits15>, shade_pieces<Width, Shaded, false, TexelDepth::bits15>};

template <int Width>
constexpr std::array<std::array<ShadePieces, 4>, 2> shaders_by_shading{
    shaders_by_source<std::min(Width, lanes16), false>, shaders_by_source<std::min(Width, lanes16), true>};

HWY_INLINE ShadePieces shader_for(const Style& style, int run_width) {
    static constexpr std::array shaders{shaders_by_shading<1>, shaders_by_shading<8>, shaders_by_shading<16>,
                                        shaders_by_shading<32>};
    const int shape = std::bit_width(static_cast<unsigned>(run_width) / 8);
    const int source = style.has(Style::textured) ? static_cast<int>(style.page.depth()) : 3;
    return shaders[shape][style.has(Style::shaded) ? 1 : 0][source];
}

/// Cuts several triangles before it shades any, so that no loop's end waits on a long chain of vector work.
class TrianglePainter {
  public:
    HWY_INLINE TrianglePainter(const TriangleContext& context, const Rect& clip) : context_(context), clip_(clip) {}

    HWY_INLINE void add(int slot) {
        const TriangleSetup& setup = context_.setup;
        const int width = setup.run_width[slot];
        const I32 advance = ints(width - (width << Piece::length_shift));
        const I32 one_pixel = ints((1 << Piece::length_shift) - 1);
        int first = used_;
        for (int row = setup.top[slot]; row < setup.bottom[slot]; row += lanes32) {
            I32 pieces = spans_from(row, slot);
            Mask32 alive = hn::Gt(pieces, one_pixel);
            do {
                if (used_ > capacity) [[unlikely]] {
                    end_job(slot, first);
                    flush();
                    first = 0;
                }
                store_ints(hn::Compress(pieces, alive), pieces_ + used_);
                used_ += static_cast<int>(hn::CountTrue(i32, alive));
                pieces = pieces + advance;
                alive = hn::Gt(pieces, one_pixel);
            } while (!hn::AllFalse(i32, alive));
        }
        end_job(slot, first);
    }

    HWY_INLINE void flush() {
        for (int i = 0; i < job_count_; ++i) {
            const auto& [slot, first, count] = jobs_[i];
            shader_for(context_.group.styles[slot], context_.setup.run_width[slot])(context_, slot, pieces_ + first,
                                                                                    count);
        }
        job_count_ = used_ = 0;
    }

  private:
    static constexpr int capacity = 1024;
    // The last vector of a job reads past its pieces. Single pixels go by their count; wider pieces need idle ones.
    static constexpr int idle_pieces = lanes16 / 8 - 1;

    HWY_INLINE I32 spans_from(int row, int slot) const {
        const TriangleSetup& setup = context_.setup;
        const I32 y = hn::Iota(i32, 0) + ints(row);
        const auto crossing = [&](const TriangleSetup::Edge& edge)
                                  HWY_ATTR { return ints(edge.at_origin[slot]) + ints(edge.per_y[slot]) * y; };
        const I32 long_side = crossing(setup.long_edge);
        const I32 short_side =
            hn::IfThenElse(hn::Lt(y, ints(setup.middle[slot])), crossing(setup.upper_edge), crossing(setup.lower_edge));
        const I32 left = hn::Max(hn::ShiftRight<edge_fraction_bits>(hn::Min(long_side, short_side)), ints(clip_.left));
        const I32 right =
            hn::Min(hn::ShiftRight<edge_fraction_bits>(hn::Max(long_side, short_side)), ints(clip_.right));
        const I32 spans = left | hn::ShiftLeft<Piece::y_shift>(y) | hn::ShiftLeft<Piece::length_shift>(right - left);
        return hn::IfThenElseZero(hn::And(hn::Lt(y, ints(setup.bottom[slot])), hn::Lt(left, right)), spans);
    }

    HWY_INLINE void end_job(int slot, int first) {
        jobs_[job_count_] = {slot, first, used_ - first};
        job_count_ += used_ > first ? 1 : 0;
        const I32 idle = ints(Piece::idle(clip_.top));
        store_ints(idle, pieces_ + used_);
        store_ints(idle, pieces_ + used_ + lanes32);
        used_ += idle_pieces;
    }

    const TriangleContext& context_;
    Rect clip_;
    int used_ = 0, job_count_ = 0;
    ShadingJob jobs_[group_size + 1];
    HWY_ALIGN std::int32_t pieces_[capacity + 4 * lanes32];
};

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
