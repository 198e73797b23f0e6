#include "support/random_stream.hpp"

#include <random>

#include "gpu/gp0_format.hpp"

namespace judder::test {

namespace {

enum class Character { ordinary, extreme, self_sampling, one_page };

class Generator {
  public:
    Generator(unsigned seed, const StreamOptions& options)
        : random_(seed), character_(static_cast<Character>(seed % 4)), options_(options) {}

    std::vector<Word> run() {
        noise();
        area();
        draw_mode();
        for (int i = 0; i < options_.commands; ++i) command();
        return std::move(words_);
    }

  private:
    Word any() { return static_cast<Word>(random_()); }
    int below(int limit) { return static_cast<int>(any() % limit); }
    bool one_in(int count) { return below(count) == 0; }
    static Word pair(int x, int y) { return LowHalf::put(x) | HighHalf::put(y); }
    void put(std::initializer_list<Word> words) { words_.insert(words_.end(), words); }
    bool extreme() const { return character_ == Character::extreme; }
    bool crowded() const { return character_ == Character::self_sampling || character_ == Character::one_page; }

    void data(int pixels) {
        for (int i = 0; i < (pixels + 1) / 2; ++i) put({any() & (one_in(8) ? 0xFFFF : ~0U)});
    }

    void noise() {
        put({0xA000'0000, 0, pair(136, 72)});
        data(136 * 72);
        for (int width = 136; width < 1024; width *= 2)
            put({0x8000'0000, 0, pair(width, 0), pair(std::min(width, 1024 - width), 72)});
        for (int height = 72; height < 512; height *= 2)
            put({0x8000'0000, 0, pair(0, height), pair(1024, std::min(height, 512 - height))});
    }

    Word page() {
        if (character_ == Character::one_page && !one_in(60)) return (any() & 0x60) | (one_in(2) ? 0x80 : 0x100);
        if (crowded()) return (any() & 0x1E0) | below(2);
        if (character_ == Character::ordinary) return (any() & 0x1F0) | (6 + below(7));
        return any() & 0x1FF;
    }

    Word clut() {
        Word bits = crowded() ? Clut::at(16 * below(4), below(3) * 20).bits : any() & 0x7FFF;
        if (character_ == Character::ordinary) bits = Clut::at(384 + 16 * below(20), below(512)).bits;
        return bits;
    }

    /// Mednafen reloads a palette that the console keeps, so the stream empties the caches there.
    void avoid_palette_quirk(Word next_clut) {
        const int depth = TexturePage::Depth::get(page_);
        if (depth > 1) return;
        if (options_.for_mednafen && depth == 0 && palette_depth_ == 1 && next_clut == clut_) put({0x0100'0000});
        clut_ = next_clut;
        palette_depth_ = depth;
    }

    void draw_mode() {
        page_ = page();
        put({0xE100'0400 | page_ | (any() & (one_in(3) ? 0x3200 : 0x200))});
    }

    void area() {
        Rect area = Rect::at(below(9), below(9), {crowded() ? 60 + below(200) : 300 + below(20), 200 + below(280)});
        SetOffset offset{below(30), below(30)};
        if (extreme()) {
            const bool tall = one_in(4);
            area = {below(300), below(200), one_in(2) ? 1023 : below(1024),
                    tall        ? 400 + below(624)
                    : one_in(2) ? 511
                                : below(512)};
            offset = SetOffset::decode(one_in(3) ? 0 : any());
            if (tall && options_.for_mednafen) offset = {};
        }
        put({SetAreaStart{area.left, area.top}.encode(), SetAreaEnd{area.right, area.bottom}.encode(),
             offset.encode()});
    }

    void choose_place() {
        constexpr std::array spreads{2, 5, 12, 30, 90, 300};
        spread_ = {spreads[below(6)], spreads[below(6)]};
        centre_ = Point::of(below(crowded() ? 150 : 340) - 10, below(crowded() ? 150 : 400) - 10);
        if (!extreme()) return;
        centre_ = Point::decode(any());
        if (one_in(6)) spread_ = {1024 + below(2), 512 + below(2)};
    }

    int around(int centre, int spread) {
        return centre - spread / 2 + (spread > 500 && one_in(2) ? below(2) * (spread - 1) : below(spread));
    }

    Word position() {
        const int x = around(centre_.x, spread_.width);
        const Word word = pair(x, around(centre_.y, spread_.height));
        const Word noisy = extreme() && one_in(4) ? word ^ (any() & 0xF800'F800) : word;
        return gp0::ends_polyline(noisy) ? word : noisy;
    }

    Word color() { return one_in(6) ? 0x80'8080 : any() & 0xFF'FFFF; }
    Word uv() { return any() & (one_in(2) ? 0xFFFF : 0x3F3F); }

    void polygon(Word opcode) {
        const Options options{static_cast<std::uint8_t>(opcode & 31)};
        std::array<Word, 4> attributes{clut(), 0, any(), any()};
        if (options.has(Options::textured)) {
            attributes[1] = page_ = page();
            avoid_palette_quirk(attributes[0]);
        }
        put({opcode << 24 | color()});
        for (int i = 0; i < (options.has(Options::quad) ? 4 : 3); ++i) {
            if (i > 0 && options.has(Options::shaded)) put({color()});
            put({position()});
            if (options.has(Options::textured)) put({uv() | attributes[i] << 16});
        }
    }

    void line(Word opcode) {
        const bool many = (opcode & Options::quad) != 0;
        put({opcode << 24 | color(), position()});
        for (int left = many ? 1 + below(4) : 1; left > 0; --left) {
            if ((opcode & Options::shaded) != 0) put({color()});
            put({position()});
        }
        if (many) put({0x5000'5000 | (any() & 0x0FFF'0FFF)});
    }

    Word size() {
        return extreme() && one_in(25) ? any() : pair(below(spread_.width % 500 + 1), below(spread_.height % 200 + 1));
    }

    void rectangle(Word opcode) {
        const bool textured = (opcode & Options::textured) != 0;
        const Word palette = clut();
        if (textured) avoid_palette_quirk(palette);
        put({opcode << 24 | color(), position()});
        if (textured) put({uv() | palette << 16});
        if ((opcode & 0x18) == 0) put({size()});
    }

    void transfer() {
        switch (below(character_ == Character::one_page ? 1 : 5)) {
            case 0: put({0x0200'0000 | color(), position(), size()}); break;
            case 1: put({0x8000'0000 | any() >> 3, position(), position(), size()}); break;
            case 2: put({0xC000'0000 | any() >> 3, position(), pair(1 + below(5), 1 + below(5))}); break;
            case 3: put({0x0100'0000}); break;
            default: {
                const Size size{1 + below(70), 1 + below(12)};
                put({0xA000'0000 | any() >> 3, position(), pair(size.width, size.height)});
                data(size.area());
            }
        }
    }

    void state() {
        switch (below(8)) {
            case 0: area(); break;
            case 1:
            case 2: put({0xE200'0000 | (one_in(2) ? 0 : any() & 0xF'FFFF)}); break;
            case 3: put({0xE600'0000 | (one_in(2) ? 0 : any() & 3)}); break;
            case 4: put({std::array{0x00U, 0x03U, 0x1EU, 0x1FU, 0xE0U, 0xE7U, 0xFFU}[below(7)] << 24}); break;
            default: draw_mode();
        }
    }

    void command() {
        choose_place();
        const int kind = below(100);
        const Word variant = any() & 31;
        if (kind < 50) return polygon(0x20 | variant);
        if (kind < 62) return line(0x40 | variant);
        if (kind < 82) return rectangle(0x60 | variant);
        kind < (character_ == Character::ordinary ? 83 : 87) ? transfer() : state();
    }

    std::mt19937 random_;
    Character character_;
    StreamOptions options_;
    std::vector<Word> words_;
    Point centre_;
    Size spread_;
    Word page_ = 0, clut_ = 0;
    int palette_depth_ = 0;
};

}  // namespace

std::vector<Word> random_stream(unsigned seed, const StreamOptions& options) {
    return Generator(seed, options).run();
}

}  // namespace judder::test
