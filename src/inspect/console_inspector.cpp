#include <fmt/format.h>

#include <map>

#include "inspect/command_text.hpp"
#include "inspect/inspector.hpp"
#include "inspect/rewinder.hpp"
#include "inspect/vram_view.hpp"
#include "scene/setting_text.hpp"

namespace judder {

namespace {

constexpr int wrapped_x(int x) {
    return x & (vram_size.width - 1);
}
constexpr int wrapped_y(int y) {
    return y & (vram_size.height - 1);
}

std::optional<Rect> block_written_by(const Command& command) {
    if (const auto* fill = std::get_if<Fill>(&command)) return fill->area;
    if (const auto* upload = std::get_if<Upload>(&command)) return upload->area;
    if (const auto* copy = std::get_if<Copy>(&command))
        return Rect::at(copy->destination.x, copy->destination.y, copy->source.size());
    return std::nullopt;
}

bool writes_block_at(const Command& command, Point pixel) {
    const std::optional<Rect> block = block_written_by(command);
    if (!block) return false;
    const int x = wrapped_x(pixel.x - block->left), y = wrapped_y(pixel.y - block->top);
    if (x >= block->width() || y >= block->height()) return false;
    const auto* upload = std::get_if<Upload>(&command);
    if (upload == nullptr) return true;
    const int word = (y * block->width() + x) / 2 - upload->words_before;
    return word >= 0 && word < std::ssize(upload->words);
}

Clut clut_of(const Command& command) {
    if (const auto* polygon = std::get_if<Polygon>(&command)) return polygon->clut;
    const auto* rectangle = std::get_if<Rectangle>(&command);
    return rectangle != nullptr ? rectangle->clut : Clut();
}

std::string text_of(Pixel pixel) {
    return fmt::format("{:04X} ({},{},{}{})", pixel, channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2),
                       (pixel & mask_bit) != 0 ? " and bit 15" : "");
}

std::vector<vec2> corners_of(const Rect& area) {
    return {{area.left, area.top}, {area.right, area.top}, {area.right, area.bottom}, {area.left, area.bottom}};
}

class ConsoleInspector final : public Inspector {
  public:
    ConsoleInspector(const Frame& frame, const Bytes& start)
        : list_(frame.commands), entries_(list_.entries()), rewinder_(list_, start) {
        Tracer tracer(rewinder_.at(0).rasterizer().environment());
        for (const DrawList::Entry& entry : entries_) {
            environments_.push_back(tracer.environment());
            tracer.step(entry.command);
        }
        frame.area ? void(area_ = *frame.area) : choose_area();
    }

    int count() const override { return static_cast<int>(entries_.size()); }
    std::string text(int command) const override { return describe(entries_[command].command); }
    std::string words(int command) const override { return words_of(entries_[command].command); }
    Origin origin(int command) const override { return entries_[command].origin; }
    Size size() const override { return area_.size(); }

    Shape shape(int command) const override {
        Tracer tracer(environments_[command]);
        const std::span<const Primitive> primitives = tracer.step(entries_[command].command);
        Shape shape;
        const auto add = [&](const Vertex& vertex) {
            shape.on_picture.emplace_back(vertex.position.x, vertex.position.y);
            if (primitives[0].style.has(Style::textured)) shape.on_texture.emplace_back(vertex.uv.u, vertex.uv.v);
        };
        if (const std::optional<Rect> block = block_written_by(entries_[command].command)) {
            shape.on_picture = corners_of(*block);
        } else if (!primitives.empty() && primitives[0].style.has(Style::rectangle)) {
            shape.on_picture = corners_of(primitives[0].bounds());
            if (primitives[0].style.has(Style::textured)) shape.on_texture = corners_of(primitives[0].texel_bounds());
        } else if (!primitives.empty()) {
            add(primitives[0].vertices[0]);
            add(primitives[0].vertices[1]);
            if (primitives.size() > 1) add(primitives[1].vertices[2]);
            if (primitives[0].style.is_triangle()) add(primitives[0].vertices[2]);
        }
        for (vec2& corner : shape.on_picture) corner -= vec2(area_.left, area_.top);
        return shape;
    }

    Image texture(int command) override {
        Tracer tracer(environments_[command]);
        const std::span<const Primitive> primitives = tracer.step(entries_[command].command);
        if (primitives.empty() || !primitives[0].style.has(Style::textured)) return {};
        const Style& style = primitives[0].style;
        const Image page = view_vram(*vram(command), style.page.area(), bits_of(style.page.depth()),
                                     clut_of(entries_[command].command));
        Image windowed(page.size());
        for (int v = 0; v < page.height(); ++v) {
            for (int u = 0; u < page.width(); ++u) {
                const TexCoord uv = style.window.apply(TexCoord::of(u, v));
                windowed.at(u, v) = page.at(uv.u, uv.v);
            }
        }
        return windowed;
    }

    Image picture(int done) override {
        Image image;
        read_picture(*vram(done), area_, true_color_, image);
        return image;
    }

    Image mask(int done) override {
        const Vram& memory = *vram(done);
        Image image(size());
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Point pixel = in_vram(x, y);
                if ((memory.at(pixel.x, pixel.y) & mask_bit) != 0) image.at(x, y) = {255, 255, 255};
            }
        }
        return image;
    }

    const Vram* vram(int done) override { return &rewinder_.at(done).rasterizer().vram(); }

    std::optional<Budget> budget() const override {
        Tracer tracer(environments_.empty() ? Environment() : environments_[0]);
        Budget budget;
        budget.add(list_, tracer);
        return budget;
    }

    void for_each_covered(int done, const VisitPixel& visit) const override {
        for (int command = 0; command < done; ++command) {
            for_each_drawn(command, environments_[command].area(), [&](const Style& /*style*/, const Fragment& at) {
                const int x = wrapped_x(at.x - area_.left), y = wrapped_y(at.y - area_.top);
                if (x < area_.width() && y < area_.height()) visit(command, x, y);
            });
        }
    }

    std::vector<Touch> history(int x, int y) override {
        const Point pixel = in_vram(x, y);
        std::vector<Touch> touches;
        for (int command = 0; command < count(); ++command) {
            if (writes_block_at(entries_[command].command, pixel)) touches.push_back(explain(command, pixel, {}, {}));
            // The drawing area may reach below VRAM, where rows wrap.
            for (const int row : {0, vram_size.height}) {
                const Rect only = Rect::at(pixel.x, pixel.y + row, {1, 1}).intersection(environments_[command].area());
                if (only.empty()) continue;
                for_each_drawn(command, only, [&](const Style& style, const Fragment& fragment) {
                    touches.push_back(explain(command, pixel, style, fragment));
                });
            }
        }
        return touches;
    }

  private:
    /// A recording's picture is the display, unless the frame draws only to another buffer, to be shown later.
    void choose_area() {
        const Display display = rewinder_.at(count()).display();
        area_ = Rect::at(display.x, display.y, display.size());
        std::map<std::array<int, 4>, int> uses;
        bool draws_to_display = false;
        for (int command = 0; command < count(); ++command) {
            Tracer tracer(environments_[command]);
            const std::span<const Primitive> primitives = tracer.step(entries_[command].command);
            const Rect area = environments_[command].area().intersection(whole_vram);
            if (primitives.empty() || primitives[0].style.has(Style::fill) || area.empty()) continue;
            draws_to_display = draws_to_display || primitives[0].bounds().intersection(area).overlaps(area_);
            ++uses[{area.left, area.top, area.right, area.bottom}];
        }
        true_color_ = display.true_color() && (draws_to_display || uses.empty());
        if (draws_to_display || uses.empty()) return;
        const auto [left, top, right, bottom] =
            std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
        area_ = {left, top, right, bottom};
    }

    Point in_vram(int x, int y) const {
        return Point::of(wrapped_x(area_.left + (true_color_ ? x * 3 / 2 : x)), wrapped_y(area_.top + y));
    }

    template <class Visit>
    void for_each_drawn(int command, const Rect& area, const Visit& visit) const {
        Tracer tracer(environments_[command]);
        for (const Primitive& primitive : tracer.step(entries_[command].command)) {
            if (primitive.style.has(Style::fill)) continue;
            for_each_fragment(primitive, area, [&](const Fragment& fragment) { visit(primitive.style, fragment); });
        }
    }

    /// A block transfer has no style.
    Touch explain(int command, Point pixel, std::optional<Style> style, const Fragment& fragment) {
        const Point address = style ? texel_address(style->page, fragment.uv) : Point();
        const Pixel before = vram(command)->at(pixel.x, pixel.y), halfword = vram(command)->at(address.x, address.y);
        const Pixel after = vram(command + 1)->at(pixel.x, pixel.y);
        Touch touch{command, color_of(before), color_of(after), {}};
        const auto note = [&](const char* name, std::string value) {
            touch.facts.emplace_back(name, std::move(value));
        };
        if (style) {
            const PaletteCache::Contents palette = rewinder_.at(command + 1).rasterizer().state().palette;
            style->palette = palette.colors.data();
            const bool textured = style->has(Style::textured);
            const Pixel texel = textured ? texel_color(*style, fragment.uv, halfword) : 0;
            const TexelDepth depth = style->page.depth();
            if (textured) {
                note("texel", fmt::format("{},{} of the {}-bit page, in VRAM at {},{}", fragment.uv.u, fragment.uv.v,
                                          bits_of(depth), address.x, address.y));
                if (palette_size(depth) > 0) {
                    note("CLUT entry",
                         fmt::format("{} of the palette at {},{}", texel_index(depth, fragment.uv, halfword),
                                     palette.clut.x(), palette.clut.y()));
                }
                note("texel colour", text_of(texel));
            }
            note("colour", textured && style->has(Style::raw) ? "unused (raw)" : setting_text::format(fragment.color));
            note("dither",
                 style->has(Style::dithered) ? fmt::format("{:+}", dither_matrix[pixel.y & 3][pixel.x & 3]) : "off");
            note("blend", !style->has(Style::blended)           ? "off"
                          : textured && (texel & mask_bit) == 0 ? "off: the texel lacks bit 15"
                                                                : std::string(formula_of(style->page.blend())));
            const std::optional<Pixel> expected = shade(*style, fragment, texel, before);
            if (!expected)
                note("skipped", textured && texel == 0 ? "the texel is 0000" : "the pixel's mask bit is set");
            if (expected.value_or(before) != after)
                note("differs", "the texture cache held an older texel, or the command drew here twice");
        }
        note("pixel", text_of(before) + " to " + text_of(after));
        return touch;
    }

    const DrawList& list_;
    std::span<const DrawList::Entry> entries_;
    Rewinder rewinder_;
    std::vector<Environment> environments_;  ///< Before each command.
    Rect area_;
    bool true_color_ = false;
};

}  // namespace

std::unique_ptr<Inspector> inspect_console_frame(const Frame& frame, const Bytes& start) {
    return std::make_unique<ConsoleInspector>(frame, start);
}

}  // namespace judder
