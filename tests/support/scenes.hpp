// Small scenes with answers known in advance, and ways to look at them.
#pragma once

#include <functional>

#include "bake/bake.hpp"
#include "render/scene_source.hpp"
#include "render/screen.hpp"
#include "support/support.hpp"

namespace judder {

void PrintTo(Color color, std::ostream* out);  // NOLINT(readability-identifier-naming): GoogleTest's name.

}

namespace judder::test {

constexpr Color black{0, 0, 0}, white{255, 255, 255}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255},
    magenta{255, 0, 255};

/// Facing `across` x `up`, cut into `tiles` each way. V runs down it, from `uv_start` to `uv_end`.
Surface sheet(const vec3& corner, const vec3& across, const vec3& up, int tiles = 1, vec2 uv_start = vec2(0),
              vec2 uv_end = vec2(1));
/// Facing outwards, or inwards if the size is negative.
Surface cuboid(const vec3& centre, const vec3& size, int tiles = 1);
/// Exactly fills the frame of head_on(), from `z`.
Surface backdrop(float z = 0, vec2 uv_start = vec2(0), vec2 uv_end = vec2(1));

Material unlit(Color color, std::string name = "plain");
Material lit(Color color, std::string name = "plain");
Material textured(Scene& scene, Image image, Wrap wrap = Wrap::repeat);
Image paint_image(Size size, const std::function<Color(int, int)>& paint);
/// Red, green, blue and white quarters, in reading order.
Image quarters(Size size);

int add(Scene& scene, Surface surface, Material material);
Scene scene_of(Surface surface, Material material);

/// Looks down -Z from (0, 0, 3), where the plane z = 0 has 40 pixels a unit, on magenta. `more` overrides these.
SettingValues head_on(SettingValues more = {});

/// A scene that is baked once and can be drawn from anywhere.
class Stage {
  public:
    Stage(const Scene& scene, const SettingLayers& layers, SimdTarget target = default_simd_target());

    const Image& draw(const Shot& shot = {});
    const Image& draw(const dvec3& from, const dvec3& at) { return draw({.view = View::looking(from, at, 60)}); }
    std::vector<Polygon> polygons() const;

    SceneSource source;
    Screen screen;
    Frame frame;
};

Image picture_of(const Scene& scene, const SettingValues& flags, double time = 0);

int count(const Image& image, Color color);
int count_different(const Image& a, const Image& b, int tolerance = 0);
/// Around the pixels that are not magenta.
Rect drawn_area(const Image& image);
vec3 mean_color(const Image& image, const Rect& area);

}  // namespace judder::test
