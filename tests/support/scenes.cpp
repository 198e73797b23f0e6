#include "support/scenes.hpp"

#include "scene/setting_text.hpp"

namespace judder {

void PrintTo(Color color, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << setting_text::format(color) << " alpha " << int{color.a};
}

}  // namespace judder

namespace judder::test {

namespace {

void add_sheet(Surface& surface, const vec3& corner, const vec3& across, const vec3& up, int tiles, vec2 uv_start,
               vec2 uv_end) {
    const auto side = static_cast<std::uint32_t>(tiles + 1);
    for (int row = 0; row <= tiles; ++row) {
        for (int column = 0; column <= tiles; ++column) {
            const vec2 share = vec2(column, row) / static_cast<float>(tiles);
            const auto here = static_cast<std::uint32_t>(surface.positions.size());
            surface.positions.push_back(corner + across * share.x + up * share.y);
            surface.normals.push_back(glm::normalize(glm::cross(dvec3(across), dvec3(up))));
            surface.uvs.push_back(glm::mix(uv_start, uv_end, vec2(share.x, 1 - share.y)));
            if (row < tiles && column < tiles)
                surface.indices.insert(surface.indices.end(),
                                       {here, here + 1, here + side + 1, here, here + side + 1, here + side});
        }
    }
}

}  // namespace

Surface sheet(const vec3& corner, const vec3& across, const vec3& up, int tiles, vec2 uv_start, vec2 uv_end) {
    Surface surface;
    add_sheet(surface, corner, across, up, tiles, uv_start, uv_end);
    return surface;
}

Surface cuboid(const vec3& centre, const vec3& size, int tiles) {
    Surface surface;
    for (int axis = 0; axis < 3; ++axis) {
        vec3 across(0), up(0);
        across[(axis + 1) % 3] = size[(axis + 1) % 3];
        up[(axis + 2) % 3] = size[(axis + 2) % 3];
        add_sheet(surface, centre - size / 2.0F, up, across, tiles, vec2(0), vec2(4));
        add_sheet(surface, centre + size / 2.0F, -across, -up, tiles, vec2(0), vec2(4));
    }
    return surface;
}

Surface backdrop(float z, vec2 uv_start, vec2 uv_end) {
    const float scale = (3 - z) / 3;
    return sheet({-4 * scale, -3 * scale, z}, {8 * scale, 0, 0}, {0, 6 * scale, 0}, 1, uv_start, uv_end);
}

Material lit(Color color, std::string name) {
    return {.name = std::move(name), .color = {linear_from(unit_color(color)), 1}};
}

Material unlit(Color color, std::string name) {
    Material material = lit(color, std::move(name));
    material.unlit = true;
    return material;
}

Material textured(Scene& scene, Image image, Wrap wrap) {
    Material material = unlit(white, "textured");
    material.texture = add_to(scene.textures, {"image", std::make_shared<Image>(std::move(image))});
    material.wrap = {wrap, wrap};
    return material;
}

Image paint_image(Size size, const std::function<Color(int, int)>& paint) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = paint(x, y);
    }
    return image;
}

Image quarters(Size size) {
    return paint_image(size, [&](int x, int y) {
        return std::array{red, green, blue, white}[2 * x / size.width + 2 * (2 * y / size.height)];
    });
}

int add(Scene& scene, Surface surface, Material material) {
    return add_object(scene, {}, std::move(surface), std::move(material));
}

Scene scene_of(Surface surface, Material material) {
    Scene scene;
    add(scene, std::move(surface), std::move(material));
    return scene;
}

SettingValues head_on(SettingValues more) {
    more.merge(SettingValues{{"camera", "0,0,3"}, {"target", "0,0,0"}, {"fov", "90"}, {"background", "#ff00ff"}});
    return more;
}

Stage::Stage(const Scene& scene, const SettingLayers& layers, SimdTarget target)
    : source(bake(scene, layers), target), screen(source, layers.resolve().threads.value_or(1), target) {}

const Image& Stage::draw(const Shot& shot) {
    source.make_frame(shot, frame);
    screen.draw(frame);
    return screen.picture();
}

std::vector<Polygon> Stage::polygons() const {
    std::vector<Polygon> found;
    for (const DrawList::Entry& entry : frame.commands.entries()) {
        if (const auto* polygon = std::get_if<Polygon>(&entry.command)) found.push_back(*polygon);
    }
    return found;
}

Image picture_of(const Scene& scene, const SettingValues& flags, double time) {
    return Stage(scene, {.flags = flags}).draw({.time = time});
}

int count(const Image& image, Color color) {
    return static_cast<int>(std::ranges::count(image.values(), color));
}

int count_different(const Image& a, const Image& b, int tolerance) {
    if (a.size() != b.size()) return std::max(a.size().area(), b.size().area());
    int different = 0;
    for (std::size_t i = 0; i < a.values().size(); ++i) {
        const Color p = a.values()[i], q = b.values()[i];
        different += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > tolerance ? 1 : 0;
    }
    return different;
}

Rect drawn_area(const Image& image) {
    Rect area;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.at(x, y) != magenta) area = area.joined(Rect::at(x, y, {1, 1}));
        }
    }
    return area;
}

vec3 mean_color(const Image& image, const Rect& area) {
    vec3 sum(0);
    const Image part = image.cropped(area);
    for (const Color color : part.values()) sum += vec3(color.r, color.g, color.b);
    return sum / static_cast<float>(area.area());
}

}  // namespace judder::test
