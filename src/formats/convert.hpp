#pragma once

#include "formats/import.hpp"
#include "formats/tim.hpp"

namespace judder {

struct ConvertOptions {
    TimOptions tim;
    int palette = 0;                   ///< Which of a TIM's palettes to show it in.
    std::vector<Path> extra_palettes;  ///< Images whose palettes become further CLUTs.
    SettingLayers layers;              ///< For baking a scene's textures.
};

/// An image to a TIM, a TIM to a PNG or another TIM, or a scene's baked textures to numbered TIMs.
/// Returns the files that it wrote.
std::vector<Path> convert(const Path& input, const Path& output, const ConvertOptions& options, Warnings& warnings);

}  // namespace judder
