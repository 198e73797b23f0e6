#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace judder::test {

/// The definition of what GP0 words draw: one pixel at a time, through both caches, sharing no code with the library.
class ReferenceGpu {
  public:
    void write_gp0(std::span<const std::uint32_t> words);
    /// Only the two resets affect drawing.
    void write_gp1(std::uint32_t word);

    /// 512 packed rows of 1024 pixels.
    const std::vector<std::uint16_t>& vram() const { return vram_; }

  private:
    struct Corner {
        int x = 0, y = 0;
        std::array<int, 5> values{};  ///< Red, green, blue, U, V.
    };
    struct Paint {
        bool textured = false, raw = false, blended = false, dithered = false;
    };
    struct CachedTexels {
        int address = -1;
        std::array<std::uint16_t, 4> halfwords{};
    };

    bool command_is_whole() const;
    void execute();
    void polygon();
    void triangle(const Corner& p, const Corner& q, const Corner& r, Paint paint);
    void lines();
    void line(Corner p, Corner q, Paint paint);
    void rectangle();
    void fill();
    void copy();
    void upload();

    Corner corner(std::uint32_t position, std::uint32_t color, std::uint32_t uv = 0) const;
    void set_page(std::uint32_t page);
    void load_palette(int clut);
    int texel(int u, int v);
    void plot(int x, int y, const std::array<int, 5>& values, Paint paint);
    void store(int x, int y, int pixel);
    std::uint16_t& at(int x, int y) { return vram_[(y & 511) * 1024 + (x & 1023)]; }

    std::vector<std::uint16_t> vram_ = std::vector<std::uint16_t>(std::size_t{1024} * 512);
    std::vector<std::uint32_t> command_;
    std::array<std::uint32_t, 7> state_{};  ///< The last word of each of GP0(E1h..E6h), by its low digit.
    int palette_address_ = 0;
    std::vector<std::uint16_t> palette_;
    std::array<CachedTexels, 256> texture_cache_;
};

}  // namespace judder::test
