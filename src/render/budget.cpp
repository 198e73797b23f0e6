#include "render/budget.hpp"

#include "gpu/gp0_encoder.hpp"

namespace judder {

namespace {

/// Milliseconds a pixel, from ps1-tests' gpu/bandwidth/psx.log: the scan lines that 400 screens of 320x240 took.
constexpr double per_pixel(double scan_lines) {
    return scan_lines / (263 * 60) * 1000 / (400 * 320 * 240);
}
constexpr double fill_cost = per_pixel(1216), flat_cost = per_pixel(7727), blended_cost = per_pixel(11648),
                 sprite_cost = per_pixel(15138), direct_texture_cost = per_pixel(39938), upload_cost = per_pixel(12195),
                 copy_cost = per_pixel(19132), read_cost = per_pixel(15770);

constexpr double clock_ms = 1000 / 33'868'800.0;
// GTE cycles, from psx-spx.
constexpr int rtpt = 23, nclip = 8, avsz3 = 5, nccs = 17, ncct = 39;

double pixel_cost(const Style& style) {
    if (style.has(Style::fill)) return fill_cost;
    if (style.has(Style::textured) && style.is_triangle()) {
        // Only 15-bit polygons were measured. Their extra time is spent fetching, so it is scaled by the texel's size.
        return sprite_cost + (direct_texture_cost - sprite_cost) / texels_per_halfword(style.page.depth());
    }
    // Shading was not measured, and is taken to cost what a sprite's texture does.
    if (style.has(Style::textured | Style::shaded)) return sprite_cost;
    return style.has(Style::blended | Style::checks_mask) ? blended_cost : flat_cost;
}

}  // namespace

void Budget::add(const DrawList& list, Tracer& tracer) {
    std::vector<Word> encoded;
    for (const auto& [command, origin] : list.entries()) {
        encoded.clear();
        encode(command, encoded);
        words += std::ssize(encoded);
        dma_ms += static_cast<double>(encoded.size()) * clock_ms;

        const auto transfer = [&](int count, double cost) {
            ++transfers;
            transferred_pixels += count;
            gpu_ms += count * cost;
        };
        const std::span<const Primitive> primitives = tracer.step(command);
        if (const auto* upload = std::get_if<Upload>(&command)) {
            transfer(2 * static_cast<int>(upload->words.size()), upload_cost);
        } else if (const auto* copy = std::get_if<Copy>(&command)) {
            transfer(copy->source.area(), copy_cost);
        } else if (const auto* read_back = std::get_if<ReadBack>(&command)) {
            transfer(read_back->area.area(), read_cost);
        } else if (primitives.empty()) {
            ++state_changes;
        }
        for (const Primitive& primitive : primitives) {
            const Style& style = primitive.style;
            int covered = 0;
            if (style.has(Style::fill)) {
                covered = primitive.bounds().area();
            } else {
                for_each_fragment(primitive, tracer.environment().area(),
                                  [&](const Fragment& /*fragment*/) { ++covered; });
                pixels += covered;
            }
            gpu_ms += covered * pixel_cost(style);
            ++(style.is_triangle()      ? triangles
               : style.has(Style::line) ? lines
               : style.has(Style::fill) ? fills
                                        : rectangles);
            // As many again are taken to face away, and to be projected and culled.
            if (style.is_triangle())
                gte_ms += (2 * (rtpt + nclip) + avsz3 + (style.has(Style::shaded) ? ncct : nccs)) * clock_ms;
        }
    }
}

}  // namespace judder
