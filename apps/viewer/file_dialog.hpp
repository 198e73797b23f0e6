#pragma once

#include <functional>

#include "formats/files.hpp"

namespace judder::viewer {

/// Asks for a file's name.
class FileDialog {
  public:
    struct Question {
        std::string verb;  ///< Such as "Open".
        Path suggestion;   ///< A folder if it ends in a slash.
        std::vector<std::string> extensions;
        bool replaces = false;  ///< An existing file needs a second yes.
        /// What it throws is shown, and the dialog stays.
        std::function<void(const Path&)> act;
    };

    void ask(Question question);
    void show();

  private:
    void enter(const Path& folder);
    bool accept();

    Question question_;
    bool just_asked_ = false;
    Path folder_, warned_of_;
    std::vector<std::string> entries_;  ///< Folders end in a slash.
    std::string name_, complaint_;
};

}  // namespace judder::viewer
