// Other people's models, from ../shared/assets.
#include <random>

#include "bake/texels.hpp"
#include "formats/input.hpp"
#include "mesa_renderer.hpp"
#include "raster/fragments.hpp"
#include "support/command.hpp"

namespace judder::test {
namespace {

Scene load(const std::string& name) {
    ImportLog log;
    Scene scene = import_model(shared("assets/" + name), log);
    EXPECT_EQ(log.warnings, Warnings());
    return scene;
}

struct Level {
    const char* file;
    dvec3 camera, target;
    double metre;
};
const std::array<Level, 7> levels{{{"levels/dungeon.glb", {30, 4, -6}, {50, 2, -6}, 1},
                                   {"levels/dungeon.glb", {-8, 1, -4}, {-14, 0, -14}, 1},
                                   {"levels/truck_town/town_model.gltf", {0, 12, 20}, {30, 6, -10}, 3},
                                   {"levels/hotel_room.glb", {12000, 1300, -10000}, {9000, 600, -5000}, 600},
                                   {"levels/dream_apartment.glb", {11, 1.5, -4.5}, {6, 1, -8}, 0.6},
                                   {"levels/cube_room/cube-room.gltf", {3, 1.6, 3}, {-3, 2.5, -3}, 1},
                                   {"levels/lighting.glb", {7.36, 4.96, 6.93}, {0.86, 0.46, 0.83}, 1}}};

TEST(RealModels, EachLoadsAndFillsAGoodPartOfTheFrame) {
    REQUIRE_SHARED_DATA();
    int models = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shared("assets"))) {
        const std::string extension = extension_of(entry.path());
        if (extension != ".glb" && extension != ".gltf" && extension != ".obj" && extension != ".fbx") continue;
        ++models;
        const Image picture =
            picture_of(load(std::filesystem::relative(entry.path(), shared("assets"))), {{"background", "#ff00ff"}});
        const Rect area = drawn_area(picture);
        EXPECT_TRUE(area.width() > 240 || area.height() > 170) << entry.path();
        EXPECT_LT(count(picture, magenta), 320 * 240 * 0.95) << entry.path();
    }
    EXPECT_EQ(models, 32);
}

TEST(RealModels, OtherEncodingsOfAModelGiveItsPicture) {
    REQUIRE_SHARED_DATA();
    for (const auto& [plain, other] :
         {std::pair{"characters/CesiumMan.glb", "features/CesiumMan-Draco/CesiumMan.gltf"},
          {"features/AnimatedMorphCube.glb", "features/AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf"},
          {"props/torch/torch_lit.glb", "props/torch/torch_lit.obj"},
          {"props/torch/torch_lit.glb", "props/torch/torch_lit.fbx"}}) {
        EXPECT_LT(count_different(picture_of(load(plain), {{"frames", "1"}}, 1),
                                  picture_of(load(other), {{"frames", "1"}}, 1), 24),
                  1000)
            << other;
    }
}

TEST(Palette, BeatsPngquantOnTheAnchorTextures) {
    REQUIRE_SHARED_DATA();
    // pngquant's best mean for each case, remapped to 15 bits, from ../shared/assets/README.md.
    for (const auto& [side, depth, to_beat] : {std::tuple{128, TexelDepth::bits4, 33.92},
                                               {256, TexelDepth::bits4, 33.58},
                                               {128, TexelDepth::bits8, 40.01},
                                               {256, TexelDepth::bits8, 40.05}}) {
        double mean = 0;
        for (const char* name : {"carpet", "wood", "grass", "bark", "flowers", "lightmap", "knight", "milktruck"}) {
            const Image image = read_png(shared(fmt::format("assets/textures/{}_{}.png", name, side)));
            mean += psnr(image, to_texels(image, {depth}).to_image()) / 8;
        }
        fmt::print("{} px, {} colours: {:.2f} dB\n", side, palette_size(depth), mean);
        EXPECT_GT(mean, to_beat);
    }
}

/// The share of pixels whose surface lies over 1% deeper than the nearest of the same snapped triangles.
double wrong_share(const FineList& list) {
    Grid<float> painted(list.size), nearest(list.size);
    for (const FineTriangle& triangle : list.triangles) {
        if (list.styles[triangle.style].mixing != FineStyle::Mixing::opaque) continue;
        const auto corner = [&](int i) {
            return vec3(triangle.vertices[i].x, triangle.vertices[i].y, triangle.vertices[i].nearness);
        };
        const vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        Primitive primitive;
        for (int i = 0; i < 3; ++i)
            primitive.vertices[i].position = Point::of(static_cast<int>(corner(i).x), static_cast<int>(corner(i).y));
        for_each_fragment(primitive, Rect::at(0, 0, list.size), [&](const Fragment& at) {
            painted.at(at.x, at.y) =
                corner(0).z - glm::dot(vec2(normal), vec2(at.x, at.y) - vec2(corner(0))) / normal.z;
            nearest.at(at.x, at.y) = std::max(nearest.at(at.x, at.y), painted.at(at.x, at.y));
        });
    }
    int wrong = 0;
    for (int i = 0; i < list.size.area(); ++i) wrong += painted.values()[i] * 1.01F < nearest.values()[i] ? 1 : 0;
    return 1.0 * wrong / list.size.area();
}

TEST(RealModels, NoFrameOfAWalkGivesOverOnePercentToTheWrongSurface) {
    REQUIRE_SHARED_DATA();
    for (const Level& level : levels) {
        // The console's geometry, sent to the emitter that keeps each vertex's depth.
        BakedScene baked = bake(load(level.file), {});
        baked.relaxed = {"for its depths"};
        for (Paint& paint : baked.paints) paint.textured = false;
        SceneSource source(std::move(baked));
        const BakedScene& scene = source.scene();
        Frame frame;
        double worst = 0, total = 0;
        constexpr int walks = 3, steps = 100;
        for (int walk = 0; walk < walks; ++walk) {
            std::mt19937 random(walk);
            dvec3 eye = level.camera, ahead = glm::normalize(level.target - level.camera);
            double turning = 0;
            for (int step = 0; step < steps; ++step) {
                source.make_frame({.view = View::looking(eye, eye + ahead, 60)}, frame);
                const double wrong = wrong_share(frame.fine);
                worst = std::max(worst, wrong);
                total += wrong;
                if (step % 15 == 0) turning = (static_cast<double>(random() % 200) - 100) / 3000;
                const dvec3 stride = glm::normalize(dvec3(ahead.x, 0, ahead.z));
                const std::optional<RayHit> wall = cast_ray(scene.still, eye - scene.origin, stride);
                const bool blocked = wall && wall->distance < 0.6 * level.metre;
                ahead = turntable_rotation(blocked ? 0.06 : turning / 3) * ahead;
                if (!blocked) eye += stride * 0.15 * level.metre;
            }
        }
        fmt::print("{}: {:.2f}% on average, {:.2f}% at worst\n", level.file, 100 * total / (walks * steps),
                   100 * worst);
        EXPECT_LE(worst, 0.01) << level.file;
    }
}

/// Pixels of `a` that are on the other side of the outline from all those within one pixel of them in `b`.
int outline_misses(const Image& a, const Image& b) {
    int misses = 0;
    for (int y = 1; y + 1 < a.height(); ++y) {
        for (int x = 1; x + 1 < a.width(); ++x) {
            const int background = count(b.cropped(Rect::at(x - 1, y - 1, {3, 3})), magenta);
            misses += background == (a.at(x, y) == magenta ? 0 : 9) ? 1 : 0;
        }
    }
    return misses;
}

TEST(RealModels, TheModernLookAgreesWithMesa) {
    REQUIRE_SHARED_DATA();
    for (const char* file : {"characters/Fox.glb", "characters/CesiumMan.glb", "characters/Knight.glb",
                             "props/chest.glb", "props/CesiumMilkTruck.glb", "props/truck/vehicle-truck-red.glb",
                             "props/chair/plastic_monobloc_chair_01_1k.gltf", "levels/cube_room/cube-room.gltf"}) {
        const Scene scene = load(file);
        const Size size{640, 480};
        Stage stage(
            scene,
            {.flags = {{"look", "modern"}, {"shading", "unlit"}, {"size", "640x480"}, {"background", "#ff00ff"}}});
        MesaRenderer mesa(scene, {.size = size, .filter = Filter::bilinear, .mipmaps = true, .background = magenta});
        Image theirs = mesa.draw(stage.source.view_at({}));
        for (Color& color : theirs.values()) color.a = 255;
        const Image& ours = stage.draw();
        fmt::print("{}: {:.1f} dB\n", file, psnr(ours, theirs));
        EXPECT_GT(psnr(ours, theirs), 30) << file;
        EXPECT_LE(outline_misses(ours, theirs), 2) << file;
    }
}

TEST(RealModels, ThePngTheDumpAndTheExeHoldTheSamePixelsHereAndInMednafen) {
    REQUIRE_SHARED_DATA();
    const Scratch scratch;
    const std::vector<std::vector<std::string>> jobs{
        {"characters/Fox.glb"},
        {"characters/Knight.glb", "--size", "640x480"},
        {"props/GlassVaseFlowers.glb", "--fog", "palette", "--size", "512x256"},
        {"props/tree/scene.gltf", "--fog", "two-pass"},
        {"levels/dungeon.glb", "--camera", "30,4,-6", "--target", "50,2,-6"},
        {"levels/truck_town/town_model.gltf", "--camera", "0,12,20", "--target", "30,6,-10", "--fog", "two-pass"},
        {"levels/hotel_room.glb", "--camera", "12000,1300,-10000", "--target", "9000,600,-5000"}};
    for (std::vector<std::string> job : jobs) {
        SCOPED_TRACE(job[0]);
        job[0] = shared("assets/" + job[0]);
        job.insert(job.begin(), {"render", "--scale", "1", "-o", ""});
        for (const char* name : {"a.png", "a.psxgpu", "a.exe", "a.vram"}) {
            job[4] = scratch / name;
            ASSERT_EQ(judder(job).err, "");
        }
        ASSERT_EQ(judder({"render", scratch / "a.psxgpu", "-o", scratch / "b.png", "--scale", "1"}).err, "");
        const Image picture = read_png(scratch / "a.png");
        EXPECT_TRUE(picture == read_png(scratch / "b.png"));
        const std::vector<Pixel> vram = read_vram(scratch / "a.vram");
        EXPECT_TRUE(picture ==
                    paint_image(picture.size(), [&](int x, int y) { return color_of(vram[y * vram_size.width + x]); }));
        EXPECT_TRUE(same_vram(mednafen_vram(scratch / "a.psxgpu", scratch), vram));
        EXPECT_TRUE(same_vram(mednafen_vram(scratch / "a.exe", scratch, 40), vram));
    }
}

TEST(RealModels, AnAnimatedExeAdvancesAtItsRateAndLoops) {
    REQUIRE_SHARED_DATA();
    const Scratch scratch;
    for (const char* name : {"fox.exe", "fox%d.png"}) {
        ASSERT_EQ(judder({"render", shared("assets/characters/Fox.glb"), "--turntable", "--frames", "3", "--fps", "2",
                          "--scale", "1", "-o", scratch / name})
                      .err,
                  "");
    }
    // Each frame is drawn as the one before goes on show, every 30 fields, into alternate buffers.
    for (const int drawn : {1, 2, 4}) {
        const std::vector<Pixel> vram = mednafen_vram(scratch / "fox.exe", scratch, 30 * drawn + 18);
        const Image buffer = paint_image(
            {320, 240}, [&](int x, int y) { return color_of(vram[(y + drawn % 2 * 256) * vram_size.width + x]); });
        EXPECT_TRUE(buffer == read_png(scratch / fmt::format("fox{}.png", drawn % 3))) << drawn;
    }
}

}  // namespace
}  // namespace judder::test
