#pragma once

#include <functional>

#include "formats/input.hpp"
#include "render/screen.hpp"
#include "render/timeline.hpp"

namespace judder {

/// A job's frames, in order, as commands or as pictures.
class Film {
  public:
    /// Told after each frame how many are done, out of how many; the total of a recording is 0.
    using Progress = std::function<void(int done, int total)>;

    Film(Input input, const Timeline& timeline, Progress progress);

    /// Calls `visit` for each frame, and for each part of a frame that continues.
    void for_each_frame(const std::function<void(const Frame&)>& visit, int laps = 1);
    /// Draws each frame, and then calls `visit` with its number, when picture() and screen() show it.
    void for_each_picture(const std::function<void(int)>& visit, double extra_turn = 0);

    /// In the frame's own pixels.
    const Image& picture();
    /// The size to save it at: by the scale setting, or else about `usual_lines` high.
    Size shown_size(int usual_lines);
    /// At that size, and through the CRT if there is one.
    Image enlarged(Size size);

    Screen& screen() { return *screen_; }
    const Input& input() const { return input_; }
    const Timeline& timeline() const { return timeline_; }
    /// For a recording it follows the display, once a frame is drawn.
    int fps();

  private:
    void play(const std::function<void(const Shot&)>& visit, int laps, double extra_turn);
    Image draw_alone(Source& source, Screen& screen, Shot shot, std::optional<Color> background);

    Input input_;
    Timeline timeline_;
    Progress progress_;
    std::unique_ptr<Screen> screen_;
    std::optional<Input> rival_;
    std::unique_ptr<Screen> rival_screen_;
    Frame frame_, spare_frame_;
    Shot shot_;
    Image composed_;
};

}  // namespace judder
