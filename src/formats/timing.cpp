#include "formats/timing.hpp"

#include "render/screen.hpp"
#include "render/timeline.hpp"

namespace judder {

namespace {

constexpr int most_runs = 10;
constexpr std::chrono::seconds patience{2};

template <class Run>
void repeat(const Run& run) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < most_runs && (i < 2 || std::chrono::steady_clock::now() - start < patience); ++i) run();
}

double time_dump(const Path& path, const Settings& settings) {
    const RecordedFrames dump = RecordedFrames::read(path, settings.frames.value_or(1000));
    BestTimes times;
    repeat([&] {
        Gpu gpu;
        gpu.rasterizer().set_threads(settings.threads.value_or(1));
        const auto play = [&](const RecordedFrames::Packets& packets) {
            for (const auto& [type, words] : packets) replay({type, words}, gpu);
            gpu.rasterizer().finish();
        };
        play(dump.set_up);
        for (std::size_t i = 0; i < dump.frames.size(); ++i) {
            // A fresh copy is in the cache, as a list that a game has just built is.
            const RecordedFrames::Packets packets =
                dump.frames[i];  // NOLINT(performance-unnecessary-copy-initialization)
            times.time(i, [&] { play(packets); });
        }
    });
    return times.mean_ms();
}

}  // namespace

RecordedFrames RecordedFrames::read(const Path& path, std::size_t most_frames) {
    constexpr std::size_t most_words = std::size_t{64} << 20;
    RecordedFrames dump;
    Packets open;
    std::size_t words = 0;
    for (DumpReader reader(path); const auto packet = reader.next();) {
        if (packet->type == DumpPacket::trace_begin && dump.set_up.empty() && dump.frames.empty()) {
            dump.set_up.swap(open);
        } else if (packet->type == DumpPacket::vsync) {
            dump.frames.emplace_back().swap(open);
        } else if (packet->type < DumpPacket::trace_begin) {
            if (open.empty() || packet->type != DumpPacket::gp0 || open.back().type != DumpPacket::gp0)
                open.push_back({packet->type, {}});
            open.back().words.insert(open.back().words.end(), packet->words.begin(), packet->words.end());
        }
        words += packet->words.size() + 16;
        if (dump.frames.size() == most_frames || words > most_words) break;
    }
    if (dump.frames.empty()) dump.frames.push_back(std::move(open));
    return dump;
}

double time_frames(const Path& path, const SettingLayers& layers, Warnings& warnings) {
    if (is_dump(path)) return time_dump(path, layers.resolve());
    const Input input = Input::open(path, layers);
    warnings = input.log.warnings;
    Settings settings = input.settings;
    settings.frames = settings.frames.value_or(30);
    settings.turntable = settings.turntable || (!settings.camera && input.duration() == 0);
    const Timeline timeline = Timeline::of(settings, 0, false, 30);
    Screen screen(*input.source, settings.threads.value_or(1));
    Frame frame;
    BestTimes times;
    repeat([&] {
        for (int i = timeline.first; i < timeline.end; ++i) {
            times.time(i - timeline.first, [&] {
                input.source->make_frame(timeline.shot(i), frame);
                screen.draw(frame);
            });
        }
    });
    return times.mean_ms();
}

}  // namespace judder
