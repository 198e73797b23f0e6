#include "inspect/vram_view.hpp"

#include "gpu/display.hpp"
#include "raster/fragments.hpp"

namespace judder {

Image view_vram(const Vram& vram, const Rect& area, int bits, Clut clut) {
    Image image;
    if (bits > 8) {
        const int width = bits == 24 ? area.width() * 2 / 3 : area.width();
        read_picture(vram, Rect::at(area.left, area.top, {width, area.height()}), bits == 24, image);
        return image;
    }
    std::array<Pixel, 256> palette{};
    for (int i = 0; i < std::ssize(palette); ++i) palette[i] = vram.at(clut.x() + i, clut.y());
    const TexelDepth depth = bits == 4 ? TexelDepth::bits4 : TexelDepth::bits8;
    const Style style{.palette = palette.data(), .page = TexturePage::at(0, 0, depth)};
    const int packing = texels_per_halfword(depth);
    image.resize({area.width() * packing, area.height()});
    for (int y = 0; y < image.height(); ++y) {
        for (int u = 0; u < image.width(); ++u)
            image.at(u, y) =
                color_of(texel_color(style, TexCoord::of(u, y), vram.at(area.left + u / packing, area.top + y)));
    }
    return image;
}

}  // namespace judder
