#include "gpu/gpu.hpp"

namespace judder {

namespace {

constexpr Word gpu_version = 2;

}  // namespace

struct Gpu::Sink {
    Gpu& gpu;

    template <class AnyCommand>
    [[gnu::always_inline]] void operator()(const AnyCommand& command) const {
        gpu.rasterizer_(command);
    }
    void operator()(const ReadBack& read_back) const {
        gpu.rasterizer_(read_back);
        gpu.ports_.read_area = read_back.area;
        gpu.ports_.pixels_read = 0;
    }
    void operator()(const Control& control) const { gpu.write_gp1(control.word); }
    void operator()(const RequestInterrupt& /*request*/) const { gpu.ports_.interrupt = true; }
};

void Gpu::write_gp0(std::span<const Word> words) {
    const Sink sink{*this};
    ports_.decoder.decode(words, sink);
}

void Gpu::draw(const DrawList& list) {
    list.send_to(Sink{*this});
}

void Gpu::abandon_command() {
    ports_.decoder = {};
    ports_.read_area = {};
}

void Gpu::write_gp1(Word word) {
    const int opcode = Gp1Opcode::get(word);
    switch (opcode) {
        case gp1_reset:
            ports_ = {.latch = ports_.latch};
            rasterizer_.reset();
            break;
        case gp1_reset_commands:
            abandon_command();
            rasterizer_.clear_palette_cache();
            break;
        case gp1_acknowledge: ports_.interrupt = false; break;
        case gp1_dma_direction: ports_.dma_direction = Field<0, 2>::get(word); break;
        default: opcode / 16 == 1 ? latch_register(word) : ports_.display.apply(word);
    }
}

void Gpu::latch_register(Word gp1) {
    const Environment& environment = rasterizer_.environment();
    const auto parameter = [](const auto& command) { return command.encode() & ~Opcode::mask; };
    switch (Field<0, 4>::get(gp1)) {
        case 2: ports_.latch = parameter(environment.window); break;
        case 3: ports_.latch = parameter(environment.area_start); break;
        case 4: ports_.latch = parameter(environment.area_end); break;
        case 5: ports_.latch = parameter(environment.offset); break;
        case 7: ports_.latch = gpu_version; break;
        case 8: ports_.latch = 0; break;
        default: break;
    }
}

Word Gpu::read() {
    if (!reading()) return ports_.latch;
    const Vram& vram = rasterizer_.vram();
    const Rect& area = ports_.read_area;
    const auto next_pixel = [&]() -> Word {
        if (!reading()) return 0;
        const int index = ports_.pixels_read++;
        return vram.at(area.left + index % area.width(), area.top + index / area.width());
    };
    const Word low = next_pixel();
    return ports_.latch = low | HighHalf::put(next_pixel());
}

Word Gpu::status() const {
    const Environment& environment = rasterizer_.environment();
    const Word mode = ports_.display.mode;
    const Gp0Decoder& decoder = ports_.decoder;
    const gp0::Family arriving = decoder.partial_count > 0 ? gp0::family_of(decoder.partial[0]) : gp0::Family::misc;
    const bool takes_block = decoder.expecting != Gp0Decoder::Expecting::polyline_vertex &&
                             arriving != gp0::Family::polygon && arriving != gp0::Family::line;
    const std::array data_request{false, true, takes_block, reading()};
    // clang-format off
    return Field<0, 11>::put(environment.mode.encode())
         | Flag<11>::put(environment.mask.set)
         | Flag<12>::put(environment.mask.check)
         | Flag<13>::put(!Display::Interlace::get(mode))
         | Flag<14>::put(Display::Reverse::get(mode))
         | Flag<16>::put(Display::Resolution368::get(mode))
         | Field<17, 6>::put(mode)
         | Flag<23>::put(!ports_.display.enabled)
         | Flag<24>::put(ports_.interrupt)
         | Flag<25>::put(data_request[ports_.dma_direction])
         | Flag<26>::put(decoder.idle() && !reading())
         | Flag<27>::put(reading())
         | Flag<28>::put(takes_block)
         | Field<29, 2>::put(ports_.dma_direction);
    // clang-format on
}

}  // namespace judder
