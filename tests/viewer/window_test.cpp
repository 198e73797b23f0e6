#include <nlohmann/json.hpp>

#include "doom/test_wad.hpp"
#include "formats/input.hpp"
#include "viewer/desktop.hpp"

namespace judder::test {

namespace {

std::string text_in(const std::string& path) {
    return std::string(as_text(read_file(path)));
}

class Viewer : public CommandTest {
  protected:
    Image stopped_after(const std::string& input, int command) const {
        succeed({"debug", input, "--stop-after", std::to_string(command), "-o", scratch / "stop.png"});
        return read_png(scratch / "stop.png");
    }

    Desktop desktop{scratch};
};

TEST_F(Viewer, WhatIsTunedAndSavedRendersToThePixelsThatWereShown) {
    const std::string model = demo("walker.glb"), saved = scratch / "tuned.toml";
    desktop.start_viewer({model});
    const Image first = render(model);
    ASSERT_TRUE(desktop.shows(first));

    desktop.drag(Point::of(400, 300), Point::of(520, 330));
    const Image orbited = desktop.settled_picture();
    EXPECT_NE(orbited, first);
    desktop.click(1080, 60);  // The saturn look.
    ASSERT_TRUE(eventually([&] { return desktop.title() == "walker.glb * - Judder\n"; }));
    ASSERT_TRUE(eventually([&] { return desktop.settled_picture() != orbited; }));
    const Image tuned = desktop.settled_picture();

    desktop.press("ctrl+s");
    desktop.answer(saved);
    ASSERT_TRUE(eventually([&] { return desktop.title() == "tuned.toml - Judder\n"; }));
    EXPECT_THAT(text_in(saved), HasSubstr("look = \"saturn\"\n"));
    EXPECT_EQ(render(saved), tuned);

    desktop.press("ctrl+o");
    desktop.answer(model);
    EXPECT_TRUE(desktop.shows(first));
    desktop.start_viewer({saved});
    EXPECT_TRUE(desktop.shows(tuned));
}

TEST_F(Viewer, APickedPixelLeadsToItsCommandAndStepsGoBothWays) {
    const std::string scene = demo("street.toml");
    desktop.start_viewer({scene});
    ASSERT_TRUE(desktop.shows(render(scene)));
    const int command =
        nlohmann::json::parse(succeed({"debug", scene, "--pixel", "40,100", "--json"}))["history"].back()["number"];
    constexpr int outline_pixels = 2500;

    desktop.click(Desktop::picture_area.left + 80, Desktop::picture_area.top + 200);
    desktop.click(1000, 94);  // The last command that touched it.
    EXPECT_TRUE(desktop.shows(stopped_after(scene, command), outline_pixels));
    const Image at_command = desktop.settled_picture();
    EXPECT_NE(at_command, render(scene));
    desktop.press("Left");
    EXPECT_TRUE(eventually([&] { return desktop.settled_picture() != at_command; }));
    desktop.press("Right");
    EXPECT_TRUE(eventually([&] { return desktop.settled_picture() == at_command; }));
    desktop.press("End");
    desktop.click(870, 36);  // The Settings tab, where the pixel is not ringed.
    EXPECT_TRUE(desktop.shows(render(scene)));
}

TEST_F(Viewer, ItFollowsTheFileAndKeepsTheLastGoodPicture) {
    const std::string model = "[[model]]\nfile = '" + demo("walker.glb") + "'\n",
                      scene = scratch.write("scene.toml", model);
    desktop.start_viewer({scene});
    const Image first = render(scene);
    ASSERT_TRUE(desktop.shows(first));
    const auto status_line = [&] { return desktop.screenshot().cropped({0, 680, 1280, 720}); };
    desktop.settled_picture();
    const Image all_well = status_line();

    scratch.write("scene.toml", "fog = nonsense\n" + model);
    EXPECT_TRUE(eventually([&] { return status_line() != all_well; }));
    EXPECT_EQ(desktop.settled_picture(), first);
    scratch.write("scene.toml", "background = '#204080'\n" + model);
    EXPECT_TRUE(desktop.shows(render(scene)));
    EXPECT_TRUE(eventually([&] { return status_line() == all_well; }));

    desktop.press("ctrl+e");
    desktop.answer(scratch / "export.png");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "export.png"); }));
    EXPECT_EQ(read_png(scratch / "export.png"), read_png(render_to("usual.png", scene)));
}

TEST_F(Viewer, ALevelIsWalkedAndItsPlaceIsSaved) {
    const std::string wad = scratch.write("rooms.wad", TestWad().bytes()), saved = scratch / "walked.toml";
    desktop.start_viewer({wad});
    ASSERT_TRUE(eventually([&] { return desktop.title() == "rooms.wad - Judder\n"; }));
    const auto camera_x = [&] {
        desktop.settled_picture();
        desktop.press("ctrl+s");
        if (!std::filesystem::exists(saved)) desktop.answer(saved);
        desktop.settled_picture();
        return Input::open(saved, {}).settings.camera.value_or(dvec3(0)).x;
    };
    const auto walk_on = [&] { desktop.send({"keydown", "w", "sleep", "1", "keyup", "w"}); };
    EXPECT_TRUE(eventually([&] { return walk_on(), camera_x() > 230; }));
    walk_on();
    EXPECT_LT(camera_x(), 256);
    desktop.press("e");
    EXPECT_TRUE(eventually([&] { return walk_on(), camera_x() > 300; }));
}

TEST(NoDisplay, TheViewerSaysSoAndSuggestsRender) {
    const Outcome outcome = run({"env", "-u", "DISPLAY", "-u", "SDL_VIDEODRIVER", "WAYLAND_DISPLAY=absent",
                                 "XDG_RUNTIME_DIR=" JUDDER_BINARY_DIR, JUDDER_BINARY_DIR "/judder", "view"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("no display"), HasSubstr("judder render")));
}

}  // namespace

}  // namespace judder::test
