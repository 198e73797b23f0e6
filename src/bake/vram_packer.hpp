#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "bake/paint.hpp"

namespace judder {

/// Finds room in VRAM for textures and palettes, beside the frame buffers.
class VramPacker {
  public:
    explicit VramPacker(std::span<const Rect> frame_buffers);

    /// Keeps the texels in one page. Along an axis that `repeats`, they start at a multiple of their size, as the
    /// texture window needs.
    std::optional<Patch> place_texture(Size texels, TexelDepth depth, std::array<bool, 2> repeats);
    std::optional<Clut> place_palette(TexelDepth depth);

    /// The halfwords that a patch takes.
    static Rect area_of(const Patch& patch);

  private:
    static constexpr Size cell{4, 8};
    static constexpr int columns = vram_size.width / cell.width, rows = vram_size.height / cell.height;
    using Row = std::bitset<columns>;

    struct PaletteShelf {
        Rect area;
        int used = 0;
    };

    void take(const Rect& area);
    /// The first free place, at multiples of `step`, that `allowed(area)` accepts.
    template <class Allowed>
    std::optional<Rect> find(Size halfwords, Size step, const Allowed& allowed);

    std::array<Row, rows> taken_;
    int first_texture_column_ = 0;
    std::array<PaletteShelf, 2> shelves_;
};

}  // namespace judder
