#pragma once

#include <future>

#include "viewer/loader.hpp"

namespace judder::viewer {

/// The open file and its unsaved edits. It loads and bakes on another thread, follows the files on disk, and keeps
/// the last scene that loaded when a new one does not.
class Document {
  public:
    void open(const Path& path, const SettingValues& flags = {});
    /// For the whole scene if `material` is empty. No text means the saved value. Throws UsageError for a bad one.
    void edit(const std::string& name, const std::optional<std::string>& text, const std::string& material = {});
    void revert();
    void show_before(bool shown);
    /// Afterwards `path` is the open file.
    void save(const Path& path);

    /// Starts and collects work. Returns whether error() or loaded() changed.
    bool update();

    bool busy() const { return job_.valid() || needs_bake_ || needs_import_ || opening_; }
    /// Null until a file has loaded.
    const std::shared_ptr<Loaded>& loaded() const { return loaded_; }
    const Path& path() const { return path_; }
    const std::string& error() const { return error_; }
    const SettingEdits& edits() const { return edits_; }
    /// With the edits, even those that are still being baked.
    const SettingLayers& layers() const { return layers_; }
    /// Whether more than the viewpoint is unsaved.
    bool has_changes() const;
    /// Grows with every change to the picture.
    int revision() const { return revision_; }

  private:
    void adopt(Loaded result);
    void apply_edits();
    void watch(const std::vector<Path>& files);
    bool files_changed();

    Path path_;
    SettingEdits edits_;
    SettingEdits kept_edits_;  ///< Those that a file or the command line still has.
    SettingLayers layers_;
    std::shared_ptr<Loaded> loaded_;
    std::shared_ptr<const Import> import_;
    std::string error_;
    int revision_ = 0;

    std::optional<LoadRequest> opening_;
    bool needs_bake_ = false, needs_import_ = false, with_before_ = false;
    std::future<Loaded> job_;
    std::map<Path, std::filesystem::file_time_type> watched_;
    std::chrono::steady_clock::time_point next_look_;
};

}  // namespace judder::viewer
