#pragma once

#include "doom/sight.hpp"
#include "doom/vram_cache.hpp"

namespace judder::doom {

/// The second pass: what was seen becomes commands, from far to near.
struct Painter {
    const Level& level;
    VramCache& cache;
    DrawList& list;
    Clut clut, blending_clut;
    Clut solid_clut;  ///< For a texture with holes on a wall that has nothing behind it.
    double brightness = 1;
    unsigned tic = 0;

    void draw(const Sight& sight);
    /// Unscaled, and unlit unless it is given a colour.
    void draw_picture(const Picture& picture, int x, int y, Clut palette, Color color = neutral_color);
    /// Repeats the picture over an area. `shift` is the column that comes first.
    void draw_tiled(const Picture& picture, const Rect& area, int shift, Clut palette);

  private:
    void draw_wall(const Sight& sight, const Sight::Wall& wall);
    void draw_plane(const Sight& sight, const Sight::Plane& plane);
    void draw_sprite(const Sight::Sprite& sprite);
};

}  // namespace judder::doom
