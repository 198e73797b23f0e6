// The layout of GP0 words, shared by the decoder and the encoder.
#pragma once

#include "draw/draw_list.hpp"

namespace judder::gp0 {

/// The top three bits of a command's first word.
enum class Family : std::uint8_t { misc, polygon, line, rectangle, copy, upload, read_back, environment };
using FamilyField = Field<29, 3>;
using OptionsField = Field<24, 5>;
using RectangleSize = Field<27, 2>;

constexpr int clear_caches_opcode = 0x01, fill_opcode = 0x02, interrupt_opcode = 0x1F;

/// The side of a rectangle for each value of RectangleSize. 0 means that a word gives the size.
constexpr std::array<int, 4> fixed_sides{0, 1, 8, 16};

using Column = Field<0, 10>;
using Row = Field<16, 9>;

constexpr bool ends_polyline(Word word) {
    return (word & 0xF000'F000) == 0x5000'5000;
}

/// Words in a command, without an upload's data or a polyline's later vertices.
constexpr std::array<std::uint8_t, 256> lengths = [] {
    std::array<std::uint8_t, 256> table{};
    for (int opcode = 0; opcode < 256; ++opcode) {
        const Word word = Opcode::put(opcode);
        const Options options{static_cast<std::uint8_t>(OptionsField::get(word))};
        const int shaded = options.has(Options::shaded) ? 1 : 0;
        const int textured = options.has(Options::textured) ? 1 : 0;
        const std::array by_family{opcode == fill_opcode ? 3 : 1,
                                   (options.has(Options::quad) ? 4 : 3) * (1 + shaded + textured) + 1 - shaded,
                                   3 + shaded,
                                   2 + textured + (RectangleSize::get(word) == 0 ? 1 : 0),
                                   4,
                                   3,
                                   3,
                                   1};
        table[opcode] = static_cast<std::uint8_t>(by_family[FamilyField::get(word)]);
    }
    return table;
}();
constexpr std::size_t longest_command = 12;

constexpr Family family_of(Word word) {
    return static_cast<Family>(FamilyField::get(word));
}

/// In a transfer, a size of zero means the largest.
constexpr Rect transfer_area(Word position, Word size) {
    return Rect::at(Column::get(position), Row::get(position),
                    {Column::get(size - 1) + 1, Row::get(size - Row::put(1)) + 1});
}

}  // namespace judder::gp0
