// The GPU's ports, through the C API.
#include "judder/judder.h"
#include "support/random_stream.hpp"
#include "support/support.hpp"

namespace judder::test {
namespace {

class Ports : public testing::Test {
  protected:
    ~Ports() override { judder_gpu_destroy(gpu); }

    void gp0(const std::vector<Word>& words) const { judder_gpu_gp0(gpu, words.data(), words.size()); }
    void gp1(std::initializer_list<Word> words) const {
        for (const Word word : words) judder_gpu_gp1(gpu, word);
    }
    Pixel at(int x, int y) const { return judder_gpu_vram(gpu)[y * JUDDER_VRAM_WIDTH + x]; }
    std::vector<Pixel> vram() const { return {judder_gpu_vram(gpu), judder_gpu_vram(gpu) + vram_size.area()}; }

    judder_gpu* gpu = judder_gpu_create();
};

TEST_F(Ports, StatusFollowsBothPorts) {
    EXPECT_EQ(judder_gpu_status(gpu), 0x1480'2000);
    gp0({0xE100'07FF, 0xE600'0003, 0x1F00'0000});
    gp1({0x0800'003F, 0x0300'0000, 0x0400'0002});
    EXPECT_EQ(judder_gpu_status(gpu), 0x577E'1FFF);
    gp1({0x0200'0000, 0x0800'0040});
    gp0({0x2000'0000});
    EXPECT_EQ(judder_gpu_status(gpu), 0x4001'3FFF) << "inside a polygon it is ready for neither a command nor a block";
    gp1({0});
    EXPECT_EQ(judder_gpu_status(gpu), 0x1480'2000);
}

TEST_F(Ports, ReadGivesPixelsAndThenTheLatchedRegister) {
    gp0({0xA000'0000, 0x01FF'03FF, 0x0001'0003, 0x2222'1111, 0x4444'3333, 0xC000'0000, 0x01FF'03FF, 0x0001'0003});
    EXPECT_NE(judder_gpu_status(gpu) & 1 << 27, 0);
    EXPECT_EQ(judder_gpu_read(gpu), 0x2222'1111);
    EXPECT_EQ(judder_gpu_read(gpu), 0x0000'3333);
    EXPECT_EQ(judder_gpu_status(gpu) & 1 << 27, 0);
    gp0({0xE201'2345, 0xE300'0405, 0xE40F'FFFF, 0xE53F'F801});
    for (const auto& [index, value] :
         {std::pair{2U, 0x1'2345U}, {3, 0x405}, {4, 0xF'FFFF}, {5, 0x3F'F801}, {6, 0x3F'F801}, {7, 2}}) {
        gp1({0x1000'0000 | index});
        EXPECT_EQ(judder_gpu_read(gpu), value) << index;
    }
}

TEST_F(Ports, ResettingTheCommandBufferAbandonsAHalfSentCommand) {
    gp0({0xA000'0000, 0, 0x0001'0004, 0x0002'0001});
    gp1({0x0100'0000});
    gp0({0x0200'00FF, 0x0001'0000, 0x0001'0010});
    EXPECT_EQ((std::array{at(1, 0), at(2, 0), at(0, 1)}), (std::array<Pixel, 3>{2, 0, 31}));
}

TEST_F(Ports, ThePictureFollowsModeRangeStartAndDepth) {
    gp0({0xA000'0000, 0x0010'0020, 0x0001'0004, 0x3322'001F, 0x0000'5544});
    EXPECT_EQ(judder_gpu_picture(gpu).rgba[0], 0);
    gp1({0x0300'0000, 0x0500'4020, 0x06C6'0260, 0x0704'0010});
    for (const auto& [mode, width, height] :
         {std::array{0x00, 256, 240}, {0x01, 320, 240}, {0x40, 364, 240}, {0x26, 512, 480}, {0x07, 640, 240}}) {
        gp1({0x0800'0000U | mode});
        const judder_picture picture = judder_gpu_picture(gpu);
        EXPECT_EQ((Size{picture.width, picture.height}), (Size{width, height}));
        EXPECT_NEAR(picture.pixel_aspect * width / height, 4.0 / 3, 0.01);
        EXPECT_EQ(picture.rgba[0], 255);
    }
    gp1({0x0800'0011, 0x0703'C018});
    const judder_picture picture = judder_gpu_picture(gpu);
    EXPECT_EQ(picture.height, 216);
    EXPECT_EQ(std::vector(picture.rgba, picture.rgba + 8),
              (std::vector<std::uint8_t>{0x1F, 0, 0x22, 255, 0x33, 0x44, 0x55, 255}));
}

TEST_F(Ports, ALinkedListIsFollowedAndALoopEnds) {
    gp0({0xE407'FFFF, 0xE100'0020});
    // Two nodes that each add 1 to a pixel's red, and an empty one between them.
    std::vector<Word> ram(64);
    for (const auto& [at, next] : {std::pair{4, 0x80U}, {40, 0xFF'FFFFU}})
        std::ranges::copy(std::array{0x0200'0000 | next, 0x6A00'0008U, 0U}, &ram[at]);
    ram[32] = 0x20'0000 + 4 * 40;
    EXPECT_EQ(judder_gpu_dma_list(gpu, ram.data(), 256, 0x8000'0010), 1);
    EXPECT_EQ(at(0, 0), 2);
    ram[40] = 0x0200'0080;
    EXPECT_EQ(judder_gpu_dma_list(gpu, ram.data(), 256, 0x10), 0);
    EXPECT_EQ(at(0, 0), 4);
}

TEST_F(Ports, AStateSavedAnywhereInAStreamCarriesOn) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        const std::vector<Word> words = random_stream(seed, {.commands = 150});
        const auto cut = words.end() - 37 * (seed + 1);
        gp1({0});
        gp0({words.begin(), cut});
        std::vector<std::byte> state(judder_gpu_save(gpu, nullptr, 0));
        ASSERT_EQ(judder_gpu_save(gpu, state.data(), state.size()), state.size());
        gp0({cut, words.end()});
        const std::vector<Pixel> expected = vram();
        const Word status = judder_gpu_status(gpu);

        judder_gpu_destroy(std::exchange(gpu, judder_gpu_create()));
        EXPECT_EQ(judder_gpu_restore(gpu, state.data(), state.size() - 1), 0);
        ASSERT_EQ(judder_gpu_restore(gpu, state.data(), state.size()), 1);
        gp0({cut, words.end()});
        EXPECT_TRUE(same_vram(vram(), expected)) << seed;
        EXPECT_EQ(judder_gpu_status(gpu), status);
    }
}

TEST_F(Ports, NullsAreHarmless) {
    judder_gpu_gp0(gpu, nullptr, 5);
    judder_gpu_gp1(nullptr, 0);
    EXPECT_EQ(judder_gpu_vram(nullptr), nullptr);
    EXPECT_EQ(judder_gpu_restore(gpu, nullptr, 99), 0);
    EXPECT_EQ(judder_gte_read(nullptr, 99), 0);
}

}  // namespace
}  // namespace judder::test
