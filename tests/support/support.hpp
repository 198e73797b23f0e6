#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "formats/files.hpp"
#include "gpu/gpu.hpp"

namespace judder::test {

/// A file or folder of the outside data that lies beside the repository.
Path shared(const std::string& name);

/// Skips a test where that data is absent, except under CI, where it must run.
#define REQUIRE_SHARED_DATA()                                                    \
    if (!std::filesystem::exists(judder::test::shared("conformance"))) {         \
        ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs ../shared";           \
        GTEST_SKIP() << "../shared is absent, so this test has no data to read"; \
    }

/// A folder that lasts as long as this object.
class Scratch {
  public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string operator/(const std::string& name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view text) const { return write(name, bytes_of(text)); }
    std::string write(const std::string& name, ByteView bytes) const;

  private:
    Path folder_;
};

struct Outcome {
    int status = 0;
    std::string out, err;
};

Outcome run(const std::vector<std::string>& command);
/// Runs the judder command.
Outcome judder(std::vector<std::string> arguments);

std::vector<Pixel> vram_of(Gpu& gpu);
std::vector<Pixel> read_vram(const Path& path);
/// VRAM after Mednafen has run a dump or an EXE.
std::vector<Pixel> mednafen_vram(const Path& input, const Scratch& scratch, int frames = 120);

testing::AssertionResult same_vram(std::span<const Pixel> actual, std::span<const Pixel> expected);

}  // namespace judder::test
