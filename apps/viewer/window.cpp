#include "viewer/window.hpp"

#include <SDL_opengl.h>
#include <backends/imgui_impl_opengl2.h>
#include <backends/imgui_impl_sdl.h>

#include "base/error.hpp"

namespace judder::viewer {

namespace {

constexpr Size first_size{1280, 720}, least_size{800, 480};

Error no_window(const std::string& cause) {
    return Error(cause, "Use judder render MODEL -o picture.png, or judder debug, which need none");
}

}  // namespace

Window::Window() {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Left to choose, SDL falls back to a driver whose windows nobody can see.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland", SDL_HINT_DEFAULT);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw no_window("there is no display to open a window on");
    window_ = SDL_CreateWindow("Judder", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, first_size.width,
                               first_size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr)
        throw no_window(std::string("the display cannot open an OpenGL window: ") + SDL_GetError());
    SDL_SetWindowMinimumSize(window_, least_size.width, least_size.height);
    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = ImColor(30, 31, 38);
    style.Colors[ImGuiCol_PopupBg] = ImColor(40, 42, 52);
    style.Colors[ImGuiCol_TextDisabled] = ImColor(156, 160, 172);
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL2_Init();
}

Window::~Window() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

Window::Events Window::wait(int milliseconds) {
    Events events;
    SDL_Event event;
    for (bool more = SDL_WaitEventTimeout(&event, milliseconds) != 0; more; more = SDL_PollEvent(&event) != 0) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        events.any = true;
        events.quit = events.quit || event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE) {
            events.dropped_file = event.drop.file;
            SDL_free(event.drop.file);
        }
        // ImGui samples keys and buttons once a frame, and would miss a press that is already released.
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONDOWN ||
            event.type == SDL_MOUSEBUTTONUP) {
            if (event.type == SDL_KEYDOWN) ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            break;
        }
    }
    return events;
}

void Window::begin_frame() {
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The back end asks for the global position, which lags when a pen or a remote desktop makes the pointer jump.
    if (int x = 0, y = 0; SDL_GetMouseFocus() != nullptr) {
        SDL_GetMouseState(&x, &y);
        ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
    }
    ImGui::NewFrame();
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

Sprite::~Sprite() {
    glDeleteTextures(1, &name_);
}

void Sprite::set(const Image& image) {
    size_ = image.size();
    if (name_ == 0) glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (const int axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.values().data());
}

void Sprite::draw(ImVec2 corner, ImVec2 far_corner, ImVec2 first_uv, ImVec2 last_uv) const {
    ImGui::GetWindowDrawList()->AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{name_}), corner, far_corner,
                                         first_uv, last_uv);
}

}  // namespace judder::viewer
