#pragma once

#include <chrono>
#include <numeric>

#include "formats/dump.hpp"
#include "formats/input.hpp"

namespace judder {

/// Elapsed milliseconds a frame: each frame's best of several runs, averaged over the frames. A dump is sent to the
/// GP0 port from memory. A scene's frames are made and drawn whole, from a turntable unless a camera or clip is given.
double time_frames(const Path& path, const SettingLayers& layers, Warnings& warnings);

/// A dump in memory, cut into frames.
struct RecordedFrames {
    struct Packet {
        DumpPacket::Type type;
        std::vector<Word> words;
    };
    using Packets = std::vector<Packet>;

    Packets set_up;
    std::vector<Packets> frames;

    /// Stops after `most_frames`, or when it holds 256 MiB.
    static RecordedFrames read(const Path& path, std::size_t most_frames);
};

/// Keeps each frame's best time.
class BestTimes {
  public:
    template <class Work>
    void time(std::size_t frame, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        if (frame >= best_.size()) best_.resize(frame + 1, std::numeric_limits<double>::infinity());
        best_[frame] = std::min(best_[frame], taken.count());
    }
    double mean_ms() const {
        return std::accumulate(best_.begin(), best_.end(), 0.0) / static_cast<double>(best_.size());
    }

  private:
    std::vector<double> best_;
};

}  // namespace judder
