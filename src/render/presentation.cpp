#include "render/presentation.hpp"

#include "base/math.hpp"

namespace judder {

int scale_for(Size frame, int lines) {
    return std::max((lines + frame.height / 2) / frame.height, 1);
}

Size shown_size(Size frame, double pixel_aspect, int scale) {
    if (scale == 1) return frame;
    return {std::max(static_cast<int>(std::lround(frame.width * pixel_aspect * scale)), 1), frame.height * scale};
}

Image through_crt(const Image& frame, Size size, double strength) {
    const auto amount = static_cast<float>(strength);
    const bool has_room = size.height >= 2 * frame.height();
    Image result(size);
    std::vector<vec4> line(size.width);
    for (int y = 0, blurred_row = -1; y < size.height; ++y) {
        const double place = (y + 0.5) * frame.height() / size.height;
        const auto row = static_cast<int>(place);
        for (int x = 0; x < size.width && row != blurred_row; ++x) {
            const float across =
                (static_cast<float>(x) + 0.5F) * static_cast<float>(frame.width()) / static_cast<float>(size.width);
            const auto at = [&](float offset) {
                const float column = std::clamp(across + offset - 0.5F, 0.0F, static_cast<float>(frame.width() - 1));
                const auto left = static_cast<int>(column);
                return glm::mix(unit_color(frame.at(left, row)),
                                unit_color(frame.at(std::min(left + 1, frame.width() - 1), row)),
                                column - static_cast<float>(left));
            };
            const Color sharp = frame.at(static_cast<int>(across), row);
            vec3 mask(1 - (has_room ? 0.12F * amount : 0));
            mask[x % 3] += has_room ? 0.36F * amount : 0;
            line[x] = {glm::mix(unit_color(sharp), (at(-0.5F) + at(0.5F)) / 2.0F, amount) * mask * 255.0F, sharp.a};
        }
        blurred_row = row;
        // The beam is brightest a little above the line's middle, so that two rows a line still differ.
        const auto beam =
            static_cast<float>(1 + (has_room ? 0.3 * strength * std::cos(2 * pi * (place - row - 0.3)) : 0));
        for (int x = 0; x < size.width; ++x) {
            result.at(x, y) = rounded_color(vec3(line[x]) * beam);
            result.at(x, y).a = static_cast<std::uint8_t>(line[x].a);
        }
    }
    return result;
}

Image with_alpha(const Image& on_black, const Image& on_white) {
    Image result(on_black.size());
    std::ranges::transform(on_black.values(), on_white.values(), result.values().begin(), [](Color dark, Color light) {
        // The channel in which the background shows least.
        const int alpha = std::min(255 - std::min({light.r - dark.r, light.g - dark.g, light.b - dark.b}), 255);
        const auto unmixed = [&](int i) { return alpha == 0 ? 0 : std::min(dark[i] * 255 / alpha, 255); };
        return Color::of(unmixed(0), unmixed(1), unmixed(2), alpha);
    });
    return result;
}

void split_screen(Image& picture, const Image& other, int column) {
    if (column < picture.width())
        picture.paste(other.cropped({column, 0, picture.width(), picture.height()}), column, 0);
}

}  // namespace judder
