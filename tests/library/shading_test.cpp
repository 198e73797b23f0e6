// Materials, lights and fog.
#include <set>

#include "scene/paths.hpp"
#include "support/scenes.hpp"

namespace judder::test {
namespace {

constexpr Rect middle{140, 100, 180, 140};
const Color grey = color_of(make_pixel(16, 16, 16));

Color five_bits(int r, int g, int b) {
    return color_of(make_pixel(r, g, b));
}

std::size_t colors_in(const Image& image) {
    std::set<Word> colors;
    for (const Color color : image.values()) colors.insert(color.word());
    return colors.size();
}

Scene textured_wall(Color texel, bool is_lit = false, float z = 0) {
    Scene scene;
    Material material = textured(scene, Image({64, 64}, texel));
    material.unlit = !is_lit;
    add(scene, backdrop(z), material);
    return scene;
}

Color centre_of(const Scene& scene, const SettingValues& flags = {}) {
    return picture_of(scene, head_on(flags)).at(160, 120);
}

TEST(Material, LinearFactorsAndVertexColorsBecomeGamma) {
    Surface surface = backdrop();
    surface.colors.assign(4, {1, 0.5, 0, 1});
    // Linear 0.5 is 188, and 0.25 is 137.
    EXPECT_EQ(centre_of(scene_of(surface, {.color = {0.5, 0.5, 0.5, 1}, .unlit = true})),
              five_bits(188 >> 3, 137 >> 3, 0));
    EXPECT_EQ(count(picture_of(textured_wall(five_bits(3, 17, 30)), head_on()), five_bits(3, 17, 30)), 320 * 240);
}

TEST(Material, TintBrightnessRawAndEmissive) {
    const Scene wall = textured_wall(five_bits(8, 8, 8));
    EXPECT_EQ(centre_of(wall, {{"tint", "#ff8000"}, {"dither", "off"}}), five_bits(8, 4, 0));
    EXPECT_EQ(centre_of(wall, {{"brightness", "1.5"}, {"dither", "off"}}), five_bits(12, 12, 12));
    EXPECT_EQ(centre_of(wall, {{"brightness", "1.5"}, {"overbright", "off"}}), five_bits(8, 8, 8));
    EXPECT_EQ(centre_of(wall, {{"raw", "on"}, {"tint", "#ff0000"}, {"shading", "gouraud"}}), five_bits(8, 8, 8));
    EXPECT_EQ(centre_of(wall, {{"textured", "off"}}), white);
    Material lamp = lit(black);
    lamp.emissive = {0, 1, 0};
    EXPECT_EQ(centre_of(scene_of(backdrop(), lamp)), green);
    EXPECT_EQ(centre_of(scene_of(backdrop(), lamp), {{"emissive", "#0000ff"}}), blue);
}

TEST(Material, FlatShadingGivesEachTriangleOneColorAndDitherCanBeTurnedOff) {
    Surface surface = backdrop();
    surface.colors = {vec4(1), vec4(0.2F), vec4(0.6F), vec4(0)};
    const Scene ramp = scene_of(surface, lit(white));
    EXPECT_EQ(colors_in(picture_of(ramp, head_on({{"shading", "flat"}}))), 2);
    EXPECT_GT(colors_in(picture_of(ramp, head_on())), 20);
    const Scene plain = scene_of(backdrop(), lit({100, 100, 100}));
    EXPECT_EQ(colors_in(picture_of(plain, head_on({{"lights", "none"}, {"ambient", "#f8f8f8"}}))), 2);
    EXPECT_EQ(colors_in(picture_of(plain, head_on({{"lights", "none"}, {"dither", "off"}}))), 1);
}

TEST(Material, TheFourBlendsStackFromFarToNear) {
    for (const bool with_texture : {false, true}) {
        Scene scene;
        for (const int level : {4, 8}) {
            const Color color = five_bits(level, level, level);
            add(scene, backdrop(level == 4 ? 0.5F : 0),
                with_texture ? textured(scene, Image({32, 32}, color)) : unlit(color));
        }
        for (const auto& [blend, level] :
             {std::pair{"opaque", 4}, {"average", 8}, {"add", 28}, {"subtract", 4}, {"add-quarter", 19}}) {
            EXPECT_EQ(centre_of(scene, {{"blend", blend}, {"background", "#808080"}}), five_bits(level, level, level))
                << blend;
        }
    }
}

TEST(Material, AMarkedPixelIsNotDrawnOver) {
    Scene scene = scene_of(sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}), unlit(red, "stencil"));
    add(scene, backdrop(1), unlit(green, "cover"));
    for (const char* bits : {"5", "8"}) {
        Stage stage(scene, {.flags = head_on({{"color-bits", bits}}),
                            .materials = {{"stencil", {{"mask-set", "on"}}}, {"cover", {{"mask-check", "on"}}}}});
        EXPECT_EQ(count(stage.draw(), red), 80 * 80);
        EXPECT_EQ(count(stage.draw(), green), 320 * 240 - 80 * 80);
    }
}

Scene lit_wall(const std::vector<std::pair<Light, dvec3>>& lights) {
    Scene scene = scene_of(sheet({-100, -100, 0}, {200, 0, 0}, {0, 200, 0}), lit(white));
    for (const auto& [light, position] : lights) scene.nodes.push_back({.transform = {position}, .light = light});
    return scene;
}

TEST(Light, DirectionalLightsAddByTheirCosinesEvenPastThree) {
    Scene scene = lit_wall(
        {{{.kind = Light::Kind::directional, .color = {1, 0, 0}, .intensity = 1, .physical = false}, dvec3(0)}});
    scene.nodes[1].transform.rotation = rotation_from_degrees({60, 0, 0});
    EXPECT_NEAR(
        glm::distance(mean_color(picture_of(scene, head_on({{"ambient", "#202020"}})), middle), vec3(160, 32, 32)), 0,
        8);
    const std::pair<Light, dvec3> weak{{.kind = Light::Kind::directional, .intensity = 0.2F, .physical = false},
                                       dvec3(0)};
    EXPECT_NEAR(mean_color(picture_of(lit_wall({weak, weak, weak, weak}), head_on({{"ambient", "#000000"}})), middle).r,
                204, 6);
}

TEST(Light, AFlashlightLightsAPatchOfOneBigQuad) {
    const Light torch{.kind = Light::Kind::spot,
                      .range = 30,
                      .inner_angle = 0.25F,
                      .outer_angle = 0.4F,
                      .physical = false,
                      .on_camera = true};
    const Image picture = picture_of(lit_wall({{torch, dvec3(0)}}), head_on({{"ambient", "#000000"}}));
    EXPECT_GT(mean_color(picture, middle).r, 200);
    EXPECT_EQ(mean_color(picture, {0, 0, 80, 240}).r, 0);
}

TEST(Light, APointLightEndsAtItsRangeAndMultipliesVertexColor) {
    Scene scene = lit_wall({{{.range = 2, .physical = false}, {0, 0, 0.5}}});
    Mesh mesh = *scene.meshes[0];
    mesh.surfaces[0].colors.assign(4, {0, 1, 0, 1});
    scene.meshes[0] = std::make_shared<Mesh>(mesh);
    const Image picture = picture_of(scene, head_on({{"ambient", "#000000"}}));
    EXPECT_GT(mean_color(picture, middle).g, 120);
    EXPECT_EQ(mean_color(picture, middle).r, 0);
    EXPECT_EQ(mean_color(picture, {0, 0, 60, 240}).g, 0);
}

TEST(Light, PhysicalIntensitiesGetTheSameExposureInAnyUnits) {
    const auto level = [](Light::Kind kind, float intensity) {
        return mean_color(picture_of(lit_wall({{{.kind = kind, .intensity = intensity}, {1, 1, 2}}}),
                                     head_on({{"tint", "#808080"}})),
                          middle)
            .r;
    };
    for (const Light::Kind kind : {Light::Kind::point, Light::Kind::directional}) {
        EXPECT_NEAR(level(kind, 0.01F), level(kind, 50'000), 2);
        EXPECT_GT(level(kind, 1), 120);
    }
}

TEST(Light, TheRigTellsABoxsFacesApart) {
    const Image picture = picture_of(scene_of(cuboid(vec3(0), vec3(1)), lit({200, 200, 200})), {{"dither", "off"}});
    EXPECT_EQ(colors_in(picture), 4);
    EXPECT_GT(mean_color(picture, middle).g, 140);
}

TEST(Light, ABlobShadowDarkensTheGroundUnderWhatMoves) {
    Scene scene = scene_of(sheet({-5, 0, 5}, {10, 0, 0}, {0, 0, -10}), unlit(grey));
    scene.nodes[add(scene, cuboid({0, 2, 0}, vec3(1)), unlit(red))].moves = true;
    const Image picture = picture_of(scene, head_on({{"camera", "0,1,3"}, {"shadows", "on"}}));
    EXPECT_LT(picture.at(160, 120).r, grey.r - 30);
    EXPECT_EQ(picture.at(60, 120), grey);
}

TEST(Light, SkiesFillTheBackground) {
    Scene scene = scene_of(cuboid(vec3(0), vec3(1)), unlit(white));
    const Image gradient = picture_of(scene, head_on({{"sky-top", "#0000ff"}, {"sky-horizon", "#00ff00"}}));
    EXPECT_GT(gradient.at(160, 0).b, 230);
    EXPECT_EQ(gradient.at(10, 130), green);
    EXPECT_EQ(gradient.at(160, 120), white);
    scene.sky_texture = add_to(scene.textures, {"sky", std::make_shared<Image>(quarters({512, 256}))});
    const Image panorama = picture_of(scene, head_on());
    EXPECT_EQ((std::array{panorama.at(40, 40), panorama.at(280, 40), panorama.at(40, 200)}),
              (std::array{red, green, blue}));
    EXPECT_EQ(count(panorama, magenta), 0);
}

SettingValues fog(const char* mode) {
    return head_on({{"fog", mode}, {"fog-color", "#4080c0"}, {"fog-near", "4"}, {"fog-far", "12"}});
}

TEST(Fog, GoesFromClearThroughHalfToOneFlatColor) {
    const Color texel = five_bits(24, 8, 0);
    for (const char* mode : {"modulate", "two-pass", "palette", "vertex"}) {
        const Color thick = mode == std::string_view("modulate") ? black : five_bits(8, 16, 24);
        for (const bool with_texture : {true, false}) {
            const auto at_depth = [&](float depth) {
                return picture_of(
                    with_texture ? textured_wall(texel, false, 3 - depth) : scene_of(backdrop(3 - depth), unlit(texel)),
                    fog(mode));
            };
            EXPECT_LT(glm::distance(mean_color(at_depth(3), middle), unit_color(texel) * 255.0F), 8) << mode;
            EXPECT_LT(glm::distance(mean_color(at_depth(8), middle), (unit_color(texel) + unit_color(thick)) * 127.5F),
                      16)
                << mode;
            if (mode != std::string_view("vertex")) {
                EXPECT_EQ(count(at_depth(13).cropped(middle), thick), middle.area()) << mode;
            }
        }
    }
}

TEST(Fog, TwoPassDrawsEachPolygonUntexturedAndThenAdded) {
    Stage stage(textured_wall(red, false, -5), {.flags = fog("two-pass")});
    stage.draw();
    const std::vector<Polygon> polygons = stage.polygons();
    ASSERT_EQ(polygons.size(), 4);
    EXPECT_FALSE(polygons[0].options.has(Options::textured) || polygons[0].options.has(Options::blended));
    EXPECT_TRUE(polygons[1].options.has(Options::textured) && polygons[1].options.has(Options::blended));
    EXPECT_EQ(polygons[1].page.blend(), Blend::add);
}

TEST(Fog, CutOutsKeepTheirHoles) {
    for (const char* mode : {"two-pass", "palette"}) {
        for (const float depth : {8.0F, 13.0F}) {
            Scene scene;
            Material material = textured(
                scene, paint_image({64, 64}, [](int x, int /*y*/) { return Color::of(255, 0, 0, x < 32 ? 0 : 255); }));
            material.alpha = Material::Alpha::mask;
            add(scene, backdrop(3 - depth), material);
            const Image picture = picture_of(scene, fog(mode));
            EXPECT_NEAR(count(picture, magenta), 160 * 240, 1000) << mode;
            if (depth > 12) {
                EXPECT_EQ(colors_in(picture), 2) << mode;
            }
        }
    }
}

TEST(Fog, TheBackgroundTakesItsColorAndNothingThatShowsIsRemoved) {
    SettingValues flags = fog("two-pass");
    flags.erase("background");
    Scene scene = scene_of(sheet({-9, -9, -20}, {9, 0, 0}, {0, 18, 0}), unlit(red));
    Stage hidden(scene, {.flags = flags});
    EXPECT_EQ(count(hidden.draw(), five_bits(8, 16, 24)), 320 * 240);
    EXPECT_TRUE(hidden.polygons().empty());

    add(scene, backdrop(-30), unlit(green, "beacon"));
    Stage covering(scene, {.file = flags, .materials = {{"beacon", {{"fog", "off"}}}}});
    EXPECT_EQ(covering.draw().at(150, 120), five_bits(8, 16, 24));
    EXPECT_EQ(covering.draw().at(170, 120), green);
}

TEST(Fog, TheConsoleCurveThickensSooner) {
    SettingValues flags = fog("modulate");
    flags["fog-curve"] = "console";
    EXPECT_NEAR(mean_color(picture_of(scene_of(backdrop(-5), unlit(white)), flags), middle).r, 255 * 0.25, 6);
}

}  // namespace
}  // namespace judder::test
