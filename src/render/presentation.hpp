// From a frame's own pixels to the picture that is shown or saved.
#pragma once

#include "base/image.hpp"

namespace judder {

/// A whole number that makes the picture about `lines` high.
int scale_for(Size frame, int lines);

/// Scale 1 leaves the size alone. Any other also gives pixels their true shape.
Size shown_size(Size frame, double pixel_aspect, int scale);

/// Enlarges the picture as a television would show it: blurred along each line, with gaps between the lines and a
/// mask of red, green and blue stripes.
Image through_crt(const Image& frame, Size size, double strength);

/// Recovers alpha from the same frame drawn on black and on white.
Image with_alpha(const Image& on_black, const Image& on_white);

/// Replaces what is right of `column` with that part of `other`, which has the same size.
void split_screen(Image& picture, const Image& other, int column);

}  // namespace judder
