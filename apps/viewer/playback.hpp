#pragma once

#include "doom/level_source.hpp"
#include "inspect/overlay.hpp"
#include "inspect/playhead.hpp"
#include "viewer/document.hpp"

namespace judder::viewer {

/// Which frame of the document is shown, how far it is drawn, and which pixel is picked.
class Playback {
  public:
    explicit Playback(Document& document) : document_(document) {}

    /// Follows the document and the clock.
    void update();
    /// How long the window may sleep; nothing if only input can change the frame.
    std::optional<int> milliseconds_to_next() const;

    /// The rest needs this to be true.
    bool ready() const { return playhead_ != nullptr; }
    const Loaded& loaded() const { return *loaded_; }
    bool is_recording() const { return loaded_->recorded_frames > 0; }
    /// Either may be null.
    doom::LevelSource* level() const { return dynamic_cast<doom::LevelSource*>(loaded_->input.source.get()); }

    SceneSource* scene() const { return loaded_->input.scene(); }
    const Settings& settings() const { return settings_; }
    const Shot& shot() const { return shot_; }
    Screen& screen() { return playhead_->screen(); }
    Screen* screen_before() { return before_ ? &before_->screen() : nullptr; }
    Inspector& inspector() { return playhead_->inspector(); }
    /// Grows whenever the frame or done() changes.
    int revision() const { return revision_; }

    bool playing() const { return playing_; }
    void play(bool on);
    int wanted_frame() const { return wanted_frame_; }
    void go_to_frame(int index) { wanted_frame_ = index; }
    void go_to_time(double seconds);

    /// The last command drawn, unless the whole frame is shown.
    std::optional<int> command() const { return command_; }
    void stop_after(std::optional<int> command);
    int done() { return command_ ? *command_ + 1 : inspector().count(); }

    std::optional<Point> pixel() const { return pixel_; }
    void pick(Point pixel);
    const std::vector<Touch>& history();

  private:
    using Clock = std::chrono::steady_clock;

    void advance();
    void draw();

    Document& document_;
    std::shared_ptr<Loaded> loaded_;
    std::unique_ptr<Playhead> playhead_, before_;
    Settings settings_;
    Shot shot_;
    int document_revision_ = -1, revision_ = 0, wanted_frame_ = 0;
    bool playing_ = false;
    Clock::time_point last_tick_, next_tick_;
    std::optional<int> command_;
    std::optional<Point> pixel_;
    std::optional<std::vector<Touch>> history_;
};

}  // namespace judder::viewer
