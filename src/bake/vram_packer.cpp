#include "bake/vram_packer.hpp"

#include "draw/transfers.hpp"

namespace judder {

VramPacker::VramPacker(std::span<const Rect> frame_buffers) {
    for (const Rect& buffer : frame_buffers) {
        take({buffer.left, buffer.top, round_up(buffer.right, Fill::column_step), buffer.bottom});
        first_texture_column_ = std::max(first_texture_column_, round_up(buffer.right, TexturePage::column_step));
    }
}

void VramPacker::take(const Rect& area) {
    for (int row = area.top / cell.height; row < ceil_div(area.bottom, cell.height); ++row) {
        for (int column = area.left / cell.width; column < ceil_div(area.right, cell.width); ++column)
            taken_[row].set(column);
    }
}

template <class Allowed>
std::optional<Rect> VramPacker::find(Size halfwords, Size step, const Allowed& allowed) {
    const Size cells{ceil_div(halfwords.width, cell.width), ceil_div(halfwords.height, cell.height)};
    for (int y = 0; y + halfwords.height <= vram_size.height; y += round_up(step.height, cell.height)) {
        Row blocked;
        for (int row = 0; row < cells.height; ++row) blocked |= taken_[y / cell.height + row];
        // Spread each taken cell to the left, over every place that would reach it.
        for (int reach = 1; reach < cells.width; reach *= 2) blocked |= blocked >> std::min(reach, cells.width - reach);
        for (int x = 0; x + halfwords.width <= vram_size.width; x += round_up(step.width, cell.width)) {
            const Rect area = Rect::at(x, y, halfwords);
            if (blocked[x / cell.width] || !allowed(area)) continue;
            take(area);
            return area;
        }
    }
    return std::nullopt;
}

std::optional<Patch> VramPacker::place_texture(Size texels, TexelDepth depth, std::array<bool, 2> repeats) {
    const int per_halfword = texels_per_halfword(depth);
    const Size halfwords{ceil_div(texels.width, per_halfword), texels.height};
    const auto page_of = [&](const Rect& area) {
        return TexturePage::at(std::min(area.left, vram_size.width - TexturePage::side / per_halfword), area.top,
                               depth);
    };
    const auto area =
        find(halfwords, {repeats[0] ? halfwords.width : 1, repeats[1] ? halfwords.height : 1}, [&](const Rect& place) {
            return place.left >= first_texture_column_ && page_of(place).area().contains(place);
        });
    if (!area) return std::nullopt;
    const TexturePage page = page_of(*area);
    const TexCoord corner = TexCoord::of((area->left - page.x()) * per_halfword, area->top - page.y());
    const Rect tile =
        Rect::at(repeats[0] ? corner.u : 0, repeats[1] ? corner.v : 0,
                 {repeats[0] ? texels.width : TexturePage::side, repeats[1] ? texels.height : TexturePage::side});
    return Patch{page, SetTextureWindow::repeating(tile), corner, static_cast<std::uint16_t>(texels.width),
                 static_cast<std::uint16_t>(texels.height)};
}

std::optional<Clut> VramPacker::place_palette(TexelDepth depth) {
    PaletteShelf& shelf = shelves_[static_cast<std::size_t>(depth)];
    if (shelf.used == shelf.area.height()) {
        // The gaps under the frame buffers come first, because textures cannot use them.
        const Size size{palette_size(depth), cell.height};
        const Size step{Clut::column_step, 1};
        auto area = find(size, step, [&](const Rect& place) { return place.right <= first_texture_column_; });
        if (!area) area = find(size, step, [](const Rect& /*anywhere*/) { return true; });
        if (!area) return std::nullopt;
        shelf = {*area, 0};
    }
    return Clut::at(shelf.area.left, shelf.area.top + shelf.used++);
}

Rect VramPacker::area_of(const Patch& patch) {
    const int per_halfword = texels_per_halfword(patch.page.depth());
    return Rect::at(patch.page.x() + patch.corner.u / per_halfword, patch.page.y() + patch.corner.v,
                    {ceil_div(patch.width, per_halfword), patch.height});
}

}  // namespace judder
