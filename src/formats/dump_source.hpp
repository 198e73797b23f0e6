#pragma once

#include "formats/dump.hpp"
#include "render/source.hpp"

namespace judder {

/// A dump's frames, each ending at a vertical sync. What comes before the trace begins is part of the first.
class DumpSource final : public Source {
  public:
    explicit DumpSource(Path path) : path_(std::move(path)) { rewind(); }

    void set_up(DrawList& /*list*/) const override {}
    bool make_frame(const Shot& shot, Frame& frame) override;
    void rewind() override;

    /// The game ID, video format and comments met so far.
    const std::vector<std::pair<std::string, std::string>>& notes() const { return notes_; }

  private:
    void add_control(Word word, DrawList& list);
    void add_note(const DumpPacket& packet);

    Path path_;
    std::optional<DumpReader> reader_;
    Gp0Decoder decoder_;
    std::optional<DumpPacket> packet_;
    bool started_ = false, switches_display_ = false;
    std::vector<std::pair<std::string, std::string>> notes_;
};

}  // namespace judder
