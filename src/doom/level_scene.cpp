#include "doom/level_scene.hpp"

namespace judder::doom {

namespace {

constexpr double flat_side = 64;

class SceneBuilder {
  public:
    explicit SceneBuilder(const Level& level) : level_(level), map_(level.map) {}

    Scene build() {
        for (const Subsector& subsector : map_.subsectors) add_flats(subsector);
        for (const Seg& seg : map_.segs) {
            const WallParts parts = level_.parts_of(seg, 0);
            for (const WallPart& part : {parts.upper, parts.lower, parts.middle}) add_wall(seg, part);
        }
        scene_.nodes.push_back(
            {.name = map_.name,
             .mesh = add_to(scene_.meshes, std::make_shared<Mesh>(Mesh{map_.name, std::move(surfaces_)}))});
        for (const Actor& actor : level_.actors) add_actor(actor);
        if (level_.sky != nullptr) add_sky(*level_.sky);
        return std::move(scene_);
    }

  private:
    int material_for(const Picture& picture, bool is_sprite) {
        const auto [place, is_new] = materials_.try_emplace(&picture, scene_.materials.size());
        if (!is_new) return place->second;
        const Wrap wrap = is_sprite ? Wrap::clamp : Wrap::repeat;

        const int texture = add_to(
            scene_.textures, {picture.name, std::make_shared<Image>(to_image(picture, level_.art.palettes()[0]))});
        if (!is_sprite) surfaces_.push_back({.material = place->second});
        return add_to(scene_.materials, {.name = picture.name,
                                         .texture = texture,
                                         .wrap = {wrap, wrap},
                                         .alpha = picture.has_holes ? Material::Alpha::mask : Material::Alpha::opaque,
                                         .unlit = true});
    }

    /// With corners anticlockwise.
    static void add_face(Surface& surface, const Sector& sector, std::span<const std::pair<dvec3, dvec2>> corners) {
        const auto first = static_cast<std::uint32_t>(surface.positions.size());
        for (const auto& [position, uv] : corners) {
            surface.positions.emplace_back(position);
            surface.uvs.emplace_back(uv);
            surface.colors.emplace_back(linear_from(glm::min(light_of(sector, 1) / 128.0F, 1.0F)), 1);
        }
        for (std::uint32_t i = 2; i < corners.size(); ++i)
            surface.indices.insert(surface.indices.end(), {first, first + i - 1, first + i});
    }

    void add_flats(const Subsector& subsector) {
        const Sector& sector = map_.sectors[subsector.sector];
        if (subsector.leaf.empty()) return;
        for (const bool is_floor : {true, false}) {
            const int flat = is_floor ? sector.floor_flat : sector.ceiling_flat;
            if (flat == Map::sky_flat || sector.ceiling <= sector.floor) continue;
            std::vector<std::pair<dvec3, dvec2>> corners;
            for (const dvec2& corner : subsector.leaf)
                corners.emplace_back(to_scene_space(corner, is_floor ? sector.floor : sector.ceiling),
                                     dvec2(corner.x, -corner.y) / flat_side);
            if (is_floor) std::ranges::reverse(corners);
            const int material = material_for(level_.flats[flat].at(0), false);
            add_face(surfaces_[material], sector, corners);
        }
    }

    void add_wall(const Seg& seg, const WallPart& part) {
        const Sector& sector = map_.sectors[seg.front];
        const int top = std::min(part.top, sector.ceiling), bottom = std::max(part.bottom, sector.floor);
        if (part.texture == nullptr || top <= bottom || seg.from == seg.to) return;
        const auto corner = [&](const dvec2& place, int height) {
            const dvec2 texel(seg.start + map_.sides[seg.side].x_offset + glm::distance(seg.from, place),
                              part.origin - height);
            return std::pair(to_scene_space(place, height),
                             texel / dvec2(part.texture->width(), part.texture->height()));
        };
        const int material = material_for(*part.texture, false);
        add_face(
            surfaces_[material], sector,
            std::array{corner(seg.from, bottom), corner(seg.to, bottom), corner(seg.to, top), corner(seg.from, top)});
    }

    void add_actor(const Actor& actor) {
        const Picture& picture = *actor.frames->front().sides[0];
        const Sector& sector = map_.sectors[actor.sector];
        const int top = actor.type->hangs_by > 0 ? picture.top : std::max(picture.top, picture.height());
        const auto corner = [&](int u, int v) {
            return std::pair(dvec3(u * picture.width() - picture.left, top - v * picture.height(), 0), dvec2(u, v));
        };
        Surface quad{.material = material_for(picture, true)};
        add_face(quad, sector, std::array{corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)});
        scene_.nodes.push_back(
            {.name = picture.name,
             .transform = {.translation = to_scene_space(map_.things[actor.thing].place, actor.height_in(sector))},
             .mesh = add_to(scene_.meshes, std::make_shared<Mesh>(Mesh{picture.name, {std::move(quad)}})),
             .role = Node::Role::upright_billboard});
    }

    /// A panorama with the horizon where Doom has it, 100 rows down the texture.
    void add_sky(const Picture& sky) {
        constexpr int horizon = 100;
        const Image band = to_image(sky, level_.art.palettes()[0]);
        Image panorama({1024, 512});
        for (int y = 0; y < panorama.height(); ++y) {
            const int row = std::clamp(y - panorama.height() / 2 + horizon, 0, band.height() - 1);
            for (int x = 0; x < panorama.width(); ++x) panorama.at(x, y) = band.at(x % band.width(), row);
        }
        scene_.sky_texture = add_to(scene_.textures, {sky.name, std::make_shared<Image>(std::move(panorama))});
    }

    const Level& level_;
    const Map& map_;
    Scene scene_;
    std::vector<Surface> surfaces_;  ///< For each material of a wall or flat; those come before the sprites'.
    std::map<const Picture*, int> materials_;
};

}  // namespace

Scene scene_of(const Level& level) {
    return SceneBuilder(level).build();
}

}  // namespace judder::doom
