// TIM, the console's image format. psx-spx: "CDROM File Video Texture Image TIM/PXL/CLT".
#pragma once

#include "bake/baked_scene.hpp"
#include "formats/images.hpp"

namespace judder {

struct Tim {
    /// A rectangle of VRAM.
    struct Block {
        int x = 0, y = 0;
        Grid<Pixel> halfwords;
    };

    int bits = 16;  ///< 4, 8, 16 or 24.
    Block pixels;
    Block cluts;  ///< Empty if it has none. Several palettes follow each other.

    static Tim decode(ByteView bytes);
    Bytes encode() const;

    Size size() const;
    int palette_count() const;

    /// A PNG, indexed if this is. Holes are transparent, and texels with bit 15 half so, except for black.
    Bytes to_png(int palette) const;
};

struct TimOptions {
    std::optional<int> bits;  ///< Unless given, the fewest that lose no colour.
    std::optional<Point> position, clut_position;
    bool diffuse_error = false;
};

/// An indexed PNG keeps its palette and order, if they fit.
Tim tim_from_image(ByteView image_file, const TimOptions& options);

/// Adds an indexed PNG's palette, or the pixels of any other image, as one more CLUT.
void add_palette(Tim& tim, ByteView image_file);

/// Moves it to the places in `options`, and throws if it does not fit there.
void place(Tim& tim, const TimOptions& options);

/// One TIM for each patch of a baked texture, at its place in VRAM, each with all the texture's palettes that lie
/// together.
std::vector<Tim> tims_of(const TextureReport& texture, const Vram& vram);

}  // namespace judder
