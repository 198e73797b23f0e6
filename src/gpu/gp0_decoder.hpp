#pragma once

#include "gpu/gp0_format.hpp"

namespace judder {

/// Turns GP0 words into typed commands. A command may be split anywhere between calls.
struct Gp0Decoder {
    enum class Expecting : std::uint8_t { command, upload_data, polyline_vertex };

    Expecting expecting = Expecting::command;
    std::array<Word, gp0::longest_command> partial{};  ///< The start of a command or vertex that is not yet whole.
    std::uint32_t partial_count = 0;
    Rect upload_area;
    int upload_words_done = 0;
    Line last_segment;

    bool idle() const { return expecting == Expecting::command && partial_count == 0; }

    /// Calls `sink(command)` for each command that `words` completes, and for each part of an upload.
    template <class Sink>
    void decode(std::span<const Word> words, Sink& sink) {
        const Word* next = words.data();
        const Word* const end = next + words.size();
        while (next < end) {
            if (expecting == Expecting::upload_data) {
                next = take_upload_data(next, end, sink);
                continue;
            }
            const Word first = partial_count > 0 ? partial[0] : *next;
            const std::size_t length =
                expecting == Expecting::command ? gp0::lengths[Opcode::get(first)] : vertex_length(first);
            const Word* whole = next;
            if (partial_count == 0 && length <= static_cast<std::size_t>(end - next)) [[likely]] {
                next += length;
            } else {
                partial[partial_count++] = *next++;
                if (partial_count < length) continue;
                partial_count = 0;
                whole = partial.data();
            }
            expecting == Expecting::command ? execute(whole, sink) : continue_polyline(whole, sink);
        }
    }

  private:
    std::size_t vertex_length(Word first) const {
        return last_segment.options.has(Options::shaded) && !gp0::ends_polyline(first) ? 2 : 1;
    }

    template <class Sink>
    const Word* take_upload_data(const Word* next, const Word* end, Sink& sink) {
        Upload upload{upload_area, {}, upload_words_done};
        const auto count =
            static_cast<int>(std::min<std::ptrdiff_t>(end - next, upload.total_words() - upload_words_done));
        upload.words = {next, next + count};
        upload_words_done += count;
        if (upload_words_done == upload.total_words()) expecting = Expecting::command;
        sink(upload);
        return next + count;
    }

    template <class Sink>
    void continue_polyline(const Word* words, Sink& sink) {
        if (gp0::ends_polyline(words[0])) {
            expecting = Expecting::command;
            return;
        }
        auto& [from, to] = last_segment.ends;
        from = to;
        if (last_segment.options.has(Options::shaded)) to.color = Color::from_word(*words++);
        to.position = Point::decode(*words);
        sink(last_segment);
    }

    static constexpr Options options_of(Word word) { return {static_cast<std::uint8_t>(gp0::OptionsField::get(word))}; }

    template <bool Shaded, bool Textured>
    [[gnu::always_inline]] static Vertex vertex_at(const Word* words, std::size_t index) {
        constexpr std::size_t stride = 1 + (Shaded ? 1 : 0) + (Textured ? 1 : 0);
        const Word* at = words + index * stride;
        return {Point::decode(at[1]), Color::from_word(Shaded ? at[0] : words[0]),
                TexCoord::decode(Textured ? at[2] : 0)};
    }

    template <bool Shaded, bool Textured, class Sink>
    [[gnu::always_inline]] static void polygon(const Word* words, Sink& sink) {
        Polygon polygon;
        // Restating what the template knows lets the compiler drop the sink's tests of these bits.
        polygon.options = options_of(words[0]).with(Options::shaded, Shaded).with(Options::textured, Textured);
        polygon.vertices = {vertex_at<Shaded, Textured>(words, 0), vertex_at<Shaded, Textured>(words, 1),
                            vertex_at<Shaded, Textured>(words, 2), Vertex{}};
        if (polygon.options.has(Options::quad)) polygon.vertices[3] = vertex_at<Shaded, Textured>(words, 3);
        if constexpr (Textured) {
            polygon.clut = Clut::decode(HighHalf::get(words[2]));
            polygon.page = TexturePage::decode(HighHalf::get(words[Shaded ? 5 : 4]));
        }
        sink(polygon);
    }

    template <class Sink>
    [[gnu::always_inline]] void line(const Word* words, Sink& sink) {
        const Options options = options_of(words[0]);
        const Vertex end =
            options.has(Options::shaded) ? vertex_at<true, false>(words, 1) : vertex_at<false, false>(words, 1);
        const Line segment{{vertex_at<false, false>(words, 0), end},
                           {static_cast<std::uint8_t>(options.bits & (Options::shaded | Options::blended))}};
        if (options.has(Options::quad)) {
            last_segment = segment;
            expecting = Expecting::polyline_vertex;
        }
        sink(segment);
    }

    [[gnu::always_inline]] static Rectangle rectangle(const Word* words) {
        Rectangle rectangle{
            vertex_at<false, false>(words, 0), {}, options_of(words[0] & ~gp0::RectangleSize::mask), {}};
        const Word* size = words + 2;
        if (rectangle.options.has(Options::textured)) {
            rectangle.corner.uv = TexCoord::decode(words[2]);
            rectangle.clut = Clut::decode(HighHalf::get(*size++));
        }
        const int side = gp0::fixed_sides[gp0::RectangleSize::get(words[0])];
        rectangle.size = side != 0 ? Size{side, side} : Size{gp0::Column::get(*size), gp0::Row::get(*size)};
        return rectangle;
    }

    static constexpr Fill fill(const Word* words) {
        const Size size{round_up(gp0::Column::get(words[2]), Fill::column_step), gp0::Row::get(words[2])};
        return {Rect::at(gp0::Column::get(words[1]) & -Fill::column_step, gp0::Row::get(words[1]), size),
                Color::from_word(words[0])};
    }

    template <class Sink>
    [[gnu::always_inline]] void execute(const Word* words, Sink& sink) {
        const Options options = options_of(words[0]);
        switch (gp0::family_of(words[0])) {
            case gp0::Family::polygon:
                if (options.has(Options::textured)) {
                    return options.has(Options::shaded) ? polygon<true, true>(words, sink)
                                                        : polygon<false, true>(words, sink);
                }
                return options.has(Options::shaded) ? polygon<true, false>(words, sink)
                                                    : polygon<false, false>(words, sink);
            case gp0::Family::line: return line(words, sink);
            case gp0::Family::rectangle: return sink(rectangle(words));
            case gp0::Family::copy:
                return sink(Copy{gp0::transfer_area(words[1], words[3]),
                                 Point::of(gp0::Column::get(words[2]), gp0::Row::get(words[2]))});
            case gp0::Family::upload:
                upload_area = gp0::transfer_area(words[1], words[2]);
                upload_words_done = 0;
                expecting = Expecting::upload_data;
                return;
            case gp0::Family::read_back: return sink(ReadBack{gp0::transfer_area(words[1], words[2])});
            case gp0::Family::misc:
            case gp0::Family::environment: return execute_by_opcode(words, sink);
        }
    }

    template <class Sink>
    static void execute_by_opcode(const Word* words, Sink& sink) {
        switch (Opcode::get(words[0])) {
            case gp0::clear_caches_opcode: return sink(ClearCaches{});
            case gp0::fill_opcode: return sink(fill(words));
            case gp0::interrupt_opcode: return sink(RequestInterrupt{});
            case 0xE1: return sink(SetDrawMode::decode(words[0]));
            case 0xE2: return sink(SetTextureWindow::decode(words[0]));
            case 0xE3: return sink(SetAreaStart::decode(words[0]));
            case 0xE4: return sink(SetAreaEnd::decode(words[0]));
            case 0xE5: return sink(SetOffset::decode(words[0]));
            case 0xE6: return sink(SetMask::decode(words[0]));
            default: return;  // The rest do nothing.
        }
    }
};

}  // namespace judder
