#include "doom/thing_types.hpp"

#include <algorithm>
#include <array>

namespace judder::doom {

namespace {

// clang-format off
constexpr auto types = std::to_array<ThingType>({
    // Monsters.
    {3004, "POSS", "AB", 10}, {9, "SPOS", "AB", 10}, {65, "CPOS", "AB", 10}, {3001, "TROO", "AB", 10},
    {3002, "SARG", "AB", 10}, {spectre, "SARG", "AB", 10}, {3006, "SKUL", "ab", 10}, {3005, "HEAD"},
    {69, "BOS2", "AB", 10}, {3003, "BOSS", "AB", 10}, {68, "BSPI", "AB", 10}, {71, "PAIN"}, {66, "SKEL", "AB", 10},
    {67, "FATT", "AB", 15}, {64, "VILE", "AB", 10}, {16, "CYBR", "AB", 10}, {7, "SPID", "AB", 10},
    {84, "SSWV", "AB", 10}, {72, "KEEN", "A", 6, 72}, {88, "BBRN"},
    // Weapons and ammunition.
    {2005, "CSAW"}, {2001, "SHOT"}, {82, "SGN2"}, {2002, "MGUN"}, {2003, "LAUN"}, {2004, "PLAS"}, {2006, "BFUG"},
    {2007, "CLIP"}, {2048, "AMMO"}, {2008, "SHEL"}, {2049, "SBOX"}, {2010, "ROCK"}, {2046, "BROK"}, {2047, "CELL"},
    {17, "CELP"}, {8, "BPAK"},
    // Health, armour, powers and keys.
    {2011, "STIM"}, {2012, "MEDI"}, {2014, "BON1", "ABCDCB"}, {2015, "BON2", "ABCDCB"}, {2018, "ARM1", "Ab"},
    {2019, "ARM2", "Ab"}, {2013, "SOUL", "abcdcb"}, {83, "MEGA", "abcd"}, {2022, "PINV", "abcd"}, {2023, "PSTR", "a"},
    {2024, "PINS", "abcd"}, {2025, "SUIT", "a"}, {2026, "PMAP", "abcdcb"}, {2045, "PVIS", "aB"},
    {5, "BKEY", "Ab", 10}, {13, "RKEY", "Ab", 10}, {6, "YKEY", "Ab", 10}, {40, "BSKU", "Ab", 10},
    {38, "RSKU", "Ab", 10}, {39, "YSKU", "Ab", 10},
    // Lights and scenery.
    {2035, "BAR1", "AB"}, {70, "FCAN", "abc", 4}, {2028, "COLU", "a"}, {85, "TLMP", "abcd", 4}, {86, "TLP2", "abcd", 4},
    {34, "CAND", "a"}, {35, "CBRA", "a"}, {44, "TBLU", "abcd", 4}, {45, "TGRN", "abcd", 4}, {46, "TRED", "abcd", 4},
    {55, "SMBT", "abcd", 4}, {56, "SMGT", "abcd", 4}, {57, "SMRT", "abcd", 4}, {48, "ELEC"}, {30, "COL1"}, {31, "COL2"},
    {32, "COL3"}, {33, "COL4"}, {36, "COL5", "AB", 14}, {37, "COL6"}, {41, "CEYE", "abcb"}, {42, "FSKU", "abc"},
    {43, "TRE1"}, {54, "TRE2"}, {47, "SMIT"},
    // Remains.
    {25, "POL1"}, {26, "POL6", "AB", 7}, {27, "POL4"}, {28, "POL2"}, {29, "POL3", "ab"}, {24, "POL5"}, {79, "POB1"},
    {80, "POB2"}, {81, "BRS1"}, {10, "PLAY", "W"}, {12, "PLAY", "W"}, {15, "PLAY", "N"}, {18, "POSS", "L"},
    {19, "SPOS", "L"}, {20, "TROO", "M"}, {21, "SARG", "N"}, {22, "HEAD", "L"},
    {49, "GOR1", "ABCB", 10, 68}, {63, "GOR1", "ABCB", 10, 68}, {50, "GOR2", "A", 6, 84}, {59, "GOR2", "A", 6, 84},
    {51, "GOR3", "A", 6, 84}, {61, "GOR3", "A", 6, 52}, {52, "GOR4", "A", 6, 68}, {60, "GOR4", "A", 6, 68},
    {53, "GOR5", "A", 6, 52}, {62, "GOR5", "A", 6, 52}, {73, "HDB1", "A", 6, 88}, {74, "HDB2", "A", 6, 88},
    {75, "HDB3", "A", 6, 64}, {76, "HDB4", "A", 6, 64}, {77, "HDB5", "A", 6, 64}, {78, "HDB6", "A", 6, 64}});
// clang-format on

}  // namespace

const ThingType* find_thing_type(int number) {
    const auto* found = std::ranges::find(types, number, &ThingType::number);
    return found != types.end() ? found : nullptr;
}

}  // namespace judder::doom
