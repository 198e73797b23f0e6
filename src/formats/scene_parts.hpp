// What every kind of scene file has.
#pragma once

#include "formats/import.hpp"
#include "formats/toml_table.hpp"
#include "scene/paths.hpp"

namespace judder {

/// The settings whose values are names of files, with commas between them if there are several.
constexpr std::array<const char*, 3> path_settings{"sky-image", "iwad", "pwad"};

/// Such a value, with each name changed.
std::string map_paths(std::string_view setting, const std::string& value,
                      const std::function<std::string(const std::string&)>& change);

toml::table parse_toml(const Path& path, ImportLog& log);
void check_version(TomlTable& top);
/// The file that a key names, starting from the scene file's folder.
Path find_file(TomlTable& table, std::string_view key, const Path& scene_file);
/// Does the same for the path settings.
void resolve_paths(SettingValues& values, const TomlTable& top, const Path& scene_file);
std::vector<PathKey> read_path(TomlTable& table, std::string_view name);

}  // namespace judder
