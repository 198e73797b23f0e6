#pragma once

#include <SDL.h>
#include <imgui.h>

#include <optional>
#include <string>

#include "base/image.hpp"

namespace judder::viewer {

/// An SDL window that Dear ImGui draws into.
class Window {
  public:
    struct Events {
        bool any = false, quit = false;
        std::optional<std::string> dropped_file;
    };

    /// Throws if there is no display.
    Window();
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Sleeps until there is input, or for this long.
    static Events wait(int milliseconds);
    static void begin_frame();
    void end_frame();
    void set_title(const std::string& title);

  private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

/// A picture on the graphics card, drawn with hard pixels. It must go before its Window.
class Sprite {
  public:
    Sprite() = default;
    ~Sprite();
    Sprite(const Sprite&) = delete;
    Sprite& operator=(const Sprite&) = delete;

    void set(const Image& image);
    void draw(ImVec2 corner, ImVec2 far_corner, ImVec2 first_uv = {0, 0}, ImVec2 last_uv = {1, 1}) const;
    Size size() const { return size_; }

  private:
    unsigned name_ = 0;
    Size size_;
};

}  // namespace judder::viewer
