#include "formats/dump.hpp"
#include "support/command.hpp"

namespace judder::test {
namespace {

class Dump : public CommandTest {
  protected:
    /// Three frames, red, green and blue, with a fill split between packets and a packet of an unknown type.
    static Bytes three_frames() {
        Bytes dump = start_dump(false);
        append_packet(dump, DumpPacket::gp1, std::array<Word, 2>{0, 0x0800'0001});
        for (const Color color : {red, green, blue}) {
            append_packet(dump, DumpPacket::gp0, std::array{0x0200'0000 | color.word()});
            append_packet(dump, static_cast<DumpPacket::Type>(0x77), std::vector<Word>(100'000, 0x0200'0000));
            append_packet(dump, DumpPacket::gp0, std::array<Word, 2>{0, 0x00F0'0140});
            append_packet(dump, DumpPacket::vsync, std::array<Word, 2>{1, 2});
        }
        return dump;
    }
};

TEST_F(Dump, FramesAreReadInOrderAndUnknownPacketsSkipped) {
    const std::string dump = scratch.write("a.psxgpu", three_frames());
    EXPECT_EQ(count(render(dump), blue), 320 * 240);
    EXPECT_EQ(count(render(dump, {"--frames", "2"}), green), 320 * 240);
    render_to("f%02d.png", dump, {"--scale", "1"});
    EXPECT_EQ(count(read_png(scratch / "f00.png"), red), 320 * 240);
    EXPECT_FALSE(std::filesystem::exists(scratch / "f03.png"));
    EXPECT_EQ(read_vram(render_to("a.vram", render_to("b.psxgpu", dump)))[0], truncated_pixel(blue));
    EXPECT_THAT(succeed({"bench", dump}), testing::MatchesRegex("a [0-9]+\\.[0-9]{4}\n"));
}

TEST_F(Dump, CompressedFilesAndTheShortHeaderGiveTheSameFrames) {
    Bytes bytes = three_frames();
    bytes.erase(bytes.begin() + 12, bytes.begin() + 14);
    const std::string dump = scratch.write("short.psxgpu", bytes);
    ASSERT_EQ(run({"zstd", "-q", dump}).status, 0);
    ASSERT_EQ(run({"xz", "-k", dump}).status, 0);
    for (const char* suffix : {"", ".zst", ".xz"}) {
        EXPECT_EQ(count(render(dump + suffix), blue), 320 * 240) << suffix;
        const Bytes whole = read_file(dump + suffix);
        const std::string cut =
            scratch.write(std::string("cut.psxgpu") + suffix, ByteView(whole).first(whole.size() - 5));
        EXPECT_THAT(fail(1, {"render", cut, "-o", scratch / "cut.png"}), HasSubstr(cut + ": the data ends too soon"));
    }
}

TEST_F(Dump, ALaterMajorVersionIsRefused) {
    EXPECT_THAT(fail(1, {"info", scratch.write("a.psxgpu", std::string_view("PSXGPUDUMPv2r1\0\0", 16))}),
                HasSubstr("not version 1"));
}

TEST_F(Dump, OfAnAnimationReplaysToItsFramesInAlternateBuffers) {
    const std::vector<std::string> flags{"--frames", "3", "--turntable", "--scale", "1"};
    render_to("a%d.png", demo("walker.glb"), flags);
    render_to("b%d.png", render_to("a.psxgpu", demo("walker.glb"), flags), {"--scale", "1"});
    for (const char* number : {"0.png", "1.png", "2.png"})
        EXPECT_TRUE(read_png(scratch / "a" + number) == read_png(scratch / "b" + number));
    const std::vector<Pixel> vram = read_vram(render_to("a.vram", scratch / "a.psxgpu"));
    EXPECT_TRUE(read_png(scratch / "a1.png") ==
                paint_image({320, 240}, [&](int x, int y) { return color_of(vram[(256 + y) * 1024 + x]); }));
}

TEST_F(Dump, AnExeThatIsTooLongSaysHowManyFramesFit) {
    const std::string message = fail(1, {"render", demo("crypt.toml"), "--frames", "500", "-o", scratch / "a.exe"});
    const std::string fitting =
        message.substr(message.find("only ") + 5, message.find(" of the 500") - message.find("only ") - 5);
    const Bytes exe = read_file(render_to("a.exe", demo("crypt.toml"), {"--frames", fitting}));
    EXPECT_TRUE(as_text(exe).starts_with("PS-X EXE"));
    EXPECT_EQ(exe.size() % 2048, 0);
    EXPECT_NEAR(static_cast<double>(exe.size()), 1'950'000, 80'000);
}

}  // namespace
}  // namespace judder::test
