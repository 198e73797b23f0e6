#include "bake/texture_job.hpp"

namespace judder {

bool is_cutout(const Image& image) {
    const int reach = std::max(1, std::max(image.width(), image.height()) / 100);
    const int step = std::max(1, reach / 2);
    const auto alpha = [&](int x, int y) {
        return image.at(std::clamp(x, 0, image.width() - 1), std::clamp(y, 0, image.height() - 1)).a;
    };
    int solid = 0, on_edges = 0, in_areas = 0;
    for (int y = 0; y < image.height(); y += step) {
        for (int x = 0; x < image.width(); x += step) {
            const int here = alpha(x, y);
            if (here > 224) ++solid;
            if (here > 224 || here < 32) continue;
            const auto [least, most] =
                std::minmax({alpha(x - reach, y), alpha(x + reach, y), alpha(x, y - reach), alpha(x, y + reach)});
            ++(most - least > 96 ? on_edges : in_areas);
        }
    }
    return 2 * in_areas <= on_edges + solid / 50 && on_edges <= 2 * solid;
}

Image prepare_image(const TextureJob& job, Size size) {
    const AlphaRule& rule = job.request.alpha;
    Image image;
    if (rule.hole_below == 0 && !rule.keep &&
        std::ranges::any_of(job.image->values(), [](Color color) { return color.a != 255; })) {
        // Alpha that the material ignores must not weigh on the colours.
        image = job.image->cropped(job.crop());
        for (Color& color : image.values()) color.a = 255;
        image = resample(image, Rect::at(0, 0, image.size()), size);
    } else {
        image = resample(*job.image, job.crop(), size);
    }
    if (rule.keep) return image;
    for (Color& color : image.values()) {
        const float alpha = static_cast<float>(color.a) / 255 * rule.factor;
        const auto weighed = [&](int i) {
            return static_cast<int>(
                std::lround(static_cast<float>(color[i]) * (rule.premultiply ? std::min(alpha, 1.0F) : 1)));
        };
        color = Color::of(weighed(0), weighed(1), weighed(2),
                          alpha < rule.hole_below   ? hole_alpha
                          : alpha < rule.solid_from ? blended_alpha
                                                    : solid_alpha);
    }
    return image;
}

}  // namespace judder
