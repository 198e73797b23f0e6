// Each relaxed setting, with an answer known in advance.
#include <set>

#include "render/presentation.hpp"
#include "support/scenes.hpp"

namespace judder::test {
namespace {

SettingValues modern(SettingValues more = {}) {
    more.try_emplace("look", "modern");
    return head_on(more);
}

std::set<int> reds_in(const Image& image) {
    std::set<int> levels;
    for (const Color color : image.values()) levels.insert(color.r);
    return levels;
}

TEST(Relaxed, SnappingGoesToPixelsToAGridOrPartWay) {
    const auto left_edge = [](const SettingValues& flags) {
        Stage stage(scene_of(sheet({-0.84, -1, 0}, {2, 0, 0}, {0, 2, 0}), unlit(red)), {.flags = modern(flags)});
        stage.draw();
        return std::ranges::min(stage.frame.fine.triangles.at(0).vertices, {}, &FineVertex::x).x;
    };
    EXPECT_NEAR(left_edge({}), 126.4, 1e-3);
    EXPECT_EQ(left_edge({{"snap", "1"}}), 126);
    EXPECT_NEAR(left_edge({{"snap", "0.5"}}), 126.2, 1e-3);
    EXPECT_EQ(left_edge({{"snap", "1"}, {"snap-grid", "30"}}), 128);
    EXPECT_EQ(left_edge({{"snap", "1"}, {"snap-grid", "30"}, {"size", "1280x960"}}), 512);
}

/// The row at which a floor, or the column at which a wall, changes colour. Either runs from depth 2 to depth 6.
int halfway(SettingValues flags, bool wall = false) {
    Scene scene;
    const Material material =
        textured(scene, paint_image({64, 64}, [](int /*x*/, int y) { return y < 32 ? red : green; }), Wrap::clamp);
    add(scene, wall ? sheet({1.5, -1, 1}, {0, 2, 0}, {0, 0, -4}) : sheet({-1, -1.5, 1}, {2, 0, 0}, {0, 0, -4}),
        material);
    flags.merge(SettingValues{{"subdivide", "off"}, {"filter", "nearest"}, {"mipmaps", "off"}});
    const Image picture = picture_of(scene, modern(flags));
    int away = 0;
    while (away < 100 && (wall ? picture.at(160 + away, 120) : picture.at(160, 120 + away)) != green) ++away;
    return away;
}

TEST(Relaxed, WarpRunsFromPerspectiveToAffineAndFades) {
    // The true middle is at depth 4, 45 pixels out; the ends are at 30 and 90, so the affine middle is at 60.
    EXPECT_NEAR(halfway({}), 45, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}}), 60, 1);
    EXPECT_NEAR(halfway({{"affine", "0.5"}}), 52, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}, {"affine-floor", "0"}}), 45, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}, {"affine-floor", "0"}}, true), 60, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}, {"affine-near", "20"}}), 45, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}, {"affine-slope", "1"}}), 47, 1);
    EXPECT_NEAR(halfway({{"affine", "1"}, {"subdivide", "auto"}, {"warp-limit", "1"}}), 45, 1);
}

TEST(Relaxed, TheDepthBufferCutsCrossingPolygonsAndBlendsStaySorted) {
    Scene scene = scene_of(sheet({-1, -1, -1}, {2, 0, 2}, {0, 2, 0}), unlit(red));
    add(scene, sheet({-1, -1, 1}, {2, 0, -2}, {0, 2, 0}), unlit(green));
    for (Node& node : scene.nodes) node.moves = true;
    const Image crossed = picture_of(scene, head_on({{"order", "depth"}}));
    for (int x = 135; x < 185; ++x) EXPECT_EQ(crossed.at(x, 120), x < 160 ? green : red);

    Scene glass = scene_of(backdrop(1), unlit(red));
    add(glass, backdrop(0), unlit(green));
    EXPECT_EQ(picture_of(glass, modern({{"blend", "average"}, {"background", "#000000"}})).at(9, 9),
              (Color{127, 63, 0}));
}

TEST(Relaxed, FiltersMixOneThreeOrFourTexels) {
    Scene scene;
    // Only the bottom right texel is lit, and the frame spans the four texels' centres.
    add(scene, backdrop(0, vec2(0.25F), vec2(0.75F)),
        textured(scene, paint_image({2, 2}, [](int x, int y) { return x + y == 2 ? red : black; }), Wrap::clamp));
    const auto at = [&](const char* filter, int x, int y) {
        return picture_of(scene, modern({{"filter", filter}})).at(x, y).r;
    };
    EXPECT_EQ(at("nearest", 240, 180), 255);
    EXPECT_NEAR(at("bilinear", 240, 180), 255 * 0.75 * 0.75, 2);
    EXPECT_NEAR(at("three-point", 240, 180), 255 * 0.5, 2);
    EXPECT_NEAR(at("bilinear", 80, 60), 255 * 0.25 * 0.25, 2);
    EXPECT_EQ(at("three-point", 80, 60), 0);
}

TEST(Relaxed, MipmapsAverageWhatIsTooFineToSee) {
    Scene scene;
    add(scene, backdrop(0, vec2(0), vec2(23.7F)),
        textured(scene, paint_image({64, 64}, [](int x, int y) { return (x + y) % 2 == 0 ? white : black; })));
    EXPECT_EQ(reds_in(picture_of(scene, modern({{"filter", "nearest"}, {"mipmaps", "off"}}))), (std::set{0, 255}));
    EXPECT_EQ(reds_in(picture_of(scene, modern({{"filter", "nearest"}}))), std::set{128});
}

Image ramp() {
    return paint_image({1280, 960}, [](int x, int y) { return Color::of(x / 5, y % 256, x * y % 256); });
}

TEST(Relaxed, WithoutTheVramLimitATextureIsShownExactly) {
    Scene scene;
    add(scene, backdrop(), textured(scene, ramp()));
    EXPECT_EQ(count_different(picture_of(scene, modern({{"size", "1280x960"}, {"filter", "nearest"}})), ramp()), 0);
    EXPECT_LE(
        reds_in(picture_of(scene, modern({{"vram-limit", "on"}, {"filter", "nearest"}, {"mipmaps", "off"}}))).size(),
        32);
    for (int bits = 1; bits <= 8; ++bits) {
        const std::set<int> levels =
            reds_in(picture_of(scene, modern({{"color-bits", std::to_string(bits)}, {"size", "1280x960"}})));
        EXPECT_EQ(levels.size(), 1 << bits);
        EXPECT_EQ(*levels.rbegin(), 255);
    }
}

TEST(Relaxed, BayerDitherKeepsTheMeanAndBacksOffOnFlatBrightAreas) {
    const auto whites = [](Color color, SettingValues flags) {
        flags.merge(SettingValues{{"dither", "bayer"}, {"color-bits", "1"}});
        return count(picture_of(scene_of(backdrop(), unlit(color)), modern(flags)).cropped({8, 8, 12, 12}), white);
    };
    EXPECT_EQ(whites({64, 64, 64}, {}), 4);
    EXPECT_EQ(whites({96, 96, 96}, {{"dither-strength", "0.5"}}), 4);
    EXPECT_EQ(whites({96, 96, 96}, {{"dither-strength", "0"}}), 0);
    EXPECT_EQ(whites({191, 191, 191}, {}), 12);
    EXPECT_EQ(whites({191, 191, 191}, {{"dither-adaptive", "on"}}), 16);
    EXPECT_EQ(whites({64, 64, 64}, {{"dither-adaptive", "on"}}), 4);
}

TEST(Relaxed, TransparencyAndGouraudFollowTheSaturnOrTrueAlpha) {
    Material glass = unlit(green);
    glass.alpha = Material::Alpha::blend;
    glass.color.a = 0.25F;
    const Image checked = picture_of(scene_of(backdrop(), glass), head_on({{"look", "saturn"}}));
    EXPECT_EQ(count(checked, green), 320 * 120);
    EXPECT_NE(checked.at(5, 5), checked.at(6, 5));
    EXPECT_EQ(checked.at(5, 5), checked.at(6, 6));
    EXPECT_EQ(picture_of(scene_of(backdrop(), glass), modern()).at(5, 5), (Color{191, 64, 191}));

    Scene scene;
    add(scene, backdrop(), textured(scene, Image({8, 8}, {100, 200, 0})));
    EXPECT_EQ(picture_of(scene, modern({{"brightness", "0.5"}})).at(5, 5), (Color{50, 100, 0}));
    EXPECT_EQ(picture_of(scene, modern({{"brightness", "0.5"}, {"gouraud", "add"}})).at(5, 5), (Color{36, 136, 0}));
}

TEST(Relaxed, AnySizeHasSquarePixelsAndTheSameVerticalView) {
    const Scene scene = scene_of(sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}), unlit(red));
    EXPECT_EQ(drawn_area(picture_of(scene, head_on({{"size", "3840x2160"}}))), (Rect{1560, 720, 2280, 1440}));
    EXPECT_EQ(drawn_area(picture_of(scene, head_on({{"size", "426x240"}}))), (Rect{173, 80, 253, 160}));
}

TEST(Relaxed, OnlyThePs1LookIsExactAndTheSettingsInTheWayAreNamed) {
    EXPECT_TRUE((SettingLayers{.flags = {{"fog", "two-pass"}, {"dither", "off"}, {"affine", "1"}}}.relaxed().empty()));
    EXPECT_EQ((SettingLayers{.flags = {{"order", "depth"}}, .materials = {{"floor", {{"affine", "0.5"}}}}}.relaxed()),
              (std::vector<std::string>{"order depth", "affine 0.5"}));
    for (const char* look : {"ps1-soft", "n64", "saturn", "modern"})
        EXPECT_FALSE((SettingLayers{.flags = {{"look", look}}}.relaxed().empty()));
}

TEST(Relaxed, OneHarmlessSettingLeavesThePs1PictureAlmostAsItWas) {
    Scene scene;
    Material material = textured(scene, Image({64, 64}, {200, 120, 40}));
    material.unlit = false;
    add(scene, cuboid(vec3(0), vec3(1)), material);
    EXPECT_LT(count_different(picture_of(scene, {}), picture_of(scene, {{"dither-adaptive", "on"}}), 9), 800)
        << "only edges may move";
}

TEST(Presentation, TheCrtHasScanLinesAMaskAndBlurButKeepsBrightness) {
    const Image frame = paint_image({8, 4}, [](int x, int /*y*/) { return x < 4 ? Color{120, 120, 120} : black; });
    const Image screen = through_crt(frame, {48, 24}, 1);
    EXPECT_NEAR(mean_color(screen, {0, 0, 12, 24}).g, 120, 2);
    EXPECT_GT(screen.at(0, 1).r, screen.at(0, 4).r + 50);
    EXPECT_GT(screen.at(0, 1).r, screen.at(0, 1).g + 30);
    EXPECT_GT(screen.at(25, 1).g, 20);
    EXPECT_TRUE(through_crt(frame, {48, 24}, 0) == frame.scaled({48, 24}));
}

}  // namespace
}  // namespace judder::test
