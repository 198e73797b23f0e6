#include <fmt/format.h>

#include "inspect/command_text.hpp"
#include "inspect/inspector.hpp"
#include "raster/fine_rasterizer.hpp"
#include "scene/setting_text.hpp"

namespace judder {

namespace {

/// The corners' weights at a pixel's centre, if the triangle covers it. A centre on an edge belongs to the triangle
/// below or right of it.
std::optional<dvec3> weights_at(const FineTriangle& triangle, int x, int y) {
    dvec3 weights(0);
    for (int i = 0; i < 3; ++i) {
        const FineVertex &from = triangle.vertices[(i + 1) % 3], &to = triangle.vertices[(i + 2) % 3];
        const dvec2 at(x + 0.5 + 1e-5, y + 0.5 + 1e-8);
        weights[i] = (from.x - at.x) * (to.y - at.y) - (to.x - at.x) * (from.y - at.y);
    }
    weights /= weights.x + weights.y + weights.z;
    return glm::all(glm::greaterThan(weights, dvec3(0))) ? std::optional(weights) : std::nullopt;
}

class RelaxedInspector final : public Inspector {
  public:
    explicit RelaxedInspector(const FineList& list) : list_(list), part_(list) {}

    int count() const override { return static_cast<int>(list_.triangles.size()); }
    std::string words(int /*command*/) const override { return {}; }
    Origin origin(int command) const override { return list_.triangles[command].origin; }
    Size size() const override { return list_.size; }
    const Vram* vram(int /*done*/) override { return nullptr; }
    std::optional<Budget> budget() const override { return std::nullopt; }

    std::string text(int command) const override {
        const bool textured = style_of(command).texture != nullptr;
        std::string text = textured ? "triangle textured" : "triangle";
        for (const FineVertex& corner : list_.triangles[command].vertices) {
            text += fmt::format(" ({:.2f},{:.2f} {}{})", corner.x, corner.y, setting_text::format(corner.color),
                                textured ? fmt::format(" uv {:.3f},{:.3f}", corner.u, corner.v) : "");
        }
        return text;
    }

    Shape shape(int command) const override {
        Shape shape;
        const FineTexture* texture = style_of(command).texture;
        const auto& corners = list_.triangles[command].vertices;
        const vec2 tile = glm::floor(
            vec2(corners[0].u + corners[1].u + corners[2].u, corners[0].v + corners[1].v + corners[2].v) / 3.0F);
        for (const FineVertex& corner : corners) {
            shape.on_picture.emplace_back(corner.x, corner.y);
            if (texture != nullptr)
                shape.on_texture.push_back((vec2(corner.u, corner.v) - tile) *
                                           vec2(texture->size.width, texture->size.height));
        }
        return shape;
    }

    Image texture(int command) override {
        const FineTexture* texture = style_of(command).texture;
        return texture != nullptr ? texture->stack.cropped(Rect::at(1, 1, texture->size)) : Image();
    }

    Image picture(int done) override {
        part_.triangles.assign(list_.triangles.begin(), list_.triangles.begin() + done);
        part_.sky_count = std::min<std::size_t>(list_.sky_count, done);
        return draw_part();
    }

    Image mask(int done) override {
        Image image(size());
        for_each_covered(done, [&](int command, int x, int y) {
            const SetMask mask = style_of(command).mask;
            if (!mask.check || image.at(x, y) == Color()) image.at(x, y) = mask.set ? Color{255, 255, 255} : Color();
        });
        return image;
    }

    void for_each_covered(int done, const VisitPixel& visit) const override {
        for (int command = 0; command < done; ++command) {
            const auto& [a, b, c] = list_.triangles[command].vertices;
            const auto [left, right] = std::minmax({a.x, b.x, c.x});
            const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
            const Rect box = Rect{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right) + 1,
                                  static_cast<int>(bottom) + 1}
                                 .intersection(Rect::at(0, 0, size()));
            for (int y = box.top; y < box.bottom; ++y) {
                for (int x = box.left; x < box.right; ++x) {
                    if (weights_at(list_.triangles[command], x, y)) visit(command, x, y);
                }
            }
        }
    }

    // Triangles that miss the pixel cannot change it, so only those that cover it are drawn.
    std::vector<Touch> history(int x, int y) override {
        Color color = picture(0).at(x, y);
        std::vector<Touch> touches;
        for (int command = 0; command < count(); ++command) {
            const std::optional<dvec3> weights = weights_at(list_.triangles[command], x, y);
            if (!weights) continue;
            part_.triangles.push_back(list_.triangles[command]);
            if (std::cmp_less(command, list_.sky_count)) ++part_.sky_count;
            const Color before = std::exchange(color, draw_part().at(x, y));
            touches.push_back(explain({command, before, color, {}}, *weights));
        }
        return touches;
    }

  private:
    const FineStyle& style_of(int command) const { return list_.styles[list_.triangles[command].style]; }

    Image draw_part() {
        Image image;
        rasterizer_.draw(part_, image);
        return image;
    }

    Touch explain(Touch touch, const dvec3& weights) const {
        const auto& [a, b, c] = list_.triangles[touch.command].vertices;
        const FineStyle& style = style_of(touch.command);
        const auto mixed = [&](double first, double second, double third) {
            return glm::dot(weights, {first, second, third});
        };
        constexpr std::array mixings{"off", "", "checker", "alpha"};
        touch.facts = {{"nearness", fmt::format("{:.5g}", mixed(a.nearness, b.nearness, c.nearness))},
                       {"blend", std::string(style.mixing == FineStyle::Mixing::console
                                                 ? formula_of(style.blend)
                                                 : mixings[static_cast<std::size_t>(style.mixing)])},
                       {"pixel", setting_text::format(touch.before) + " to " + setting_text::format(touch.after)}};
        return touch;
    }

    const FineList& list_;
    FineList part_;
    FineRasterizer rasterizer_;
};

}  // namespace

std::unique_ptr<Inspector> inspect_relaxed_frame(const FineList& list) {
    return std::make_unique<RelaxedInspector>(list);
}

}  // namespace judder
