// WADs, and the scene files that name one.
#pragma once

#include "formats/import.hpp"
#include "render/source.hpp"

namespace judder {

/// What a scene file says of a level, besides settings.
struct LevelFile {
    struct SectorChange {
        std::optional<int> number, tag;  ///< With neither it is for all sectors.
        std::optional<Color> color;
        std::optional<int> light;
    };

    Path wad;
    std::vector<SectorChange> sectors;
    Rig camera_path;
};

/// Nothing unless `path` is a WAD, or a scene file whose model is one. A scene file's settings go into `layers`.
std::optional<LevelFile> read_level_file(const Path& path, SettingLayers& layers, ImportLog& log);

/// Columns and rows, or else the level as an ordinary scene, for which it adds to the layers' defaults.
std::unique_ptr<Source> open_level(const LevelFile& file, SettingLayers& layers, ImportLog& log);

}  // namespace judder
