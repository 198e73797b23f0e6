#include "render/timeline.hpp"
#include "support/scenes.hpp"

namespace judder::test {
namespace {

using Interpolation = Channel::Interpolation;

Scene square_with(Channel channel, Surface surface = sheet({-0.5, -0.5, 0}, {1, 0, 0}, {0, 1, 0})) {
    Scene scene = scene_of(std::move(surface), unlit(red));
    scene.nodes.push_back({.name = "other"});
    scene.clips.push_back({"move", channel.times.back(), {std::move(channel)}});
    return scene;
}

Rect area_at(const Scene& scene, double time, SettingValues flags = {}) {
    flags.try_emplace("clip", "move");
    return drawn_area(picture_of(scene, head_on(flags), time));
}

TEST(Animation, StepLinearAndCubicSplineKeys) {
    const auto left_at = [](Interpolation interpolation, std::vector<float> values, double time) {
        return area_at(square_with({0, Channel::Property::translation, interpolation, {0, 2}, std::move(values)}), time)
                   .left -
               140;
    };
    EXPECT_EQ(left_at(Interpolation::step, {0, 0, 0, 2, 0, 0}, 1.9), 0);
    EXPECT_EQ(left_at(Interpolation::step, {0, 0, 0, 2, 0, 0}, 2), 80);
    EXPECT_EQ(left_at(Interpolation::linear, {0, 0, 0, 2, 0, 0}, 0.5), 20);
    EXPECT_EQ(left_at(Interpolation::linear, {0, 0, 0, 2, 0, 0}, 2.5), 20);
    // Halfway is the mean, plus an eighth of the span times the difference of the tangents.
    EXPECT_EQ(left_at(Interpolation::cubic_spline, {0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0}, 1), 60);
}

TEST(Animation, RotationsTakeTheShortWay) {
    const auto half = static_cast<float>(std::sqrt(0.5));
    const Scene scene =
        square_with({0, Channel::Property::rotation, Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0, -half, -half}},
                    sheet({0, 0, 0}, {2, 0, 0}, {0, 0.1, 0}));
    EXPECT_NEAR(area_at(scene, 0.5).right, 160 + 80 * half, 1);
    EXPECT_NEAR(area_at(scene, 0.5).bottom, 120, 1);
}

TEST(Animation, SkinsAndMorphsMoveVertices) {
    Surface surface = sheet({-0.5, -0.5, 0}, {1, 0, 0}, {0, 1, 0});
    surface.morph_targets = {{{vec3(0), vec3(0), {0, 2, 0}, {0, 2, 0}}, {}}};
    EXPECT_EQ(
        area_at(square_with({0, Channel::Property::morph_weights, Interpolation::linear, {0, 1}, {0, 1}}, surface), 0.5)
            .top,
        60);

    const Influence still{{0, 0, 0, 0}, {1, 0, 0, 0}}, half{{0, 1, 0, 0}, {0.5, 0.5, 0, 0}};
    surface.influences = {still, half, still, half};
    Scene scene =
        square_with({1, Channel::Property::translation, Interpolation::linear, {0, 1}, {0, 0, 0, 4, 0, 0}}, surface);
    scene.nodes[0].skin = add_to(scene.skins, {{0, 1}, {dmat4(1), dmat4(1)}});
    EXPECT_EQ(area_at(scene, 0.5), (Rect{140, 100, 220, 140}));
}

TEST(Animation, CamerasMoveAndPosesCanStepWhileTheyDo) {
    Scene scene = square_with({1, Channel::Property::translation, Interpolation::linear, {0, 1}, {0, 0, 3, 2, 0, 3}});
    scene.nodes[1].camera = Camera{90};
    const SettingValues flags{{"frames", "9"}, {"pose-fps", "2"}, {"background", "#ff00ff"}};
    EXPECT_EQ(drawn_area(picture_of(scene, flags, 0.25)).left, 120);
    const Scene moving =
        square_with({0, Channel::Property::translation, Interpolation::linear, {0, 1}, {0, 0, 0, 2, 0, 0}});
    EXPECT_EQ(area_at(moving, 0.9, {{"pose-fps", "2"}}).left, 180);
}

TEST(Animation, ClipsAreChosenByNameAndAWrongNameListsThem) {
    const Scene scene = square_with({0, Channel::Property::translation, Interpolation::step, {0}, {1, 0, 0}});
    EXPECT_EQ(area_at(scene, 0, {{"clip", ""}}).left, 140);
    EXPECT_EQ(area_at(scene, 0, {{"clip", ""}, {"frames", "2"}}).left, 180);
    EXPECT_EQ(area_at(scene, 0, {{"clip", "1"}}).left, 180);
    try {
        area_at(scene, 0, {{"clip", "Move"}});
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "it has no clip \"Move\". The nearest is \"move\".");
    }
}

TEST(Animation, ALoopEndsOneStepBeforeItStarts) {
    const Timeline clip = Timeline::of({}, 1.17, true, 25);
    EXPECT_EQ(clip.count, 29);
    EXPECT_NEAR(clip.shot(clip.count).time, 1.17, 1e-12);
    Settings turning;
    turning.turntable = true;
    const Timeline both = Timeline::of(turning, 1.5, true, 30);
    EXPECT_EQ(both.shot(both.count).turn, 1);
    EXPECT_NEAR(both.shot(both.count).time, 4.5, 1e-12);
}

}  // namespace
}  // namespace judder::test
