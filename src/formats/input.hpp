#pragma once

#include "formats/import.hpp"
#include "render/scene_source.hpp"

namespace judder {

/// Any file that frames can be made from, opened with the user's settings.
struct Input {
    Path path;
    SettingLayers layers;
    Settings settings;
    ImportLog log;
    std::unique_ptr<Source> source;

    /// Errors name the file. `layers` brings the flags; a scene file adds its own.
    static Input open(const Path& path, SettingLayers layers);

    /// Null unless it is a model or a scene file.
    SceneSource* scene() const { return dynamic_cast<SceneSource*>(source.get()); }
    /// A dump has its own frames, whatever the timeline says.
    bool is_recording() const;
    /// Of one loop, in seconds; 0 if nothing moves.
    double duration() const { return source->duration(); }
    /// Throws if writing `output` would replace a file that was read.
    void protect_from(const Path& output) const;
};

/// A model or a scene file, not yet baked.
Scene load_scene(const Path& path, SettingLayers& layers, ImportLog& log);

/// Applies the settings that need an importer's libraries, and bakes.
std::unique_ptr<SceneSource> prepare_scene(Scene scene, const SettingLayers& layers, ImportLog& log);

}  // namespace judder
