#include <random>

#include "gpu/gp0_encoder.hpp"
#include "support/random_stream.hpp"
#include "support/reference_gpu.hpp"
#include "support/support.hpp"

namespace judder::test {
namespace {

void expect_definition(const std::vector<Word>& words, const std::string& what) {
    ReferenceGpu reference;
    reference.write_gp0(words);
    for (const SimdTarget target : supported_simd_targets()) {
        for (const unsigned threads : {1, 3}) {
            Gpu gpu(target);
            gpu.rasterizer().set_threads(threads);
            gpu.write_gp0(words);
            ASSERT_TRUE(same_vram(vram_of(gpu), reference.vram()))
                << what << ", " << name_of(target) << ", threads " << threads;
        }
    }
}

TEST(Raster, EveryTargetMatchesTheDefinitionOnRandomStreams) {
    for (unsigned seed = 1000; seed < 1080; ++seed)
        expect_definition(random_stream(seed), "seed " + std::to_string(seed));
}

// The fixed-point slopes are least accurate on the longest edges.
TEST(Raster, LongestLinesAndEdgesAreExact) {
    std::mt19937 random(1);
    const auto near = [&](int value) { return std::abs(value - static_cast<int>(random() % 40)); };
    DrawList list;
    list.add(SetAreaEnd{1023, 511});
    for (int i = 0; i < 1500; ++i) {
        list.add(SetDrawMode{TexturePage{}.with(i % 2 == 0 ? Blend::add : Blend::subtract), true});
        const Vertex start{Point::of(near(0), near(511 * (i / 2 % 2))), Color::from_word(random() & 0x1F1F1F), {}};
        const Vertex end{
            Point::of(i % 3 == 0 ? static_cast<int>(random() % 1024) : near(1023), near(511 * (1 - i / 2 % 2))),
            Color::from_word(random() & 0x1F1F1F),
            {}};
        const Options options = Options{}.with(Options::blended).with(Options::shaded);
        list.add(Line{{start, end}, options});
        list.add(
            Polygon{{start, end, Vertex{Point::of(end.position.x / 2, 250 + i % 11), end.color, {}}}, options, {}, {}});
    }
    std::vector<Word> words;
    encode(list, words);
    expect_definition(words, "long shapes");
}

TEST(Raster, StaleTexelsShowAfterThousandsOfPrimitivesOnOnePage) {
    std::vector<Word> words = random_stream(0, {.commands = 0});
    std::mt19937 random(2);
    DrawList list;
    list.add(SetOffset{});
    list.add(SetDrawMode{TexturePage::at(512, 0, TexelDepth::bits15)});
    const Options textured = Options{}.with(Options::textured).with(Options::raw);
    for (int i = 0; i < 20'000; ++i) {
        const Point place = Point::of(static_cast<int>(random() % 200), static_cast<int>(random() % 100));
        list.add(
            Rectangle{{place, {}, TexCoord::decode(random() & (i < 100 ? 0x3F3F : 0x0F3F))}, {3, 2}, textured, {}});
    }
    list.add(Fill{Rect::at(512, 0, {64, 64}), {255, 0, 0}});
    list.add(Rectangle{{Point::of(20, 120), {}, {}}, {32, 32}, textured, {}});
    encode(list, words);
    expect_definition(words, "one page");

    Gpu gpu;
    gpu.write_gp0(words);
    Grid<Pixel> vram;
    gpu.rasterizer().vram().copy_to(vram);
    const Grid<Pixel> sprite = vram.cropped(Rect::at(20, 120, {32, 32}));
    EXPECT_LT(std::ranges::count(sprite.values(), make_pixel(31, 0, 0)), 1000)
        << "the cache should hide some of the fill";
}

TEST(Raster, IdleThreadsSleep) {
    Gpu gpu;
    gpu.rasterizer().set_threads(4);
    gpu.write_gp0(random_stream(0));
    gpu.rasterizer().finish();
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 20) << "processor time while there was nothing to draw";
}

TEST(Raster, CommandsMaySplitAnywhereBetweenCalls) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        const std::vector<Word> words = random_stream(seed);
        Gpu whole;
        whole.write_gp0(words);
        Gpu split;
        std::mt19937 random(seed);
        for (std::span<const Word> rest = words; !rest.empty();) {
            const std::size_t count = std::min<std::size_t>(rest.size(), random() % 7);
            split.write_gp0(rest.first(count));
            rest = rest.subspan(count);
        }
        EXPECT_TRUE(same_vram(vram_of(split), vram_of(whole))) << "seed " << seed;
    }
}

TEST(Raster, DrawingAListEqualsReplayingItsWords) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        const std::vector<Word> original = random_stream(seed);
        DrawList list;
        const auto collect = [&](const auto& command) { list.add(command); };
        Gp0Decoder().decode(original, collect);
        std::vector<Word> encoded;
        encode(list, encoded);

        ReferenceGpu reference;
        reference.write_gp0(original);
        Gpu drawn;
        drawn.draw(list);
        Gpu replayed;
        replayed.write_gp0(encoded);
        EXPECT_TRUE(same_vram(vram_of(drawn), reference.vram())) << "seed " << seed;
        EXPECT_TRUE(same_vram(vram_of(replayed), reference.vram())) << "seed " << seed;
    }
}

}  // namespace
}  // namespace judder::test
