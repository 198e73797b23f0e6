#include "inspect/playhead.hpp"

#include "gpu/saved_state.hpp"

namespace judder {

Playhead::Playhead(Source& source, bool is_recording, unsigned threads)
    : source_(source),
      is_recording_(is_recording),
      threads_(threads),
      screen_(std::make_unique<Screen>(source, threads)) {
    source_.rewind();
}

bool Playhead::go_to(const Shot& shot) {
    inspector_.reset();
    if (!is_recording_) {
        index_ = shot.index - 1;
    } else if (shot.index < index_) {
        source_.rewind();
        screen_ = std::make_unique<Screen>(source_, threads_);
        index_ = -1;
    }
    while (index_ < shot.index) {
        if (!source_.make_frame(shot, frame_)) return false;
        if (!frame_.continues && ++index_ == shot.index && !frame_.relaxed) start_ = save_state(screen_->gpu());
        screen_->draw(frame_);
    }
    return true;
}

Inspector& Playhead::inspector() {
    if (!inspector_)
        inspector_ = frame_.relaxed ? inspect_relaxed_frame(frame_.fine) : inspect_console_frame(frame_, start_);
    return *inspector_;
}

}  // namespace judder
