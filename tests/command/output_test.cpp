#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace judder::test {
namespace {

class Output : public CommandTest {
  protected:
    /// A film's frames as ffmpeg decodes them.
    std::vector<Image> frames_of(const std::string& film) const {
        const Scratch frames;
        EXPECT_EQ(
            run({"ffmpeg", "-v", "error", "-i", "file:" + film, "-fps_mode", "passthrough", frames / "%d.png"}).status,
            0);
        std::vector<Image> images;
        for (std::string path; std::filesystem::exists(path = frames / fmt::format("{}.png", images.size() + 1));)
            images.push_back(read_png(path));
        return images;
    }

    const std::string walker = demo("walker.glb");
};

TEST_F(Output, APngIsEnlargedWithHardPixelsOfTheRightShape) {
    EXPECT_TRUE(read_png(render_to("a.png", walker)) == render(walker).scaled({1280, 960}));
    EXPECT_EQ(read_png(render_to("a.PNG", walker, {"--size", "640x240", "--scale", "2"})).size(), (Size{640, 480}));
    EXPECT_EQ(render(walker, {"--size", "512x240"}).size(), (Size{512, 240}));
}

TEST_F(Output, AnyFrameCanBeRenderedAlone) {
    const std::vector<std::string> flags{"--frames", "6", "--turntable", "--scale", "1"};
    render_to("all%03d.png", demo("crypt.toml"), flags);
    std::vector<std::string> one = flags;
    one.insert(one.end(), {"--first-frame", "3", "--last-frame", "3"});
    render_to("one%03d.png", demo("crypt.toml"), one);
    EXPECT_TRUE(read_png(scratch / "one003.png") == read_png(scratch / "all003.png"));
    EXPECT_FALSE(read_png(scratch / "all002.png") == read_png(scratch / "all003.png"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "one002.png") || std::filesystem::exists(scratch / "one004.png"));
}

TEST_F(Output, AGifWithNoFlagsIsOneLoopAndExactWhenItCanBe) {
    const std::vector<std::string> flags{"--scale", "1", "--shading", "unlit", "--fps", "25"};
    const std::vector<Image> frames = frames_of(render_to("a.gif", walker, flags));
    ASSERT_EQ(frames.size(), 25);
    render_to("a%d.png", walker, flags);
    for (int i = 0; i < 25; ++i)
        EXPECT_EQ(count_different(frames[i], read_png(scratch / fmt::format("a{}.png", i))), 0) << i;
    EXPECT_THAT(std::string(as_text(read_file(scratch / "a.gif"))), HasSubstr("NETSCAPE2.0"));
    EXPECT_EQ(frames_of(render_to("b.gif", demo("crypt.glb"), {"--size", "32x24", "--scale", "1"})).size(), 100)
        << "with no clip it turns";
}

TEST_F(Output, AGifOfManyColorsHasOneStablePalette) {
    const std::vector<std::string> flags{"--scale", "1", "--frames", "2", "--fps", "2"};
    const std::vector<Image> frames = frames_of(render_to("a.gif", demo("crypt.toml"), flags));
    render_to("a%d.png", demo("crypt.toml"), flags);
    std::map<Word, Color> shown_as;
    for (int i = 0; i < 2; ++i) {
        const Image exact = read_png(scratch / fmt::format("a{}.png", i));
        EXPECT_LT(count_different(frames.at(i), exact, 17), 1500);
        for (int at = 0; at < 320 * 240; ++at)
            ASSERT_EQ(shown_as.try_emplace(exact.values()[at].word(), frames[i].values()[at]).first->second,
                      frames[i].values()[at]);
    }
    EXPECT_GT(shown_as.size(), 256);
}

TEST_F(Output, VideosHaveHardPixelsWhateverTheirNames) {
    const Image expected = render(walker, {"--time", "0"}).scaled({1280, 960});
    for (const char* name : {"-a: $(b) 'c'.mp4", "é.webm"}) {
        const std::vector<Image> frames = frames_of(render_to(name, walker, {"--frames", "2"}));
        ASSERT_EQ(frames.size(), 2);
        EXPECT_LT(count_different(frames[0], expected, 24), 1280 * 960 / 200) << name;
    }
}

TEST_F(Output, VideoWithoutFfmpegSaysSo) {
    const Outcome outcome =
        run({"env", "PATH=/nowhere", JUDDER_BINARY_DIR "/judder", "render", walker, "-o", scratch / "a.mp4"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("needs the ffmpeg program"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch / ""));
}

TEST_F(Output, ASpriteSheetHasDirectionsByFramesAndAnIndex) {
    const Image sheet = read_png(
        render_to("sheet.png", walker, {"--directions", "4", "--frames", "3", "--size", "48x64", "--transparent"}));
    ASSERT_EQ(sheet.size(), (Size{3 * 48, 4 * 64}));
    const auto index = nlohmann::json::parse(as_text(read_file(scratch / "sheet.json")));
    ASSERT_EQ(index["cells"].size(), 12);
    EXPECT_EQ(index["cells"][5],
              nlohmann::json::parse(
                  R"({"direction":1, "degrees":90, "frame":2, "time":0.2, "x":96, "y":64, "width":48, "height":64})"));
    EXPECT_EQ(sheet.at(0, 0).a, 0);
    EXPECT_EQ(sheet.at(24, 24).a, 255);
    EXPECT_GT(count_different(sheet.cropped({0, 0, 48, 64}), sheet.cropped({0, 64, 48, 128})), 200);
}

TEST_F(Output, ATransparentBackgroundKeepsBlackAndHalfTheBlends) {
    const Image solid = render(walker, {"--transparent", "--tint", "#000000"});
    EXPECT_EQ(count(solid, black), 320 * 240 - count(render(walker, {"--background", "#ff00ff"}), magenta));
    EXPECT_NEAR(render(walker, {"--transparent", "--blend", "average"}).at(160, 85).a, 128, 6);
    EXPECT_EQ(frames_of(render_to("a.gif", walker, {"--transparent", "--frames", "2"})).at(1).at(0, 0).a, 0);
}

TEST_F(Output, ComparingShowsEachLookInItsHalf) {
    const Image both = render(demo("crypt.toml"), {"--compare", "modern"});
    EXPECT_TRUE(both.cropped({0, 0, 160, 240}) == render(demo("crypt.toml")).cropped({0, 0, 160, 240}));
    EXPECT_TRUE(both.cropped({160, 0, 320, 240}) ==
                render(demo("crypt.toml"), {"--look", "modern"}).cropped({160, 0, 320, 240}));
}

TEST_F(Output, InfoCountsAFrameAndEstimatesItsTime) {
    const std::string quad = scratch.write("quad.obj", "v -4 -3 0\nv 4 -3 0\nv 4 3 0\nv -4 3 0\nf 1 2 3 4\n");
    const auto report = nlohmann::json::parse(succeed({"info", quad, "--json", "--camera", "0,0,3", "--fov", "90",
                                                       "--shading", "unlit", "--vram-map", scratch / "map.png"}));
    EXPECT_EQ(report["frame"]["triangles"], 2);
    EXPECT_EQ(report["frame"]["pixels"], 320 * 240);
    EXPECT_EQ(report["frame"]["overdraw"], 1);
    // The console took 77 ms for 400 such fills, and 490 ms for 400 such quads.
    EXPECT_NEAR(report["console_estimate"]["gpu_ms"].get<double>(), (77 + 490) / 400.0, 0.01);
    EXPECT_EQ(report["console_estimate"]["fps"], 60);
    EXPECT_EQ(read_png(scratch / "map.png").size(), (Size{2048, 1024}));
    EXPECT_THAT(succeed({"info", demo("crypt.toml")}), HasSubstr("flames.png"));
}

}  // namespace
}  // namespace judder::test
