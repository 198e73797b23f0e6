#include "raster/texture_cache.hpp"

#include <bitset>

#include "raster/fragments.hpp"

namespace judder {

namespace {

using LineSet = std::bitset<TextureCache::line_count>;

/// The cache is direct-mapped onto a block of VRAM that is this many lines wide.
int lines_across(TexelDepth depth) {
    return depth == TexelDepth::bits4 ? 4 : 8;
}

std::size_t line_of(int x, int y, TexelDepth depth) {
    const int across = lines_across(depth);
    return (y * across + x / TextureCache::line_halfwords % across) % TextureCache::line_count;
}

std::int32_t tag_of(Point address) {
    return address.y * vram_size.width + address.x / TextureCache::line_halfwords * TextureCache::line_halfwords;
}

bool could_reach_other_lines(const Primitive& primitive, const LineSet& known) {
    const TexelDepth depth = primitive.style.page.depth();
    const Rect footprint = primitive.texture_footprint();
    const Size block{lines_across(depth) * TextureCache::line_halfwords,
                     TextureCache::line_count / lines_across(depth)};
    const Rect distinct = footprint.intersection(Rect::at(footprint.left, footprint.top, block));
    for (int y = distinct.top; y < distinct.bottom; ++y) {
        for (int x = distinct.left; x < distinct.right; x += TextureCache::line_halfwords) {
            if (!known[line_of(x, y, depth)]) return true;
        }
    }
    return false;
}

void load(TextureCache::CacheLine& line, const Vram& vram) {
    std::copy_n(&vram.at(line.tag, line.tag / vram_size.width), line.halfwords.size(), line.halfwords.begin());
}

}  // namespace

bool TextureCache::may_hold(const Rect& area) {
    for (; measured_notes_ < notes_.size(); ++measured_notes_) {
        footprint_ = footprint_.joined(wrapped_bounds(notes_[measured_notes_].primitive.texture_footprint()));
    }
    return footprint_.overlaps(area);
}

void TextureCache::forget_tags() {
    lines_.fill({});
    has_tags_ = frozen_ = false;
}

void TextureCache::turn_notes_into_tags() {
    may_hold({});  // Brings the footprint up to date before the notes go.
    // The last fetch decides each line, so working backwards soon leaves nothing to find out.
    LineSet known;
    for (std::size_t i = notes_.size(); i-- > 0 && !known.all();) {
        const Primitive& primitive = notes_[i].primitive;
        if (!could_reach_other_lines(primitive, known)) continue;
        LineSet reached;
        for_each_fragment(primitive, notes_[i].area, [&](const Fragment& fragment) {
            const Point address = texel_address(primitive.style.page, fragment.uv);
            const std::size_t line = line_of(address.x, address.y, primitive.style.page.depth());
            if (!known[line]) lines_[line].tag = tag_of(address);
            reached.set(line);
        });
        known |= reached;
    }
    notes_.clear();
    measured_notes_ = 0;
    has_tags_ = true;
}

void TextureCache::freeze(const Vram& vram) {
    if (frozen_) return;
    turn_notes_into_tags();
    for (CacheLine& line : lines_) {
        if (line.tag != no_tag) load(line, vram);
    }
    frozen_ = true;
}

Pixel TextureCache::fetch(Point address, TexelDepth depth, const Vram& vram) {
    CacheLine& line = lines_[line_of(address.x, address.y, depth)];
    if (line.tag != tag_of(address)) {
        line.tag = tag_of(address);
        load(line, vram);
    }
    return line.halfwords[address.x % line_halfwords];
}

void TextureCache::restore(const Lines& lines) {
    clear();
    lines_ = lines;
    has_tags_ = frozen_ = std::any_of(lines.begin(), lines.end(), [](const auto& line) { return line.tag != no_tag; });
}

}  // namespace judder
