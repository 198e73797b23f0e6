// The outputs that hold the console's own data: VRAM, dumps and executables.
#include <fmt/format.h>

#include "formats/dump.hpp"
#include "formats/outputs.hpp"
#include "formats/psx_exe.hpp"

namespace judder {

namespace {

DrawList set_up_of(const Film& film) {
    DrawList list;
    film.input().source->set_up(list);
    return list;
}

bool is_pal(const Film& film) {
    const FrameLayout* layout = film.input().source->layout();
    return layout != nullptr && layout->display && layout->display->pal();
}

/// A frame stays on screen for a whole number of fields, which varies to keep the average right.
class FieldCounter {
  public:
    explicit FieldCounter(const Film& film)
        : fields_per_frame_(film.input().is_recording() ? 1 : (is_pal(film) ? 50.0 : 60.0) / film.timeline().fps) {}

    int next() {
        ++frames_;
        return static_cast<int>(
            std::max(std::lround(frames_ * fields_per_frame_) - std::lround((frames_ - 1) * fields_per_frame_), 1L));
    }

  private:
    double fields_per_frame_;
    int frames_ = 0;
};

}  // namespace

void write_vram(Film& film, const Path& path) {
    OutputFile file(path);
    film.for_each_picture([](int /*number*/) {});
    Grid<Pixel> vram;
    film.screen().gpu().rasterizer().vram().copy_to(vram);
    file.write(std::as_bytes(vram.values()));
    file.commit();
}

void write_dump(Film& film, const Path& path) {
    OutputFile file(path);
    Bytes dump = start_dump(is_pal(film));
    append_commands(dump, set_up_of(film));
    append_packet(dump, DumpPacket::trace_begin);
    film.for_each_frame([&](const Frame& frame) {
        append_commands(dump, frame.commands);
        if (!frame.continues) append_packet(dump, DumpPacket::vsync);
        file.write(dump);
        dump.clear();
    });
    file.commit();
}

void write_exe(Film& film, const Path& path) {
    OutputFile file(path);
    const int count = film.timeline().end - film.timeline().first;
    // An odd number of frames comes round to the buffer that is on show, so the loop is two laps long.
    const bool odd = count > 1 && count % 2 == 1;
    PsxExe exe;
    FieldCounter fields(film);
    int fitted = 0;
    const auto check_room = [&] {
        if (exe.fits(fitted < count ? fitted + 1 : 0)) return;
        if (fitted == 0)
            throw Error("not even one frame fits in the console's 2 MiB of RAM",
                        "Try --triangles 20000 or a smaller --texture-size");
        const std::string asked = film.input().is_recording() ? "its" : fmt::format("the {}", count);
        throw Error(fmt::format("only {} of {} frames fit in the console's 2 MiB of RAM", fitted, asked),
                    "Use fewer --frames, or fewer --triangles");
    };
    exe.add(set_up_of(film), 0);
    exe.start_loop();
    const auto add = [&](const Frame& frame) {
        exe.add(frame.commands, frame.continues ? 0 : fields.next());
        check_room();
        fitted += frame.continues ? 0 : 1;
    };
    film.for_each_frame(add, odd ? 2 : 1);
    file.write(exe.finish(fitted > 1));
    file.commit();
}

}  // namespace judder
