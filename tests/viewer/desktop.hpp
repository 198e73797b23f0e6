#pragma once

#include "formats/child_process.hpp"
#include "support/command.hpp"

namespace judder::test {

/// Waits until `done` is true, for as long as a very slow machine could need.
bool eventually(const std::function<bool()>& done);

/// An X server of the test's own, with the viewer on it.
class Desktop {
  public:
    explicit Desktop(const Scratch& scratch);

    void start_viewer(std::vector<std::string> arguments);
    /// Real input, as one xdotool command. Returns what it printed.
    std::string send(std::vector<std::string> words) const;
    void click(int x, int y) const;
    void drag(Point from, Point to) const;
    void press(const std::string& key) const;
    /// Replaces the name in the open dialog, and accepts it.
    void answer(const std::string& name) const;
    std::string title() const { return send({"getwindowname", window_}); }

    Image screenshot() const;
    /// Waits for the picture to appear at twice its size, but for `wrong` pixels.
    bool shows(const Image& picture, int wrong = 0) const;
    /// Waits until the middle of the screen has stopped changing, and returns the picture there.
    Image settled_picture() const;

    /// Where a 320x240 frame is drawn, at twice its size.
    static constexpr Rect picture_area = Rect::at(100, 102, {640, 480});

  private:
    std::string folder_, display_, window_;
    std::optional<ChildProcess> server_, viewer_;
};

}  // namespace judder::test
