#pragma once

#include "viewer/walking.hpp"

namespace judder::viewer {

enum class Tab : std::uint8_t { settings, commands, pixel, vram, budget };

/// What the panels share.
struct Workspace {
    Document document;
    Playback playback{document};
    Walking walking;

    Tab tab = Tab::settings;
    std::optional<Tab> wanted_tab;
    Overlay overlay = Overlay::picture;
    std::string material;  ///< Whose settings are shown; empty for the scene's.

    std::string message;  ///< What the last action did, or why it failed.
    bool message_is_error = false;

    void tell(std::string words, bool is_error = false) {
        message = std::move(words);
        message_is_error = is_error;
    }
    /// Runs `action`, and shows any error.
    template <class Action>
    bool attempt(const Action& action) {
        try {
            action();
            return true;
        } catch (const std::exception& error) {
            tell(error.what(), true);
            return false;
        }
    }
};

}  // namespace judder::viewer
