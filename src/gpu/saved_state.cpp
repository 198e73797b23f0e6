// The format is a magic word, a version, then little-endian words in the order of `transfer`, then VRAM.
// Registers are stored as the GP0 and GP1 words that set them, so any value read back is a valid one.
#include "gpu/saved_state.hpp"

namespace judder {

namespace {

constexpr Word magic = 0x5453'474A;  // "JGST"
constexpr Word version = 1;

Error not_a_state() {
    return Error("this is not a saved GPU state of version 1");
}

/// Lists the fields once for both directions. `pass(word)` returns the word to keep.
template <class Pass>
void transfer(Gpu::Ports& ports, Rasterizer::State& drawing, Pass pass) {
    const auto number = [&](auto& value, Word largest) {
        const Word word = pass(static_cast<Word>(value));
        if (word > largest) throw not_a_state();
        value = static_cast<std::remove_reference_t<decltype(value)>>(word);
    };
    const auto command = [&](auto& value) { value = value.decode(pass(value.encode())); };
    const auto area = [&](Rect& value) {
        Size size = value.size();
        number(value.left, vram_size.width - 1);
        number(value.top, vram_size.height - 1);
        number(size.width, vram_size.width);
        number(size.height, vram_size.height);
        value = Rect::at(value.left, value.top, size);
    };
    if (pass(magic) != magic || pass(version) != version) throw not_a_state();

    Environment& environment = drawing.environment;
    command(environment.mode);
    command(environment.window);
    command(environment.area_start);
    command(environment.area_end);
    command(environment.offset);
    command(environment.mask);
    for (const Word word : ports.display.encode()) ports.display.apply(pass(word));

    area(ports.read_area);
    number(ports.pixels_read, vram_size.area());
    ports.latch = pass(ports.latch);
    number(ports.dma_direction, 3);
    number(ports.interrupt, 1);

    Gp0Decoder& decoder = ports.decoder;
    number(decoder.expecting, static_cast<Word>(Gp0Decoder::Expecting::polyline_vertex));
    for (Word& word : decoder.partial) word = pass(word);
    number(decoder.partial_count, gp0::longest_command - 1);
    area(decoder.upload_area);
    number(decoder.upload_words_done, Upload{decoder.upload_area, {}}.total_words());
    number(decoder.last_segment.options.bits, Options::shaded | Options::blended);
    Vertex& last = decoder.last_segment.ends[1];
    command(last.position);
    last.color = Color::from_word(pass(last.color.word()));

    drawing.palette.clut = Clut::decode(pass(drawing.palette.clut.bits));
    number(drawing.palette.count, 256);
    for (Pixel& color : drawing.palette.colors) number(color, 0xFFFF);
    for (TextureCache::CacheLine& line : drawing.texture_lines) {
        line.tag = static_cast<std::int32_t>(pass(static_cast<Word>(line.tag)));
        for (Pixel& halfword : line.halfwords) number(halfword, 0xFFFF);
    }
}

}  // namespace

Bytes save_state(Gpu& gpu) {
    Gpu::Ports ports = gpu.ports();
    Rasterizer::State drawing = gpu.rasterizer().state();
    Bytes bytes;
    transfer(ports, drawing, [&](Word word) {
        append(bytes, word);
        return word;
    });
    const Vram& vram = gpu.rasterizer().vram();
    for (int y = 0; y < vram_size.height; ++y) append_all(bytes, std::span(vram.row(y), vram_size.width));
    return bytes;
}

void restore_state(Gpu& gpu, ByteView state) {
    ByteReader reader(state);
    Gpu::Ports ports;
    Rasterizer::State drawing;
    transfer(ports, drawing, [&](Word /*unused*/) { return reader.read<Word>(); });
    const std::vector<Word> pixels = reader.read_array<Word>(vram_size.area() / 2);
    if (reader.remaining() != 0) throw not_a_state();

    gpu.rasterizer().reset();
    gpu.rasterizer()(Upload{whole_vram, pixels});
    gpu.rasterizer().restore(drawing);
    gpu.restore(ports);
}

}  // namespace judder
