#include "gpu/gp0_encoder.hpp"

#include "gpu/gp0_format.hpp"

namespace judder {

namespace {

class Encoder {
  public:
    explicit Encoder(std::vector<Word>& words) : words_(words) {}

    void operator()(const Polygon& polygon) {
        const std::array<Word, 4> attributes{polygon.clut.bits, polygon.page.bits, 0, 0};
        start(gp0::Family::polygon, polygon.options, polygon.vertices[0].color);
        for (int i = 0; i < polygon.corners(); ++i) {
            const Vertex& vertex = polygon.vertices[i];
            if (i > 0 && polygon.options.has(Options::shaded)) put(vertex.color.word());
            put(vertex.position.encode());
            if (polygon.options.has(Options::textured)) put(vertex.uv.encode() | HighHalf::put(attributes[i]));
        }
    }
    void operator()(const Line& line) {
        start(gp0::Family::line, line.options.with(Options::quad, false), line.ends[0].color);
        put(line.ends[0].position.encode());
        if (line.options.has(Options::shaded)) put(line.ends[1].color.word());
        put(line.ends[1].position.encode());
    }
    void operator()(const Rectangle& rectangle) {
        start(gp0::Family::rectangle, rectangle.options.with(Options::quad, false).with(Options::shaded, false),
              rectangle.corner.color);
        put(rectangle.corner.position.encode());
        if (rectangle.options.has(Options::textured))
            put(rectangle.corner.uv.encode() | HighHalf::put(rectangle.clut.bits));
        put_pair(rectangle.size.width, rectangle.size.height);
    }
    void operator()(const Fill& fill) {
        put(Opcode::put(gp0::fill_opcode) | fill.color.word());
        put_pair(fill.area.left, fill.area.top);
        // 1024 does not fit the field, and 1023 rounds up to it.
        put_pair(std::min(fill.area.width(), vram_size.width - 1), fill.area.height());
    }
    void operator()(const Copy& copy) {
        put(gp0::FamilyField::put(gp0::Family::copy));
        put_pair(copy.source.left, copy.source.top);
        put(copy.destination.encode());
        put_pair(copy.source.width(), copy.source.height());
    }
    void operator()(const Upload& upload) {
        if (upload.words_before == 0) start_transfer(gp0::Family::upload, upload.area);
        words_.insert(words_.end(), upload.words.begin(), upload.words.end());
    }
    void operator()(const ReadBack& read_back) { start_transfer(gp0::Family::read_back, read_back.area); }
    void operator()(ClearCaches /*clear*/) { put(Opcode::put(gp0::clear_caches_opcode)); }
    void operator()(RequestInterrupt /*request*/) { put(Opcode::put(gp0::interrupt_opcode)); }
    void operator()(Control /*for_gp1*/) {}
    template <class OneWord>
    void operator()(const OneWord& command) {
        put(command.encode());
    }

  private:
    void put(Word word) { words_.push_back(word); }
    void put_pair(int low, int high) { put(LowHalf::put(low) | HighHalf::put(high)); }
    void start(gp0::Family family, Options options, Color color) {
        put(gp0::FamilyField::put(family) | gp0::OptionsField::put(options.bits) | color.word());
    }
    void start_transfer(gp0::Family family, const Rect& area) {
        put(gp0::FamilyField::put(family));
        put_pair(area.left, area.top);
        put_pair(area.width(), area.height());
    }

    std::vector<Word>& words_;
};

}  // namespace

void encode(const Command& command, std::vector<Word>& words) {
    std::visit(Encoder(words), command);
}

void encode(const DrawList& list, std::vector<Word>& words) {
    list.send_to(Encoder(words));
}

}  // namespace judder
