#include "viewer/file_dialog.hpp"

#include <imgui_stdlib.h>

#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace fs = std::filesystem;

void FileDialog::ask(Question question) {
    question_ = std::move(question);
    just_asked_ = true;
    warned_of_.clear();
    enter(fs::absolute(question_.suggestion).parent_path());
    name_ = question_.suggestion.filename().string();
}

void FileDialog::enter(const Path& folder) {
    folder_ = (folder / "").lexically_normal();
    complaint_.clear();
    entries_.clear();
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
        const std::string name = entry.path().filename().string();
        const bool is_folder = entry.is_directory(unreadable);
        if (!name.starts_with('.') && (is_folder || std::ranges::count(question_.extensions, extension_of(name)) > 0))
            entries_.push_back(is_folder ? name + "/" : name);
    }
    std::ranges::sort(entries_, {},
                      [](const std::string& name) { return std::pair(!name.ends_with('/'), lower_case(name)); });
    entries_.insert(entries_.begin(), "../");
}

bool FileDialog::accept() {
    const Path path = folder_ / name_;
    try {
        if (fs::is_directory(path)) {
            enter(path);
            name_.clear();
        } else if (question_.replaces && fs::exists(path) && std::exchange(warned_of_, path) != path) {
            complaint_ = "That file exists. Choose " + question_.verb + " again to replace it.";
        } else {
            question_.act(path);
            return true;
        }
    } catch (const std::exception& error) {
        complaint_ = error.what();
    }
    return false;
}

void FileDialog::show() {
    const std::string title = question_.verb + "###file";
    if (std::exchange(just_asked_, false)) ImGui::OpenPopup(title.c_str());
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({640, 420});
    if (!ImGui::BeginPopupModal(title.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;
    text(folder_.string(), quiet);
    bool accepted = false;
    std::string clicked;
    ImGui::BeginChild("entries", {0, -64}, true);
    for (int i = 0; i < std::ssize(entries_); ++i) {
        if (row(i, entries_[i], entries_[i] == name_)) clicked = entries_[i];
    }
    ImGui::EndChild();
    if (clicked.ends_with('/')) {
        enter(folder_ / clicked);
    } else if (!clicked.empty()) {
        accepted = std::exchange(name_, clicked) == clicked;
    }
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && clicked.empty()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-130);
    accepted =
        ImGui::InputText("##name", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
        accepted;
    ImGui::SameLine();
    accepted = ImGui::Button(question_.verb.c_str(), {56, 0}) || accepted;
    ImGui::SameLine();
    const bool cancelled = ImGui::Button("Cancel") || ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE);
    text(complaint_, alarm);
    if (cancelled || (accepted && accept())) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace judder::viewer
