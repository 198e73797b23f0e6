#include "support/reference_gpu.hpp"

#include <algorithm>
#include <cmath>

namespace judder::test {

namespace {

enum State { mode = 1, window, area_start, area_end, offset, mask };

int bits(std::uint32_t word, int first, int count) {
    return static_cast<int>(word >> first) & ((1 << count) - 1);
}
bool bit(std::uint32_t word, int which) {
    return bits(word, which, 1) != 0;
}
int signed_11(std::uint32_t word, int first) {
    return (bits(word, first, 11) ^ 1024) - 1024;
}
int transfer_width(std::uint32_t size) {
    return bits(size - 1, 0, 10) + 1;
}
int transfer_height(std::uint32_t size) {
    return bits((size >> 16) - 1, 0, 9) + 1;
}

}  // namespace

void ReferenceGpu::write_gp0(std::span<const std::uint32_t> words) {
    for (const std::uint32_t word : words) {
        command_.push_back(word);
        if (!command_is_whole()) continue;
        execute();
        command_.clear();
    }
}

void ReferenceGpu::write_gp1(std::uint32_t word) {
    const int opcode = bits(word, 24, 6);
    if (opcode > 1) return;
    command_.clear();
    palette_.clear();
    if (opcode == 1) return;
    state_ = {};
    texture_cache_.fill({});
}

bool ReferenceGpu::command_is_whole() const {
    const std::uint32_t first = command_[0];
    const auto count = static_cast<int>(command_.size());
    const int shaded = bits(first, 28, 1), many = bits(first, 27, 1), textured = bits(first, 26, 1);
    switch (first >> 29) {
        case 1: return count == (3 + many) * (1 + shaded + textured) + 1 - shaded;
        case 2:
            if (many == 0) return count == 3 + shaded;
            return count > 3 + shaded && (shaded == 0 || count % 2 == 1) &&
                   (command_.back() & 0xF000F000) == 0x50005000;
        case 3: return count == 2 + textured + (shaded + many == 0 ? 1 : 0);
        case 4: return count == 4;
        case 5: return count > 3 && count == 3 + (transfer_width(command_[2]) * transfer_height(command_[2]) + 1) / 2;
        case 6: return count == 3;
        default: return count == (first >> 24 == 2 ? 3 : 1);
    }
}

void ReferenceGpu::execute() {
    const std::uint32_t opcode = command_[0] >> 24;
    const std::uint32_t family = opcode >> 5;
    if (opcode == 1) palette_.clear();
    if (opcode == 1 || (family >= 4 && family <= 6)) texture_cache_.fill({});
    if (opcode == 2) fill();
    if (family == 1) polygon();
    if (family == 2) lines();
    if (family == 3) rectangle();
    if (family == 4) copy();
    if (family == 5) upload();
    if (opcode == 0xE1) set_page(command_[0]);
    if (opcode >= 0xE1 && opcode <= 0xE6) state_[opcode & 7] = command_[0];
}

ReferenceGpu::Corner ReferenceGpu::corner(std::uint32_t position, std::uint32_t color, std::uint32_t uv) const {
    return {signed_11(position, 0) + signed_11(state_[offset], 0),
            signed_11(position, 16) + signed_11(state_[offset], 11),
            {bits(color, 0, 8), bits(color, 8, 8), bits(color, 16, 8), bits(uv, 0, 8), bits(uv, 8, 8)}};
}

void ReferenceGpu::set_page(std::uint32_t page) {
    const bool moves = bits(page, 0, 5) != bits(state_[mode], 0, 5);
    if (moves || (bits(page, 7, 2) == 0) != (bits(state_[mode], 7, 2) == 0)) texture_cache_.fill({});
    state_[mode] = (state_[mode] & ~0x1FFU) | (page & 0x1FF);
}

void ReferenceGpu::load_palette(int clut) {
    const int depth = bits(state_[mode], 7, 2);
    const std::size_t count = depth == 0 ? 16 : 256;
    if (depth > 1 || (clut == palette_address_ && palette_.size() >= count)) return;
    palette_address_ = clut;
    palette_.clear();
    for (int x = clut % 64 * 16; palette_.size() < count; ++x) palette_.push_back(at(x, clut / 64));
}

int ReferenceGpu::texel(int u, int v) {
    const auto windowed = [&](int value, int axis) {
        const int mask_bits = bits(state_[window], 5 * axis, 5);
        return (value & 255 & ~(8 * mask_bits)) | 8 * (bits(state_[window], 10 + 5 * axis, 5) & mask_bits);
    };
    u = windowed(u, 0);
    const int depth = std::min(bits(state_[mode], 7, 2), 2);
    const int x = (bits(state_[mode], 0, 4) * 64 + (u >> (2 - depth))) & 1023;
    const int y = bits(state_[mode], 4, 1) * 256 + windowed(v, 1);
    CachedTexels& cached = texture_cache_[depth == 0 ? 4 * (y & 63) + (x >> 2 & 3) : 8 * (y & 31) + (x >> 2 & 7)];
    if (cached.address != y * 1024 + (x & ~3)) {
        cached.address = y * 1024 + (x & ~3);
        std::copy_n(&vram_[cached.address], 4, cached.halfwords.begin());
    }
    const int halfword = cached.halfwords[x & 3];
    if (depth == 2) return halfword;
    return palette_[depth == 0 ? bits(halfword, 4 * (u & 3), 4) : bits(halfword, 8 * (u & 1), 8)];
}

void ReferenceGpu::store(int x, int y, int pixel) {
    if (bit(state_[mask], 1) && bit(at(x, y), 15)) return;
    at(x, y) = static_cast<std::uint16_t>(pixel | bits(state_[mask], 0, 1) << 15);
}

void ReferenceGpu::plot(int x, int y, const std::array<int, 5>& values, Paint paint) {
    constexpr int dither[4][4] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};
    x &= 2047;
    y &= 2047;
    if (x < bits(state_[area_start], 0, 10) || x > bits(state_[area_end], 0, 10)) return;
    if (y < bits(state_[area_start], 10, 10) || y > bits(state_[area_end], 10, 10)) return;
    const int sampled = paint.textured ? texel(values[3], values[4]) : 0;
    if (paint.textured && sampled == 0) return;
    int pixel = sampled & 0x8000;
    for (int channel = 0; channel < 3; ++channel) {
        int front = values[channel] & 255;
        if (paint.textured) front = bits(sampled, 5 * channel, 5) * front >> 4;
        if (paint.dithered && bit(state_[mode], 9)) front += dither[y & 3][x & 3];
        front = paint.textured && paint.raw ? bits(sampled, 5 * channel, 5) : std::clamp(front >> 3, 0, 31);
        if (paint.blended && (!paint.textured || bit(sampled, 15))) {
            const int behind = bits(at(x, y), 5 * channel, 5);
            const std::array blends{(behind + front) / 2, behind + front, behind - front, behind + front / 4};
            front = std::clamp(blends[bits(state_[mode], 5, 2)], 0, 31);
        }
        pixel |= front << (5 * channel);
    }
    store(x, y, pixel);
}

void ReferenceGpu::polygon() {
    const std::uint32_t first = command_[0];
    const bool shaded = bit(first, 28), textured = bit(first, 26), raw = bit(first, 24);
    const std::size_t stride = 1 + (shaded ? 1 : 0) + (textured ? 1 : 0);
    std::vector<Corner> corners;
    for (std::size_t at = 0; at + 1 < command_.size(); at += stride) {
        corners.push_back(corner(command_[at + 1], command_[shaded ? at : 0], textured ? command_[at + 2] : 0));
    }
    if (textured) {
        set_page(command_[stride + 2] >> 16);
        load_palette(bits(command_[2], 16, 15));
    }
    const Paint paint{textured, raw, bit(first, 25), textured ? !raw : shaded};
    for (std::size_t i = 2; i < corners.size(); ++i) triangle(corners[i - 2], corners[i - 1], corners[i], paint);
}

void ReferenceGpu::triangle(const Corner& p, const Corner& q, const Corner& r, Paint paint) {
    const auto [left, right] = std::minmax({p.x, q.x, r.x});
    const auto [top, bottom] = std::minmax({p.y, q.y, r.y});
    const long long determinant = (q.x - p.x) * (r.y - p.y) - (r.x - p.x) * (q.y - p.y);
    if (determinant == 0 || right - left > 1023 || bottom - top > 511) return;
    const Corner& base = p.x == left && q.x != left ? p : q.x == left && r.x != left ? q : r;
    std::array<long long, 5> across{}, down{};
    for (std::size_t i = 0; i < 5; ++i) {
        const int to_q = q.values[i] - p.values[i], to_r = r.values[i] - p.values[i];
        across[i] = 4096LL * (to_q * (r.y - p.y) - to_r * (q.y - p.y)) / determinant;
        down[i] = 4096LL * (to_r * (q.x - p.x) - to_q * (r.x - p.x)) / determinant;
    }
    const auto row = [&](int y) {
        std::vector<int> crossings;
        for (auto [m, n] : {std::pair{&p, &q}, std::pair{&q, &r}, std::pair{&r, &p}}) {
            if (m->y > n->y) std::swap(m, n);
            if (y < m->y || y >= n->y) continue;
            crossings.push_back(m->x + static_cast<int>(std::ceil(1.0 * (n->x - m->x) * (y - m->y) / (n->y - m->y))));
        }
        for (int x = std::min(crossings[0], crossings[1]); x < std::max(crossings[0], crossings[1]); ++x) {
            std::array<int, 5> values{};
            for (std::size_t i = 0; i < 5; ++i) {
                values[i] = static_cast<int>(
                    (4096 * base.values[i] + 2048 + across[i] * (x - base.x) + down[i] * (y - base.y)) >> 12);
            }
            plot(x, y, values, paint);
        }
    };
    for (int y = base.y; y < bottom; ++y) row(y);
    for (int y = base.y - 1; y >= top; --y) row(y);
}

void ReferenceGpu::lines() {
    const bool shaded = bit(command_[0], 28);
    const std::size_t stride = shaded ? 2 : 1;
    const std::size_t end = command_.size() - bits(command_[0], 27, 1);
    const auto point = [&](std::size_t at) { return corner(command_[at], command_[shaded ? at - 1 : 0]); };
    for (std::size_t at = 1; at + stride < end; at += stride) {
        line(point(at), point(at + stride), {false, false, bit(command_[0], 25), true});
    }
}

void ReferenceGpu::line(Corner p, Corner q, Paint paint) {
    if (std::abs(q.x - p.x) > 1023 || std::abs(q.y - p.y) > 511) return;
    const int k = std::max(std::abs(q.x - p.x), std::abs(q.y - p.y));
    if (k == 0) return plot(p.x, p.y, p.values, paint);
    if (p.x >= q.x) std::swap(p, q);
    for (int i = 0; i <= k; ++i) {
        std::array<int, 5> values{};
        for (std::size_t c = 0; c < 3; ++c)
            values[c] = (4096 * p.values[c] + 2048 + i * (4096 * (q.values[c] - p.values[c]) / k)) >> 12;
        const int rows = (2 * i * std::abs(q.y - p.y) + k) / (2 * k);
        plot(p.x + (2 * i * (q.x - p.x) + k - 1) / (2 * k), q.y < p.y ? p.y - rows : p.y + rows, values, paint);
    }
}

void ReferenceGpu::rectangle() {
    const std::uint32_t first = command_[0];
    const Paint paint{bit(first, 26), bit(first, 24), bit(first, 25), false};
    const Corner start = corner(command_[1], first, paint.textured ? command_[2] : 0);
    if (paint.textured) load_palette(bits(command_[2], 16, 15));
    const std::uint32_t size = std::array{command_.back(), 0x10001U, 0x80008U, 0x100010U}[bits(first, 27, 2)];
    for (int j = 0; j < bits(size, 16, 9); ++j) {
        for (int i = 0; i < bits(size, 0, 10); ++i) {
            std::array<int, 5> values = start.values;
            values[3] = bit(state_[mode], 12) ? (values[3] | 1) - i : values[3] + i;
            values[4] = bit(state_[mode], 13) ? values[4] - j : values[4] + j;
            plot(start.x + i, start.y + j, values, paint);
        }
    }
}

void ReferenceGpu::fill() {
    const int pixel = bits(command_[0], 3, 5) | bits(command_[0], 11, 5) << 5 | bits(command_[0], 19, 5) << 10;
    for (int j = 0; j < bits(command_[2], 16, 9); ++j) {
        for (int i = 0; i < ((bits(command_[2], 0, 10) + 15) & ~15); ++i) {
            at(bits(command_[1], 4, 6) * 16 + i, bits(command_[1], 16, 9) + j) = static_cast<std::uint16_t>(pixel);
        }
    }
}

void ReferenceGpu::copy() {
    const int width = transfer_width(command_[3]);
    for (int j = 0; j < transfer_height(command_[3]); ++j) {
        for (int start = 0; start < width; start += 128) {
            std::array<int, 128> run{};
            const int count = std::min(128, width - start);
            for (int i = 0; i < count; ++i)
                run[i] = at(bits(command_[1], 0, 10) + start + i, bits(command_[1], 16, 9) + j);
            for (int i = 0; i < count; ++i)
                store(bits(command_[2], 0, 10) + start + i, bits(command_[2], 16, 9) + j, run[i]);
        }
    }
}

void ReferenceGpu::upload() {
    const int width = transfer_width(command_[2]);
    for (int i = 0; i < width * transfer_height(command_[2]); ++i) {
        store(bits(command_[1], 0, 10) + i % width, bits(command_[1], 16, 9) + i / width,
              bits(command_[3 + i / 2], i % 2 * 16, 16));
    }
}

}  // namespace judder::test
