#include "raster/texture_cache.hpp"

#include <bitset>
#include <ranges>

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

void TextureCache::note(const PrimitiveGroup& group, int first) {
    // With no clear() between, a note that does not start a group continues the last.
    if (first > 0 && !notes_.empty()) {
        notes_.back().group = group;
        return;
    }
    if (frozen_) return;
    if (notes_.size() == most_notes) turn_notes_into_tags();
    notes_.push_back({group, first, first});
}

bool TextureCache::may_hold(const Rect& area) {
    for (std::size_t i = std::max<std::size_t>(measured_notes_, 1) - 1; i < notes_.size(); ++i) {
        for (Note& note = notes_[i]; note.measured < note.group.count; ++note.measured) {
            const Primitive primitive = note.group.primitive(note.measured);
            if (primitive.style.has(Style::textured))
                footprint_ = footprint_.joined(wrapped_bounds(primitive.texture_footprint()));
        }
    }
    measured_notes_ = notes_.size();
    return footprint_.overlaps(area);
}

void TextureCache::forget_tags() {
    lines_.fill({});
    has_tags_ = frozen_ = false;
}

void TextureCache::turn_notes_into_tags() {
    // The notes are about to go, so the footprint takes in all that the page can reach.
    for (const Note& note : notes_) {
        for (int slot = note.first; slot < note.group.count; ++slot) {
            if (note.group.style(slot).has(Style::textured))
                footprint_ = footprint_.joined(wrapped_bounds(note.group.style(slot).page.area()));
        }
    }
    // The last fetch decides each line, so working backwards soon leaves nothing to find out.
    LineSet known;
    for (const auto& note : std::views::reverse(notes_)) {
        for (int slot = note.group.count; slot-- > note.first && !known.all();) {
            const Primitive primitive = note.group.primitive(slot);
            if (!primitive.style.has(Style::textured) || !could_reach_other_lines(primitive, known)) continue;
            LineSet reached;
            for_each_fragment(primitive, note.group.area, [&](const Fragment& fragment) {
                const Point address = texel_address(primitive.style.page, fragment.uv);
                const std::size_t line = line_of(address.x, address.y, primitive.style.page.depth());
                if (!known[line]) lines_[line].tag = tag_of(address);
                reached.set(line);
            });
            known |= reached;
        }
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
