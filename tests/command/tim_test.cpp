#include "formats/tim.hpp"
#include "support/command.hpp"

namespace judder::test {
namespace {

class TimFiles : public CommandTest {
  protected:
    Tim to_tim(ByteView png, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"convert", scratch.write("in.png", png), scratch / "out.tim"});
        succeed(flags);
        return Tim::decode(read_file(scratch / "out.tim"));
    }
    Image back(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"convert", scratch / "out.tim", scratch / "back.png"});
        succeed(flags);
        return read_png(scratch / "back.png");
    }
};

TEST_F(TimFiles, EveryDepthKeepsOddWidthsBlackHolesAndBlends) {
    const std::array colors{black, Color{0, 0, 0, 0}, Color{255, 0, 0, 128}, green, white};
    const Image image = paint_image({5, 3}, [&](int x, int y) { return colors[(x + y) % 5]; });
    for (const char* bits : {"4", "8", "16"}) {
        const Tim tim =
            to_tim(encode_png(image), {"--texture-bits", bits, "--position", "640,256", "--clut-position", "16,500"});
        EXPECT_EQ(std::to_string(tim.bits), bits);
        EXPECT_EQ(std::pair(tim.pixels.x, tim.pixels.y), std::pair(640, 256));
        if (tim.bits < 16) {
            EXPECT_EQ(std::pair(tim.cluts.x, tim.cluts.y), std::pair(16, 500));
        }
        if (tim.bits == 16) {
            EXPECT_THAT(tim.pixels.halfwords.row(0), testing::ElementsAre(0x8000, 0, 0x801F, 0x03E0, 0x7FFF));
        }
        const Image result = back();
        EXPECT_TRUE(result.cropped({0, 0, 5, 3}) == image) << bits;
        EXPECT_EQ(result.at(result.width() - 1, 0).a, tim.bits == 16 ? 255 : 0) << "padding is transparent";
    }
    const Image photo = paint_image({5, 3}, [](int x, int y) { return Color::of(x * 50 + 1, y * 77, 3); });
    to_tim(encode_png(photo), {"--texture-bits", "24"});
    EXPECT_TRUE(back() == photo);
}

TEST_F(TimFiles, AnIndexedImageKeepsItsPaletteAndCanHaveSeveral) {
    IndexedImage art{Grid<std::uint8_t>({4, 1}), {blue, red, white, red, green}};
    std::ranges::copy(std::array{4, 3, 0, 1}, art.indices.values().begin());
    IndexedImage night = art;
    night.palette[4] = blue;
    const Tim tim = to_tim(encode_png(art), {"--add-palette", scratch.write("night.png", encode_png(night))});
    EXPECT_EQ(tim.pixels.halfwords.at(0, 0), 0x1034);
    EXPECT_THAT(tim.cluts.halfwords.row(0).first(5), testing::ElementsAre(0x7C00, 0x1F, 0x7FFF, 0x1F, 0x3E0));
    EXPECT_EQ(back().at(0, 0), green);
    EXPECT_EQ(back({"--palette", "1"}).at(0, 0), blue);
    EXPECT_TRUE(decode_indexed_png(read_file(scratch / "back.png")).value().indices == art.indices);
    EXPECT_THAT(fail(1, {"convert", scratch / "out.tim", scratch / "back.png", "--palette", "2"}),
                HasSubstr("2 palettes"));
}

TEST_F(TimFiles, ErrorDiffusionKeepsTheMeanColor) {
    const Bytes png = encode_png(Image({64, 64}, {103, 103, 103}));
    to_tim(png, {"--texture-bits", "16"});
    EXPECT_EQ(mean_color(back(), {0, 0, 64, 64}).r, 107);
    to_tim(png, {"--texture-bits", "16", "--diffuse"});
    EXPECT_NEAR(mean_color(back(), {0, 0, 64, 64}).r, 103, 0.5);
}

TEST_F(TimFiles, AScenesTexturesAreWrittenAtTheirPlacesInVram) {
    std::istringstream files(succeed({"convert", demo("crypt.toml"), scratch / "crypt.tim"}));
    const std::vector<Pixel> vram = read_vram(render_to("a.vram", demo("crypt.toml")));
    int count = 0;
    for (std::string file; std::getline(files, file); ++count) {
        const Tim tim = Tim::decode(read_file(file));
        for (const Tim::Block& block : {tim.pixels, tim.cluts}) {
            for (int y = 0; y < block.halfwords.height(); ++y) {
                ASSERT_TRUE(std::equal(block.halfwords.row(y).begin(), block.halfwords.row(y).end(),
                                       &vram[(block.y + y) * 1024 + block.x]))
                    << file;
            }
        }
    }
    EXPECT_GE(count, 9);
}

TEST_F(TimFiles, RealOnesOpenEvenWithAWrongLength) {
    REQUIRE_SHARED_DATA();
    for (const auto& [name, width, height] : {std::tuple{"ball16c", 16, 16},
                                              {"texture64", 64, 64},
                                              {"dbugfont", 128, 32},
                                              {"bungirl", 128, 128},
                                              {"bunpattern", 640, 480},
                                              {"cube", 128, 128}}) {
        const Tim tim = Tim::decode(read_file(shared(fmt::format("assets/psx/{}.tim", name))));
        EXPECT_EQ(tim.size(), (Size{width, height}));
        EXPECT_TRUE(to_tim(tim.to_png(0), {"--texture-bits", std::to_string(tim.bits)}).pixels.halfwords ==
                    tim.pixels.halfwords)
            << name;
    }
}

}  // namespace
}  // namespace judder::test
