#include "inspect/overlay.hpp"

namespace judder {

namespace {

Image draw_overdraw(const Inspector& inspector, int done) {
    Grid<std::size_t> counts(inspector.size());
    inspector.for_each_covered(done, [&](int /*command*/, int x, int y) { ++counts.at(x, y); });
    Image image(counts.size());
    std::ranges::transform(counts.values(), image.values().begin(), [](std::size_t count) {
        return overdraw_colors[std::min(count, overdraw_colors.size() - 1)];
    });
    return image;
}

Image draw_order(const Inspector& inspector, int done) {
    Image image(inspector.size());
    inspector.for_each_covered(done, [&](int command, int x, int y) {
        const auto grey = static_cast<int>(32 + 223LL * (command + 1) / inspector.count());
        image.at(x, y) = Color::of(grey, grey, grey);
    });
    return image;
}

/// An edge shows where one command's pixels meet another's, so hidden edges stay hidden.
Image draw_wireframe(Inspector& inspector, int done) {
    Grid<int> owners(inspector.size(), -1);
    inspector.for_each_covered(done, [&](int command, int x, int y) { owners.at(x, y) = command; });
    Image image = inspector.picture(done);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const bool edge = owners.at(x, y) != owners.at(std::max(x - 1, 0), y) ||
                              owners.at(x, y) != owners.at(x, std::max(y - 1, 0));
            const Color color = image.at(x, y);
            const Color glow = edge ? Color{32, 120, 56} : Color();
            image.at(x, y) = Color::of(color.r / 2 + glow.r, color.g / 2 + glow.g, color.b / 2 + glow.b);
        }
    }
    return image;
}

}  // namespace

Image draw_overlay(Inspector& inspector, Overlay overlay, int done) {
    switch (overlay) {
        case Overlay::overdraw: return draw_overdraw(inspector, done);
        case Overlay::wireframe: return draw_wireframe(inspector, done);
        case Overlay::order: return draw_order(inspector, done);
        case Overlay::mask: return inspector.mask(done);
        case Overlay::picture: break;
    }
    return inspector.picture(done);
}

}  // namespace judder
