#pragma once

#include <map>

#include "base/bytes.hpp"
#include "draw/draw_list.hpp"

namespace judder {

/// A bare-metal PS-X EXE: a small player, the frames as DMA linked lists, and a script that tells it what to send.
class PsxExe {
  public:
    PsxExe();

    /// The GP1 words at the list's end, which show the frame, wait until `fields` vertical blanks since the last did.
    void add(const DrawList& list, int fields);
    /// What is added from here on can repeat.
    void start_loop() { loop_start_ = script_.size(); }

    /// Whether it all fits in RAM, with room to add `frames` again for the other frame buffer.
    bool fits(int frames) const;

    /// Without `loop`, the last frame stays on screen.
    Bytes finish(bool loop);

  private:
    void add_list(std::span<const DrawList::Entry> commands);
    Word add_node(std::span<const Word> words, Word next);
    void add_step(Word routine, Word argument) { script_.insert(script_.end(), {routine, argument}); }

    std::vector<Word> ram_, script_;
    /// Nodes by their words. Lists that end alike share those nodes.
    std::map<std::vector<Word>, Word> nodes_;
    std::size_t loop_start_ = 0;
    Word write_gp1_ = 0, send_list_ = 0, await_fields_ = 0, go_to_ = 0;
};

}  // namespace judder
