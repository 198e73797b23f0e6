#include "viewer/layout.hpp"

#include <fmt/format.h>

#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace {

constexpr float side_width = 440, footer_height = 58;
constexpr std::array tab_names{"Settings", "Commands", "Pixel", "VRAM", "Budget"};

void show_clips(Workspace& workspace, const BakedScene& scene) {
    if (scene.rig.clips.empty()) return;
    std::vector<std::string> names{"none"};
    for (const Clip& clip : scene.rig.clips) names.push_back(clip.name);
    ImGui::SetNextItemWidth(170);
    const int chosen = choose("##clip", "clip: " + names[scene.clip + 1], names);
    if (chosen >= 0) {
        workspace.document.edit("clip", names[chosen].empty() ? fmt::to_string(chosen - 1) : names[chosen]);
        workspace.playback.play(chosen > 0);
    }
    ImGui::SameLine();
}

void show_timeline(Workspace& workspace) {
    Playback& playback = workspace.playback;
    if (ImGui::Button(playback.playing() ? "Pause###play" : "Play###play", {56, 0}) || pressed(SDL_SCANCODE_SPACE))
        playback.play(!playback.playing());
    tooltip("Space");
    ImGui::SameLine();
    if (!playback.is_recording()) {
        playback.scene() != nullptr ? show_clips(workspace, playback.scene()->scene())
                                    : workspace.walking.show_controls(workspace.document, playback);
        const double start = 0, duration = playback.loaded().input.duration(), end = duration > 0 ? duration : 10;
        double time = playback.shot().time;
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &end, "%.2f s",
                                ImGuiSliderFlags_AlwaysClamp))
            playback.go_to_time(time);
    } else {
        const int last = playback.loaded().recorded_frames - 1;
        int frame = playback.wanted_frame();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderInt("##frame", &frame, 0, last, fmt::format("frame %d of {}", last).c_str(),
                             ImGuiSliderFlags_AlwaysClamp))
            playback.go_to_frame(frame);
    }
}

void show_status(Workspace& workspace) {
    const Document& document = workspace.document;
    if (!document.error().empty()) return text(document.error(), alarm);
    if (!workspace.message.empty()) return text(workspace.message, workspace.message_is_error ? alarm : quiet);
    if (document.busy()) return text("Loading...", quiet);
    if (!workspace.playback.ready()) return;
    if (const auto command = workspace.playback.command())
        return text(
            fmt::format("Stopped after command {}. Left and Right step, and End shows the whole frame.", *command),
            accent);
    const Warnings& warnings = workspace.playback.loaded().input.log.warnings;
    if (!warnings.empty()) return text(fmt::format("{}", fmt::join(warnings, "\n")), accent);
    const SceneSource* scene = workspace.playback.scene();
    text(scene == nullptr || scene->scene().relaxed.empty()
             ? "Exactly as a console would draw it."
             : fmt::format("Beyond the console: {}.", fmt::join(scene->scene().relaxed, ", ")),
         quiet);
}

}  // namespace

void Layout::show_tabs(Workspace& workspace) {
    if (!ImGui::BeginTabBar("tabs")) return;
    const std::optional<Tab> wanted = std::exchange(workspace.wanted_tab, std::nullopt);
    for (std::size_t i = 0; i < tab_names.size(); ++i) {
        const auto tab = static_cast<Tab>(i);
        if (!ImGui::BeginTabItem(tab_names[i], nullptr, wanted == tab ? ImGuiTabItemFlags_SetSelected : 0)) continue;
        // Settings are tuned on the whole frame.
        if (std::exchange(workspace.tab, tab) != tab && tab == Tab::settings)
            workspace.playback.stop_after(std::nullopt);
        switch (tab) {
            case Tab::settings: settings_.show(workspace); break;
            case Tab::commands: commands_.show(workspace); break;
            case Tab::pixel: show_pixel_history(workspace); break;
            case Tab::vram: vram_.show_controls(workspace); break;
            case Tab::budget: budget_.show(workspace.playback); break;
        }
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void Layout::show(Workspace& workspace) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->WorkPos);
    ImGui::SetNextWindowSize(ImGui::GetMainViewport()->WorkSize);
    ImGui::Begin("workspace", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    if (workspace.playback.ready()) {
        // In a level the arrows turn, until a command is chosen.
        if (workspace.playback.level() == nullptr || workspace.playback.command()) step_by_keys(workspace.playback);
        ImGui::BeginChild("main", {-side_width, -footer_height}, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        workspace.tab == Tab::vram ? vram_.show_memory(workspace) : picture_.show(workspace);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("side", {0, -footer_height});
        show_tabs(workspace);
        ImGui::EndChild();
        show_timeline(workspace);
    }
    ImGui::BeginChild("status");
    show_status(workspace);
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace judder::viewer
