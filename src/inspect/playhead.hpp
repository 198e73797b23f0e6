#pragma once

#include "inspect/inspector.hpp"
#include "render/screen.hpp"

namespace judder {

/// Stands at one frame of a source, to show it or take it apart. The source must outlive it.
class Playhead {
  public:
    Playhead(Source& source, bool is_recording, unsigned threads);

    /// Draws the shot. A recording is played up to its frame `shot.index`; false means that it has no such frame.
    bool go_to(const Shot& shot);

    int index() const { return index_; }
    Screen& screen() { return *screen_; }
    /// Valid until the next go_to(). Of a frame that came in parts it has the last.
    Inspector& inspector();

  private:
    Source& source_;
    bool is_recording_;
    unsigned threads_;
    std::unique_ptr<Screen> screen_;
    int index_ = -1;
    Frame frame_;
    Bytes start_;
    std::unique_ptr<Inspector> inspector_;
};

}  // namespace judder
