#pragma once

#include "gpu/display.hpp"
#include "gpu/gp0_decoder.hpp"
#include "raster/rasterizer.hpp"

namespace judder {

/// The GPU by its ports. It gives results, not timing: it is never busy, and no beam moves.
class Gpu {
  public:
    /// What the ports remember.
    struct Ports {
        Gp0Decoder decoder;
        Display display;
        Rect read_area;  ///< Of the read-back under way.
        int pixels_read = 0;
        Word latch = 0;  ///< What GPUREAD gives when no read-back is under way.
        int dma_direction = 0;
        bool interrupt = false;
    };

    explicit Gpu(SimdTarget target = default_simd_target()) : rasterizer_(target) {}

    void write_gp0(std::span<const Word> words);
    void write_gp1(Word word);
    /// GPUREAD.
    Word read();
    /// Whether a read-back has pixels left.
    bool reading() const { return ports_.pixels_read < ports_.read_area.area(); }
    /// GPUSTAT.
    Word status() const;

    /// The same as writing the list's words to GP0, without making them.
    void draw(const DrawList& list);

    Rasterizer& rasterizer() { return rasterizer_; }
    const Display& display() const { return ports_.display; }
    void scan_out(Image& picture) { ports_.display.scan_out(rasterizer_.vram(), picture); }

    const Ports& ports() const { return ports_; }
    void restore(const Ports& ports) { ports_ = ports; }

  private:
    struct Sink;

    void abandon_command();
    void latch_register(Word gp1);

    Rasterizer rasterizer_;
    Ports ports_;
};

}  // namespace judder
