#include "viewer/playback.hpp"

#include "render/timeline.hpp"
#include "scene/setting_text.hpp"

namespace judder::viewer {

namespace {

constexpr std::chrono::milliseconds catch_up_slice(20);

std::unique_ptr<Playhead> playhead_for(const Input& input) {
    // Waking a second thread would cost more than it saves at a console's sizes.
    const unsigned threads = input.settings.threads.value_or(input.settings.size.height > 512 ? 0 : 1);
    return std::make_unique<Playhead>(*input.source, input.is_recording(), threads);
}

}  // namespace

void Playback::update() {
    if (loaded_ != document_.loaded()) {
        if (loaded_ && loaded_->input.path != document_.loaded()->input.path) {
            command_.reset();
            pixel_.reset();
        }
        playhead_.reset();
        before_.reset();
        loaded_ = document_.loaded();
        wanted_frame_ = std::clamp(wanted_frame_, 0, std::max(loaded_->recorded_frames - 1, 0));
        playhead_ = playhead_for(loaded_->input);
        if (loaded_->before) before_ = playhead_for(*loaded_->before);
    }
    if (!ready()) return;
    if (playing_ && Clock::now() >= next_tick_) advance();
    if (document_revision_ != document_.revision() || playhead_->index() != wanted_frame_) draw();
}

std::optional<int> Playback::milliseconds_to_next() const {
    if (ready() && playhead_->index() != wanted_frame_) return 0;
    if (!playing_) return std::nullopt;
    return std::max<int>(
        0, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(next_tick_ - Clock::now()).count()));
}

void Playback::advance() {
    const Clock::time_point now = Clock::now();
    const int fps = settings_.fps.value_or(!is_recording() ? Timeline::usual_fps(settings_)
                                                           : screen().gpu().display().refresh_rate());
    next_tick_ = std::max(next_tick_ + std::chrono::microseconds(1'000'000 / fps), now);
    const double elapsed = std::chrono::duration<double>(now - std::exchange(last_tick_, now)).count();
    if (is_recording()) return go_to_frame((playhead_->index() + 1) % loaded_->recorded_frames);
    const double duration = loaded_->input.duration();
    go_to_time(duration > 0 ? std::fmod(shot_.time + elapsed, duration) : shot_.time + elapsed);
    if (settings_.turntable) shot_.turn += elapsed / Timeline::seconds_per_turn;
}

void Playback::draw() {
    document_revision_ = document_.revision();
    settings_ = document_.layers().resolve();
    shot_.time = settings_.time.value_or(0);
    if (!playing_) shot_.turn = 0;
    // A far frame of a recording takes several turns of the window's loop to reach.
    shot_.index = playhead_->index() > wanted_frame_ ? 0 : std::max(playhead_->index(), 0);
    // Numbering a level's frames in turn keeps its texture cache warm.
    if (level() != nullptr) shot_.index = wanted_frame_ = playhead_->index() + 1;
    for (const auto limit = Clock::now() + catch_up_slice;; ++shot_.index) {
        if (!playhead_->go_to(shot_)) wanted_frame_ = playhead_->index();
        if (shot_.index >= wanted_frame_ || Clock::now() > limit) break;
    }
    if (before_) before_->go_to(shot_);
    if (command_) stop_after(command_);
    history_.reset();
    ++revision_;
}

void Playback::play(bool on) {
    playing_ = on;
    next_tick_ = last_tick_ = Clock::now();
    document_revision_ = -1;
    if (on) command_.reset();
}

void Playback::go_to_time(double seconds) {
    document_.edit("time", setting_text::format(std::round(seconds * 1000) / 1000));
}

void Playback::stop_after(std::optional<int> command) {
    command_.reset();
    if (command && inspector().count() > 0) command_ = std::clamp(*command, 0, inspector().count() - 1);
    playing_ = playing_ && !command_;
    ++revision_;
}

void Playback::pick(Point pixel) {
    pixel_ = pixel;
    playing_ = false;
    history_.reset();
}

const std::vector<Touch>& Playback::history() {
    if (history_) return *history_;
    const bool inside = pixel_ && Rect::at(0, 0, inspector().size()).contains(pixel_->x, pixel_->y);
    return history_.emplace(inside ? inspector().history(pixel_->x, pixel_->y) : std::vector<Touch>());
}

}  // namespace judder::viewer
