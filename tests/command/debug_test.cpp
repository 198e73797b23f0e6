#include <nlohmann/json.hpp>
#include <random>

#include "formats/dump.hpp"
#include "formats/input.hpp"
#include "gpu/saved_state.hpp"
#include "inspect/overlay.hpp"
#include "inspect/playhead.hpp"
#include "inspect/rewinder.hpp"
#include "support/command.hpp"

namespace judder::test {

namespace {

class Debug : public CommandTest {
  protected:
    /// A blended, dithered triangle with a 4-bit texture over a fill, drawn at `x` while the display shows 0.
    std::string small_dump(int x) const {
        const std::array<Word, 2> texels{0x2222'2222, 0x2222'2222};
        const std::array<Word, 2> palette{0, Word{make_pixel(20, 10, 0) | mask_bit}};
        DrawList list;
        for (const Word word : Display::showing({320, 240}, false)->encode()) list.add(Control{word});
        list.add(Upload{Rect::at(640, 0, {4, 1}), texels});
        list.add(Upload{Rect::at(640, 300, {4, 1}), palette});
        list.add(SetAreaStart{x, 0});
        list.add(SetAreaEnd{x + 319, 239});
        list.add(SetOffset{x, 0});
        list.add(SetDrawMode{.dither = true});
        list.add(Fill{Rect::at(x, 0, {320, 240}), {0, 0, 64}});
        list.add(Polygon{{{{Point::of(0, 0), neutral_color}, {Point::of(50, 0)}, {Point::of(0, 50)}}},
                         {Options::textured | Options::blended},
                         TexturePage::at(640, 0, TexelDepth::bits4, Blend::add),
                         Clut::at(640, 300)});
        Bytes dump = start_dump(false);
        append_commands(dump, list);
        append_packet(dump, DumpPacket::vsync);
        return scratch.write("small.psxgpu", dump);
    }
};

TEST_F(Debug, APixelIsExplainedInWhicheverBufferIsDrawnTo) {
    for (const int x : {0, 320}) {
        const auto history =
            nlohmann::json::parse(succeed({"debug", small_dump(x), "--pixel", "4,4", "--json"}))["history"];
        ASSERT_EQ(history.size(), 2);
        EXPECT_EQ(history[0]["text"], fmt::format("fill 320x240 at {},0 #000040", x));
        EXPECT_THAT(history[1]["words"].get<std::string>(), testing::StartsWith("26808080 00000000 4B280000"));
        EXPECT_EQ(history[1]["facts"], nlohmann::json({{"texel", "0,0 of the 4-bit page, in VRAM at 640,0"},
                                                       {"CLUT entry", "2 of the palette at 640,300"},
                                                       {"texel colour", "8154 (20,10,0 and bit 15)"},
                                                       {"colour", "#808080"},
                                                       {"dither", "-4"},
                                                       {"blend", "B + F"},
                                                       {"pixel", "2000 (0,0,8) to A133 (19,9,8 and bit 15)"}}));
    }
}

TEST_F(Debug, PicturesOfOverdrawMaskAndVram) {
    const auto picture = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"debug", small_dump(0)});
        flags.push_back(scratch / "out.png");
        succeed(flags);
        return read_png(scratch / "out.png");
    };
    EXPECT_EQ(count(picture({"--show", "overdraw", "-o"}), overdraw_colors[1]), 50 * 51 / 2);
    EXPECT_EQ(count(picture({"--show", "mask", "-o"}), white), 50 * 51 / 2);
    EXPECT_EQ(count(picture({"--stop-after", "3", "-o"}), Color{}), 320 * 240);
    EXPECT_EQ(picture({"--vram-bits", "4", "--clut", "640,300", "--vram"}).at(640 * 4, 0),
              color_of(make_pixel(20, 10, 0)));
    EXPECT_EQ(picture({"--vram-bits", "24", "--vram"}).width(), 682);
    EXPECT_THAT(fail(2, {"debug", small_dump(0), "--pixel", "320,0"}), HasSubstr("outside the 320x240 picture"));
    EXPECT_THAT(fail(2, {"debug", small_dump(0), "--stop-after", "99"}), HasSubstr("no command 99"));
    EXPECT_THAT(fail(1, {"debug", small_dump(0), "--frame", "1"}), HasSubstr("no frame 1"));
}

TEST_F(Debug, HistoriesJoinUpAndEndInTheRenderedPixel) {
    for (const char* look : {"ps1", "n64", "modern"}) {
        const Input input = Input::open(demo("street.toml"), {.flags = {{"look", look}, {"size", "320x240"}}});
        Playhead playhead(*input.source, false, 1);
        playhead.go_to({});
        const Image picture = playhead.screen().picture();
        Inspector& inspector = playhead.inspector();
        EXPECT_EQ(inspector.picture(inspector.count()), picture);
        std::mt19937 random(7);
        for (int trial = 0; trial < 60; ++trial) {
            const int x = static_cast<int>(random() % 320), y = static_cast<int>(random() % 240);
            Color color = inspector.picture(0).at(x, y);
            for (const Touch& touch : inspector.history(x, y)) {
                EXPECT_EQ(std::exchange(color, touch.after), touch.before);
                for (const auto& [name, value] : touch.facts) EXPECT_NE(name, "differs");
            }
            EXPECT_EQ(color, picture.at(x, y)) << look << " at " << x << "," << y;
        }
    }
    EXPECT_THAT(succeed({"debug", demo("walker.glb"), "--pixel", "160,100"}),
                testing::ContainsRegex("from: node .* mesh .* material"));
}

TEST_F(Debug, RewindingGivesWhatDrawingFromTheStartDoes) {
    const auto make_list = [](int length) {
        DrawList list;
        for (int i = 0; i < length; ++i)
            list.add(Fill{Rect::at(i % 7 * 16, i % 500, {32, 3}), Color::from_word(i * 7919)});
        return list;
    };
    Gpu fresh;
    const DrawList whole = make_list(5000);
    Rewinder rewinder(whole, save_state(fresh));
    for (const int done : {4097, 0, 5000, 1024, 1023, 3000, 2999, 4999}) {
        Gpu direct;
        direct.draw(make_list(done));
        EXPECT_TRUE(same_vram(vram_of(rewinder.at(done)), vram_of(direct))) << done;
    }
}

TEST_F(Debug, ARecordingCanBePlayedBackwards) {
    const std::string dump = render_to("walk.psxgpu", demo("walker.glb"), {"--frames", "4"});
    const Input input = Input::open(dump, {});
    Playhead playhead(*input.source, true, 1);
    for (const int frame : {3, 1, 2, 0}) {
        ASSERT_TRUE(playhead.go_to({.index = frame}));
        EXPECT_EQ(playhead.screen().picture(), render(dump, {"--frames", std::to_string(frame + 1)})) << frame;
    }
    EXPECT_FALSE(playhead.go_to({.index = 9}));
}

}  // namespace

}  // namespace judder::test
