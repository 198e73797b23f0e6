#include "render/vram_map.hpp"

#include "bake/texels.hpp"

namespace judder {

namespace {

constexpr int zoom = 2;

void outline(Image& map, const Rect& area, Color color) {
    const Rect box{area.left * zoom, area.top * zoom, area.right * zoom, area.bottom * zoom};
    for (int x = box.left; x < box.right; ++x) map.at(x, box.top) = map.at(x, box.bottom - 1) = color;
    for (int y = box.top; y < box.bottom; ++y) map.at(box.left, y) = map.at(box.right - 1, y) = color;
}

}  // namespace

Image draw_vram_map(const Vram& vram, const BakedScene* scene, bool outlined) {
    Image map;
    read_picture(vram, whole_vram, false, map);
    map = map.scaled({vram_size.width * zoom, vram_size.height * zoom});
    if (scene == nullptr || !scene->relaxed.empty()) return map;
    Grid<Pixel> halfwords;
    vram.copy_to(halfwords);
    for (const TextureReport& texture : scene->textures) {
        Texels texels{texture.depth, {}, {}};
        if (!texture.palettes.empty())
            std::ranges::copy(halfwords.cropped(texture.palettes[0]).values(), std::back_inserter(texels.palette));
        for (const Rect& patch : texture.patches) {
            texels.values = unpack(halfwords.cropped(patch), texture.depth);
            map.paste(texels.to_image().scaled({patch.width() * zoom, patch.height() * zoom}), patch.left * zoom,
                      patch.top * zoom);
            if (outlined) outline(map, patch, {255, 208, 64});
        }
    }
    for (const Rect& buffer : scene->layout.buffers) {
        if (outlined) outline(map, buffer, {64, 208, 255});
    }
    for (Color& color : map.values()) color.a = 255;
    return map;
}

}  // namespace judder
