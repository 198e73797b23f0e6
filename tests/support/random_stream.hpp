#pragma once

#include <vector>

#include "base/bits.hpp"

namespace judder::test {

struct StreamOptions {
    int commands = 300;
    /// Leaves out the two cases where Mednafen is no guide: going from 8 to 4 bits on a stale palette, and a drawing
    /// area that reaches below VRAM together with vertices beyond 11 bits.
    bool for_mednafen = false;
};

/// Whole GP0 commands of every kind, after an upload of noise. The seed also picks the stream's character: an
/// ordinary frame, extreme coordinates, or drawing into its own textures and palettes.
std::vector<Word> random_stream(unsigned seed, const StreamOptions& options = {});

}  // namespace judder::test
