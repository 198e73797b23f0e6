// Results recorded on real consoles, and Mednafen as a second opinion.
#include <fstream>
#include <map>
#include <sstream>

#include "formats/dump.hpp"
#include "formats/images.hpp"
#include "judder/judder.h"
#include "support/random_stream.hpp"
#include "support/reference_gpu.hpp"
#include "support/support.hpp"

namespace judder::test {
namespace {

std::vector<Pixel> without_mask_bits(std::vector<Pixel> pixels) {
    for (Pixel& pixel : pixels) pixel &= ~mask_bit;
    return pixels;
}

TEST(Conformance, ConsoleCapturesMatchOnEveryPixel) {
    REQUIRE_SHARED_DATA();
    int captures = 0;
    for (const auto& entry : std::filesystem::directory_iterator(shared("conformance/gpu"))) {
        if (!is_dump(entry.path())) continue;
        ++captures;
        const Image capture = decode_image(read_file(Path(entry.path()).replace_extension(".png")));
        std::vector<Pixel> expected(capture.values().size());
        std::ranges::transform(capture.values(), expected.begin(), truncated_pixel);

        for (const SimdTarget target : supported_simd_targets()) {
            Gpu gpu(target);
            for (DumpReader reader(entry.path()); const auto packet = reader.next();) replay(*packet, gpu);
            EXPECT_TRUE(same_vram(without_mask_bits(vram_of(gpu)), expected)) << entry.path() << name_of(target);
        }
        ReferenceGpu reference;
        for (DumpReader reader(entry.path()); const auto packet = reader.next();) {
            if (packet->type == DumpPacket::gp0) reference.write_gp0(packet->words);
        }
        EXPECT_TRUE(same_vram(without_mask_bits(reference.vram()), expected)) << entry.path() << " by the definition";
    }
    EXPECT_EQ(captures, 11);
}

TEST(Conformance, GteVectorsMatchOnEveryRegister) {
    REQUIRE_SHARED_DATA();
    std::ifstream file(shared("conformance/gte/vectors.txt"));
    judder_gte* gte = judder_gte_create();
    int cases = 0;
    for (std::string name; file >> name; ++cases) {
        const auto next = [&] {
            Word word = 0;
            file >> std::hex >> word;
            return word;
        };
        const Word instruction = next();
        for (unsigned i = 0; i < 64; ++i) judder_gte_write(gte, i, next());
        if (instruction != 0) judder_gte_execute(gte, instruction);
        for (unsigned i = 0; i < 64; ++i) EXPECT_EQ(judder_gte_read(gte, i), next()) << name << " register " << i;
    }
    judder_gte_destroy(gte);
    EXPECT_EQ(cases, 575);
}

class ProbeFile {
  public:
    explicit ProbeFile(const Path& path) {
        std::ifstream file(path);
        std::vector<std::string>* steps = nullptr;
        for (std::string line; std::getline(file, line);) {
            std::istringstream words(line = line.substr(0, line.find('#')));
            std::string verb, name;
            if (!(words >> verb >> name)) continue;
            if (verb == "case" || verb == "block") {
                steps = &(verb == "case" ? cases_ : blocks_)[name];
            } else if (steps != nullptr) {
                steps->push_back(line);
            }
        }
    }

    /// Returns how many pixels it checked.
    int check(SimdTarget target) {
        checked_ = 0;
        for (const auto& [name, steps] : cases_) {
            Gpu gpu(target);
            for (const std::string& step : steps) perform(step, gpu, name);
        }
        return checked_;
    }

  private:
    void perform(const std::string& step, Gpu& gpu, const std::string& name) {
        std::istringstream words(step);
        std::string verb;
        words >> verb;
        int count = 1, x = 0, y = 0;
        if (std::string block; verb == "use" && words >> block) {
            for (const std::string& inner : blocks_.at(block)) perform(inner, gpu, name);
        }
        if (verb == "repeat") words >> count;
        if (verb == "expect") words >> x >> y;
        for (Word word = 0; words >> std::hex >> word;) {
            if (verb == "gp1") {
                gpu.write_gp1(word);
            } else if (verb == "expect") {
                EXPECT_EQ(gpu.rasterizer().vram().at(x, y), word) << name << ": " << step;
                ++checked_;
            } else {
                gpu.write_gp0(std::vector<Word>(count, word));
            }
        }
    }

    std::map<std::string, std::vector<std::string>> cases_, blocks_;
    int checked_ = 0;
};

TEST(Conformance, ConsoleProbesPass) {
    REQUIRE_SHARED_DATA();
    for (const SimdTarget target : supported_simd_targets()) {
        int checked = 0;
        for (const auto& entry : std::filesystem::directory_iterator(shared("conformance/probes"))) {
            if (entry.path().extension() == ".txt" && entry.path().stem() != "doubtful")
                checked += ProbeFile(entry.path()).check(target);
        }
        EXPECT_EQ(checked, 912 + 91);
    }
}

// JUDDER_MEDNAFEN_STREAMS sets how many.
TEST(Conformance, RandomStreamsMatchMednafen) {
    REQUIRE_SHARED_DATA();
    const char* wanted = std::getenv("JUDDER_MEDNAFEN_STREAMS");
    const Scratch scratch;
    for (unsigned seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : 4); ++seed) {
        const std::vector<Word> words = random_stream(seed, {.commands = 500, .for_mednafen = true});
        Bytes dump = start_dump(false);
        append_packet(dump, DumpPacket::gp1, std::array{Word{0}});
        append_packet(dump, DumpPacket::gp0, words);
        const std::vector<Pixel> expected = mednafen_vram(scratch.write("stream.psxgpu", dump), scratch);
        for (const unsigned threads : {1, 2, 5}) {
            Gpu gpu;
            gpu.rasterizer().set_threads(threads);
            gpu.write_gp0(words);
            EXPECT_TRUE(same_vram(vram_of(gpu), expected)) << "seed " << seed << ", threads " << threads;
        }
    }
}

}  // namespace
}  // namespace judder::test
