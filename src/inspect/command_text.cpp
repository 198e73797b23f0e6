#include "inspect/command_text.hpp"

#include <fmt/format.h>

#include "gpu/display.hpp"
#include "gpu/gp0_encoder.hpp"
#include "scene/setting_text.hpp"

namespace judder {

namespace {

constexpr std::size_t most_words_shown = 12;

std::string when(bool condition, const char* text) {
    return condition ? text : "";
}

std::string text_of(const Rect& area) {
    return fmt::format("{}x{} at {},{}", area.width(), area.height(), area.left, area.top);
}

std::string text_of(TexturePage page) {
    return fmt::format("page {},{} {}-bit", page.x(), page.y(), bits_of(page.depth()));
}

std::string text_of(Clut clut) {
    return fmt::format("CLUT {},{}", clut.x(), clut.y());
}

std::string options_text(Options options) {
    const bool textured = options.has(Options::textured);
    return when(textured, " textured") + when(textured && options.has(Options::raw), " raw") +
           when(options.has(Options::blended), " blended");
}

std::string corners_text(std::span<const Vertex> corners, bool shaded, bool textured) {
    std::string text;
    for (const Vertex& corner : corners) {
        text += fmt::format(" ({},{}", corner.position.x, corner.position.y);
        if (shaded || &corner == corners.data()) text += " " + setting_text::format(corner.color);
        text += textured ? fmt::format(" uv {},{})", corner.uv.u, corner.uv.v) : ")";
    }
    return text;
}

struct Describer {
    std::string operator()(const Polygon& polygon) const {
        const bool shaded = polygon.options.has(Options::shaded), textured = polygon.options.has(Options::textured);
        std::string text = (polygon.corners() == 4 ? "quad" : "triangle") + when(shaded, " Gouraud") +
                           options_text(polygon.options) +
                           corners_text(std::span(polygon.vertices).first(polygon.corners()), shaded, textured);
        if (textured) text += " " + text_of(polygon.page);
        if (textured && palette_size(polygon.page.depth()) > 0) text += " " + text_of(polygon.clut);
        return text;
    }
    std::string operator()(const Line& line) const {
        const bool shaded = line.options.has(Options::shaded);
        return "line" + when(shaded, " Gouraud") + options_text(line.options.with(Options::textured, false)) +
               corners_text(line.ends, shaded, false);
    }
    std::string operator()(const Rectangle& rectangle) const {
        const bool textured = rectangle.options.has(Options::textured);
        return "rectangle " + setting_text::format(rectangle.size) + options_text(rectangle.options) +
               corners_text({&rectangle.corner, 1}, false, textured) + (textured ? " " + text_of(rectangle.clut) : "");
    }
    std::string operator()(const Fill& fill) const {
        return "fill " + text_of(fill.area) + " " + setting_text::format(fill.color);
    }
    std::string operator()(const Copy& copy) const {
        return fmt::format("copy {} to {},{}", text_of(copy.source), copy.destination.x, copy.destination.y);
    }
    std::string operator()(const Upload& upload) const {
        return "upload " + text_of(upload.area) + when(upload.words_before > 0, ", continued");
    }
    std::string operator()(const ReadBack& read_back) const { return "read back " + text_of(read_back.area); }
    std::string operator()(ClearCaches /*clear*/) const { return "clear caches"; }
    std::string operator()(RequestInterrupt /*request*/) const { return "request interrupt"; }
    std::string operator()(Control control) const {
        constexpr std::array names{"reset",           "reset commands", "acknowledge interrupt",
                                   "display on/off",  "DMA direction",  "display start",
                                   "display columns", "display lines",  "display mode"};
        const std::size_t opcode = Gp1Opcode::get(control.word);
        Display display;
        display.apply(control.word);
        if (opcode == gp1_start) return fmt::format("GP1 display start {},{}", display.x, display.y);
        if (opcode == gp1_enable) return "GP1 display " + setting_text::format(display.enabled);
        return opcode < names.size() ? fmt::format("GP1 {}", names[opcode]) : fmt::format("GP1({:02X}h)", opcode);
    }
    std::string operator()(const SetDrawMode& mode) const {
        return fmt::format("draw mode {}, blend {}{}{}{}", text_of(mode.page), formula_of(mode.page.blend()),
                           when(mode.dither, ", dither"), when(mode.flip_x, ", flip x"), when(mode.flip_y, ", flip y"));
    }
    std::string operator()(SetTextureWindow window) const {
        if (window.mask_x == 0 && window.mask_y == 0) return "texture window off";
        return fmt::format("texture window mask {},{} offset {},{}", window.mask_x * 8, window.mask_y * 8,
                           window.offset_x * 8, window.offset_y * 8);
    }
    std::string operator()(SetAreaStart at) const { return fmt::format("drawing area from {},{}", at.x, at.y); }
    std::string operator()(SetAreaEnd at) const { return fmt::format("drawing area to {},{}", at.x, at.y); }
    std::string operator()(SetOffset by) const { return fmt::format("drawing offset {},{}", by.x, by.y); }
    std::string operator()(SetMask mask) const {
        return fmt::format("mask set {}, check {}", setting_text::format(mask.set), setting_text::format(mask.check));
    }
};

}  // namespace

std::string describe(const Command& command) {
    return std::visit(Describer(), command);
}

std::string words_of(const Command& command) {
    std::vector<Word> words;
    if (const auto* control = std::get_if<Control>(&command)) words.push_back(control->word);
    encode(command, words);
    const std::size_t shown = std::min(words.size(), most_words_shown);
    return fmt::format("{:08X}{}", fmt::join(std::span(words).first(shown), " "),
                       shown < words.size() ? fmt::format(" and {} more", words.size() - shown) : "");
}

std::string_view formula_of(Blend blend) {
    return std::array{"B/2 + F/2", "B + F", "B - F", "B + F/4"}[static_cast<std::size_t>(blend)];
}

}  // namespace judder
