#pragma once

#include <vector>

#include "draw/draw_list.hpp"

namespace judder {

/// Appends the GP0 words of a command. A Control has none.
void encode(const Command& command, std::vector<Word>& words);
void encode(const DrawList& list, std::vector<Word>& words);

}  // namespace judder
