#include "doom/painter.hpp"

namespace judder::doom {

namespace {

constexpr int tile_side = VramCache::tile_side, flat_side = 64, last_texel = 255;
constexpr int dimmest = 64, brightest = 160;
// A column may overhang the view by this much and stay within the GPU's 511 rows.
constexpr int overhang = 150;

int wrapped(int value, int period) {
    if (std::has_single_bit(static_cast<unsigned>(period))) return value & (period - 1);
    return (value % period + period) % period;
}

/// A sector's colour at each intensity, of which 128 leaves it as it is.
class Lamp {
  public:
    Lamp(const Sector& sector, double brightness) : base_(glm::min(light_of(sector, brightness), 255.0F)) {}

    Color at(int intensity) const {
        const glm::ivec3 color = glm::min(base_ * std::clamp(intensity, dimmest, brightest) / 128, 255);
        return Color::of(color.r, color.g, color.b);
    }

  private:
    glm::ivec3 base_;
};

/// Where a run of texels lands along one axis.
struct Stretch {
    int first_pixel, end_pixel, first_texel, last_texel;

    static Stretch of(float start, float scale, int first, int end, int clip_first, int clip_end) {
        const int from = std::max(pixel_after(start + static_cast<float>(first) * scale), clip_first);
        const int to = std::min(pixel_after(start + static_cast<float>(end) * scale), clip_end);
        const auto texel = [&](int pixel) {
            return std::clamp(floor_of((static_cast<float>(pixel) + 0.5F - start) / scale), first, end - 1);
        };
        return {from, to, texel(from), texel(to)};
    }
};

}  // namespace

void Painter::draw(const Sight& sight) {
    for (std::size_t i = sight.items.size(); i-- > 0;) {
        const auto [part, index] = sight.items[i];
        if (part == Part::wall) {
            draw_wall(sight, sight.walls[index]);
        } else if (part == Part::thing) {
            draw_sprite(sight.sprites[index]);
        } else {
            draw_plane(sight, sight.planes[index]);
        }
    }
}

// V is whole at each end of a triangle. So a column that something nearer cuts short runs on under it to a texel's
// middle, and its texels stay in line with its neighbours'.
void Painter::draw_wall(const Sight& sight, const Sight::Wall& wall) {
    const Picture& texture = *wall.part.texture;
    const Lamp lamp(level.map.sectors[level.map.segs[wall.seg].front], brightness);
    const Origin origin = OriginPart::put(Part::wall) | OriginNumber::put(wall.seg);
    const int height = texture.height(), top_v = wall.part.origin - wall.part.top;
    const int steps = std::max(wall.part.top - wall.part.bottom - 1, 1);
    const bool masked = wall.layer == 2 && level.map.segs[wall.seg].back != nothing;
    const Clut palette = masked || !texture.has_holes ? clut : solid_clut;
    const bool repeats = height <= tile_side && std::has_single_bit(static_cast<unsigned>(height));
    for (const Sight::Column& column :
         std::span(sight.columns[wall.layer]).subspan(wall.first_column, wall.end_column - wall.first_column)) {
        const int u = wrapped(column.u, texture.width()), x = column.x;
        const Color color = lamp.at(static_cast<int>(std::min(column.scale, 1.0F) * (32768 / focal_length)));
        const auto start = static_cast<float>(column.wall_top - 1);
        const auto rows = static_cast<float>(column.wall_bottom) - start;
        const float rows_per_step = rows / static_cast<float>(steps);
        const auto row_at = [&](float step) { return floor_of(start + step * rows_per_step + 0.5F); };
        int step = 0, last_step = steps, top = column.top - 1, bottom = column.bottom;
        // Far away a texel is less than a pixel, and nothing is gained.
        const bool magnified = rows_per_step > 1;
        if (column.top > column.wall_top) {
            step = floor_of((static_cast<float>(top) - start) / rows_per_step + (magnified ? 0 : 0.5F));
            if (magnified) top = std::clamp(row_at(static_cast<float>(step)), -overhang, top);
        }
        if (column.bottom < column.wall_bottom) {
            last_step = std::min(
                floor_of((static_cast<float>(bottom) - start) / rows_per_step + (magnified ? 1 : 0.5F)), steps);
            if (magnified)
                bottom = std::clamp(row_at(static_cast<float>(last_step)), bottom, view_size.height + overhang);
        }
        // The column is cut where V would pass eight bits or leave its tile.
        while (top + 1 < bottom) {
            const int v = wrapped(top_v + step, height), tile_v = v % tile_side;
            const int room = repeats ? last_texel - v : std::min(height - 1 - v, tile_side - 1 - tile_v);
            const int run = std::min(last_step - step, room);
            const int end = run == last_step - step
                                ? bottom
                                : std::clamp(row_at(static_cast<float>(step + run) + 0.5F), top + 1, bottom);
            if (end > top + 1) {
                const TexturePage page = cache.use(texture, u / tile_side, v / tile_side);
                const TexCoord first = TexCoord::of(u, tile_v), last = TexCoord::of(u, tile_v + run);
                list.add(Polygon{{{{Point::of(x, top), color, first},
                                   {Point::of(x + 1, end), color, last},
                                   {Point::of(x, end), color, last}}},
                                 {Options::textured},
                                 page,
                                 palette},
                         origin);
            }
            top = end - 1;
            step += run + 1;
        }
    }
}

void Painter::draw_plane(const Sight& sight, const Sight::Plane& plane) {
    if (plane.first_x >= plane.end_x) return;
    const Sector& sector = level.map.sectors[plane.sector];
    const bool is_floor = plane.part == Part::floor;
    const TexturePage page = cache.use(level.flats[is_floor ? sector.floor_flat : sector.ceiling_flat].at(tic), 0, 0);
    const Lamp lamp(sector, brightness);
    const Origin origin = OriginPart::put(plane.part) | OriginNumber::put(plane.sector);
    const auto drop = static_cast<float>(std::abs(sight.eye.height - (is_floor ? sector.floor : sector.ceiling)));
    // A flat's rows run south.
    const vec2 ahead = sight.ahead * vec2(1, -1), right(-ahead.y, ahead.x);
    const vec2 eye = glm::mod(sight.eye.place * dvec2(1, -1), static_cast<double>(flat_side));

    const auto draw_row = [&](int y, int left, int end) {
        const float unit = drop / std::abs(static_cast<float>(y) + 0.5F - centre_y), distance = unit * focal_length;
        const Color color = lamp.at(brightest - static_cast<int>(std::min(distance, 1000.0F)) / 2);
        const vec2 middle = eye + ahead * distance, per_pixel = right * unit;
        const auto texel_at = [&](int x) {
            const vec2 texel = middle + per_pixel * (static_cast<float>(x) + 0.5F - centre_x);
            return glm::ivec2(floor_of(texel.x), floor_of(texel.y));
        };
        constexpr int longest_run = last_texel - flat_side - 1;
        const bool fits = unit * static_cast<float>(end - left) <= longest_run;
        for (const int most = fits ? end - left : std::max(static_cast<int>(longest_run / unit), 1); left < end;
             left += most) {
            const int stop = std::min(left + most, end);
            const glm::ivec2 from = texel_at(left), to = stop - left > 1 ? texel_at(stop) : from;
            const glm::ivec2 base = glm::min(from, to) & -flat_side;
            const TexCoord first = TexCoord::of(from.x - base.x, from.y - base.y),
                           last = TexCoord::of(to.x - base.x, to.y - base.y);
            list.add(Polygon{{{{Point::of(left, y), color, first},
                               {Point::of(stop, y), color, last},
                               {Point::of(stop, y + 1), color, last}}},
                             {Options::textured},
                             page,
                             clut},
                     origin);
        }
    };
    // A row starts where a column has it and the one before did not, and ends where that is the other way round.
    std::array<int, view_size.height> starts{};
    int old_top = 0, old_bottom = 0;
    for (int x = plane.first_x; x <= plane.end_x; ++x) {
        const int top = plane.top[x], bottom = plane.bottom[x];
        if (top == old_top && bottom == old_bottom) continue;
        for (int y = old_top; y < std::min(top, old_bottom); ++y) draw_row(y, starts[y], x);
        for (int y = std::max(bottom, old_top); y < old_bottom; ++y) draw_row(y, starts[y], x);
        for (int y = top; y < std::min(old_top, bottom); ++y) starts[y] = x;
        for (int y = std::max(old_bottom, top); y < bottom; ++y) starts[y] = x;
        old_top = top;
        old_bottom = bottom;
    }
}

void Painter::draw_sprite(const Sight::Sprite& sprite) {
    const Actor& actor = level.actors[sprite.actor];
    const Picture& picture = *sprite.picture;
    const bool ghostly = actor.type->number == spectre;
    const Color color = sprite.bright ? Color{brightest, brightest, brightest}
                                      : Lamp(level.map.sectors[actor.sector], brightness).at(128);
    const Options options = Options{Options::textured | Options::quad}.with(Options::blended, ghostly);
    for (int top = 0; top < picture.height(); top += tile_side) {
        const Stretch down =
            Stretch::of(sprite.corner.y, sprite.scale.y, top, std::min(top + tile_side, picture.height()),
                        sprite.clip.top, sprite.clip.bottom);
        for (int left = 0; left < picture.width() && down.first_pixel < down.end_pixel; left += tile_side) {
            const int width = picture.width(), end = std::min(left + tile_side, width);
            const Stretch across =
                Stretch::of(sprite.corner.x, sprite.scale.x, sprite.mirrored ? width - end : left,
                            sprite.mirrored ? width - left : end, sprite.clip.left, sprite.clip.right);
            if (across.first_pixel >= across.end_pixel) continue;
            Polygon quad{
                {}, options, cache.use(picture, left / tile_side, top / tile_side), ghostly ? blending_clut : clut};
            for (int i = 0; i < 4; ++i) {
                const int u = i % 2 == 0 ? across.first_texel : across.last_texel;
                quad.vertices[i] = {Point::of(i % 2 == 0 ? across.first_pixel : across.end_pixel,
                                              i < 2 ? down.first_pixel : down.end_pixel),
                                    color,
                                    TexCoord::of((sprite.mirrored ? width - 1 - u : u) - left,
                                                 (i < 2 ? down.first_texel : down.last_texel) - top)};
            }
            list.add(quad, OriginPart::put(Part::thing) | OriginNumber::put(actor.thing));
        }
    }
}

void Painter::draw_picture(const Picture& picture, int x, int y, Clut palette, Color color) {
    const Options options = Options{Options::textured}.with(Options::raw, color == neutral_color);
    for (int top = 0; top < picture.height(); top += tile_side) {
        for (int left = 0; left < picture.width(); left += tile_side) {
            const Size size{std::min(tile_side, picture.width() - left), std::min(tile_side, picture.height() - top)};
            if (!Rect::at(x + left, y + top, size).overlaps({0, 0, view_size.width, TexturePage::side})) continue;
            list.add(
                SetDrawMode{.page = cache.use(picture, left / tile_side, top / tile_side), .draw_to_display = true});
            list.add(Rectangle{{Point::of(x + left, y + top), color, {}}, size, options, palette});
        }
    }
}

void Painter::draw_tiled(const Picture& picture, const Rect& area, int shift, Clut palette) {
    for (int y = area.top; y < area.bottom; y += picture.height()) {
        for (int x = area.left - wrapped(shift, picture.width()); x < area.right; x += picture.width())
            draw_picture(picture, x, y, palette);
    }
}

}  // namespace judder::doom
