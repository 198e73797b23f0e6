#include "viewer/document.hpp"

#include "formats/scene_writer.hpp"

namespace judder::viewer {

namespace {

constexpr std::chrono::milliseconds watch_interval(200);

std::filesystem::file_time_type changed_at(const Path& file) {
    std::error_code absent;
    return std::filesystem::last_write_time(file, absent);
}

SettingEdits without_viewpoint(SettingEdits edits) {
    for (const auto& [name, text] : viewpoint_of(edits.scene)) edits.scene.erase(name);
    for (const char* name : {"clip", "map"}) edits.scene.erase(name);
    return edits;
}

}  // namespace

void Document::open(const Path& path, const SettingValues& flags) {
    opening_ = {.path = path, .edits = {flags}, .with_before = with_before_, .edits_are_flags = true};
}

void Document::edit(const std::string& name, const std::optional<std::string>& text, const std::string& material) {
    if (text) {
        Settings trial;
        find_setting(name).set(trial, *text);
    }
    const bool had_time = layers_.sets("time");
    SettingValues& values = material.empty() ? edits_.scene : edits_.materials[material];
    text ? void(values[name] = *text) : void(values.erase(name));
    if (values.empty()) edits_.materials.erase(material);
    apply_edits();
    // Giving a time starts the first clip, which the bake must know of.
    needs_bake_ = needs_bake_ || viewpoint_of({{name, ""}}).empty() ||
                  (had_time != layers_.sets("time") && loaded_ && loaded_->input.scene() != nullptr);
}

void Document::revert() {
    edits_ = {};
    apply_edits();
    needs_bake_ = true;
}

void Document::show_before(bool shown) {
    with_before_ = shown;
    needs_bake_ = true;
}

void Document::save(const Path& path) {
    save_scene_file(path_, edits_, path);
    // Until the file is read again, the edits stand in for it.
    open(path);
    path_ = path;
    kept_edits_ = edits_;
}

bool Document::has_changes() const {
    return without_viewpoint(edits_) != without_viewpoint(kept_edits_);
}

bool Document::update() {
    const bool finished = job_.valid() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (finished) adopt(job_.get());
    if (job_.valid()) return false;
    needs_import_ = needs_import_ || files_changed();
    if (opening_) {
        job_ = std::async(std::launch::async, load, *std::exchange(opening_, std::nullopt));
    } else if ((needs_import_ || needs_bake_) && !path_.empty()) {
        job_ = std::async(std::launch::async, load,
                          LoadRequest{path_, edits_, needs_import_ ? nullptr : import_, with_before_});
    }
    needs_bake_ = needs_import_ = false;
    return finished || job_.valid();
}

void Document::adopt(Loaded result) {
    error_ = result.error;
    if (result.request.edits_are_flags) {
        if (!error_.empty() && loaded_) return;
        path_ = result.request.path;
        edits_ = kept_edits_ = result.request.edits;
        watched_.clear();
    }
    watch(result.input.log.files);
    import_ = result.request.import;
    if (error_.empty()) loaded_ = std::make_shared<Loaded>(std::move(result));
    apply_edits();
}

void Document::apply_edits() {
    layers_ = loaded_ && loaded_->request.import ? loaded_->request.import->layers : SettingLayers();
    layers_.edits = edits_;
    layers_.apply_edits();
    ++revision_;
    if (!loaded_) return;
    layers_.defaults = loaded_->input.layers.defaults;
    const Settings settings = layers_.resolve();
    loaded_->input.source->aim(settings);
    if (loaded_->before) loaded_->before->source->aim(settings);
}

void Document::watch(const std::vector<Path>& files) {
    for (const Path& file : files) watched_.try_emplace(file, changed_at(file));
}

bool Document::files_changed() {
    if (std::chrono::steady_clock::now() < next_look_) return false;
    next_look_ = std::chrono::steady_clock::now() + watch_interval;
    bool changed = false;
    for (auto& [file, seen] : watched_) {
        const auto now = changed_at(file);
        changed = std::exchange(seen, now) != now || changed;
    }
    return changed;
}

}  // namespace judder::viewer
