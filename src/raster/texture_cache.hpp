#pragma once

#include <array>
#include <vector>

#include "raster/kernels.hpp"

namespace judder {

/// The GPU's 2 KiB texture cache. It does not see drawing, so it shows only when a stream draws over texels that it
/// holds. Until then this class just notes which primitives sampled; freeze() works out the contents from the notes.
class TextureCache {
  public:
    static constexpr int line_count = 256;
    static constexpr int line_halfwords = 4;
    static constexpr std::int32_t no_tag = -1;

    struct CacheLine {
        std::int32_t tag = no_tag;  ///< The VRAM address of the first halfword.
        std::array<Pixel, line_halfwords> halfwords{};
    };
    using Lines = std::array<CacheLine, line_count>;

    TextureCache() { notes_.reserve(most_notes); }

    void clear() {
        notes_.clear();
        measured_notes_ = 0;
        footprint_ = {};
        if (has_tags_) forget_tags();
    }

    /// Records that the kernels are drawing a group's slots from `first` on. Not for textured ones while frozen.
    void note(const PrimitiveGroup& group, int first);

    /// False if writing to `area` certainly cannot make a line stale.
    bool may_hold(const Rect& area);

    /// Once frozen, the lines hold real data, and all sampling must go through fetch() until the next clear().
    bool frozen() const { return frozen_; }
    /// `vram` must have every noted primitive drawn.
    void freeze(const Vram& vram);
    Pixel fetch(Point address, TexelDepth depth, const Vram& vram);

    /// For saved states. Reading needs a frozen cache.
    const Lines& lines() const { return lines_; }
    void restore(const Lines& lines);

  private:
    static constexpr std::size_t most_notes = 512;

    struct Note {
        PrimitiveGroup group;
        int first = 0;
        int measured = 0;  ///< The slots before this are in the footprint.
    };

    void forget_tags();
    void turn_notes_into_tags();

    std::vector<Note> notes_;
    std::size_t measured_notes_ = 0;  ///< The last of these may since have grown.
    Rect footprint_;                  ///< Of the tags and the measured notes.
    bool has_tags_ = false, frozen_ = false;
    Lines lines_;
};

}  // namespace judder
