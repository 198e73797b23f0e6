#pragma once

#include "formats/timing.hpp"

namespace judder {

/// Anything that takes GP0 and GP1 words.
class Contender {
  public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;
    virtual ~Contender() = default;

    virtual void write_gp0(std::vector<Word>& words) = 0;
    virtual void write_gp1(Word word) = 0;
    virtual void read(std::span<Word> words) = 0;

    /// Also zeroes VRAM.
    void reset();
    /// Ends with a small read-back, which makes it finish whatever it has queued.
    void play(RecordedFrames::Packets& packets);
    std::vector<Pixel> vram();
};

std::unique_ptr<Contender> make_judder(SimdTarget target, unsigned threads);

/// A PSEmu Pro GPU plug-in. No window opens, and no frame is skipped.
std::unique_ptr<Contender> load_plugin(const Path& path);

}  // namespace judder
