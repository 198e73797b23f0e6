#include "doom/hud.hpp"

#include <fmt/format.h>

namespace judder::doom {

namespace {

constexpr Size pc_bar_size{320, 32};
constexpr std::array weapon_sprites{"", "PUNG", "SAWG", "PISG", "SHTG", "SHT2", "CHGG", "MISG", "PLSG", "BFGG"};

const Picture* narrowed(Art& art, const Picture* picture, int height_in_quarters = 4) {
    if (picture == nullptr) return nullptr;
    return &art.keep(resized(*picture, {ceil_div(picture->width() * 4, 5), picture->height() * height_in_quarters / 4},
                             art.palettes()[0]));
}

/// As at the start of a game. Places are those of the PC's bar.
Picture compose_bar(Art& art) {
    Picture bar{"status bar", Grid<std::uint8_t>(pc_bar_size)};
    const auto put = [&](const std::string& name, int x, int y) {
        if (const Picture* patch = art.patch(name)) bar.stamp(*patch, x - patch->left, y - patch->top);
    };
    const auto put_number = [&](const char* font, int number, int right, int y) {
        const Picture* zero = art.patch(fmt::format("{}0", font));
        const std::string digits = fmt::to_string(number);
        for (int i = 0; zero != nullptr && i < std::ssize(digits); ++i)
            put(fmt::format("{}{}", font, digits[i]), right - (static_cast<int>(digits.size()) - i) * zero->width(), y);
    };
    put("STBAR", 0, 0);
    put("STARMS", 104, 0);
    for (const auto& [number, right] : {std::pair{50, 44}, {100, 90}, {0, 221}}) put_number("STTNUM", number, right, 3);
    for (const int x : {90, 221}) put("STTPRCNT", x, 3);
    for (int slot = 0; slot < 6; ++slot)
        put(fmt::format("{}{}", slot == 0 ? "STYSNUM" : "STGNUM", slot + 2), 111 + slot % 3 * 12, 4 + slot / 3 * 10);
    for (int row = 0; const int most : {200, 50, 50, 300}) {
        put_number("STYSNUM", row == 0 ? 50 : 0, 288, 5 + 6 * row);
        put_number("STYSNUM", most, 314, 5 + 6 * row++);
    }
    return bar;
}

}  // namespace

Hud Hud::of(Art& art, const Settings& settings) {
    Hud hud;
    if (!settings.title.empty()) {
        hud.title = narrowed(art, art.patch(name_from(settings.title)));
        if (hud.title == nullptr) throw Error("it has no picture \"" + settings.title + "\"", "Try --title M_DOOM");
    }
    if (settings.weapon != Weapon::none)
        hud.weapon = narrowed(art, art.sprite(weapon_sprites[static_cast<std::size_t>(settings.weapon)], 'A').sides[0]);
    if (!settings.status_bar) return hud;
    const Picture bar = compose_bar(art);
    hud.bar = narrowed(art, &bar, 5);
    for (std::size_t i = 0; i < hud.faces.size(); ++i)
        hud.faces[i] = narrowed(art, art.patch(fmt::format("STFST0{}", i)), 5);
    return hud;
}

}  // namespace judder::doom
