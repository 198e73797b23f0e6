#pragma once

#include <string>

#include "draw/draw_list.hpp"

namespace judder {

/// One line that decodes the command.
std::string describe(const Command& command);

/// The words that reach the port, in hexadecimal. Of an upload's data only the start is given.
std::string words_of(const Command& command);

/// Such as "B/2 + F/2".
std::string_view formula_of(Blend blend);

}  // namespace judder
