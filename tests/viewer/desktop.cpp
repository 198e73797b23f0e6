#include "viewer/desktop.hpp"

#include <thread>

namespace judder::test {

namespace {

using namespace std::chrono_literals;

constexpr Size screen_size{1280, 720};

std::string first_line(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

}  // namespace

bool eventually(const std::function<bool()>& done) {
    for (const auto limit = std::chrono::steady_clock::now() + 30s; !done(); std::this_thread::sleep_for(50ms)) {
        if (std::chrono::steady_clock::now() > limit) return false;
    }
    return true;
}

Desktop::Desktop(const Scratch& scratch) : folder_(scratch / "") {
    const std::string number = scratch.write("display", "");
    server_.emplace(std::vector<std::string>{
        "sh", "-c",
        R"(exec Xvfb -displayfd 3 -noreset -nocursor -nolisten tcp -screen 0 1280x720x24 -fbdir "$0" 3>"$1")", folder_,
        number});
    if (!eventually([&] { return as_text(read_file(number)).ends_with('\n'); })) throw Error("Xvfb did not start");
    display_ = "DISPLAY=:" + first_line(as_text(read_file(number)));
}

void Desktop::start_viewer(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", display_, "SDL_VIDEODRIVER=x11", JUDDER_BINARY_DIR "/judder", "view"});
    viewer_.emplace(arguments);
    if (!eventually(
            [&] { return !(window_ = first_line(send({"search", "--onlyvisible", "--name", " - Judder$"}))).empty(); }))
        throw Error("the window did not open: " + viewer_->complaint());
    send({"windowfocus", "--sync", window_});
}

std::string Desktop::send(std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", display_, "xdotool"});
    return run(words).out;
}

void Desktop::click(int x, int y) const {
    drag(Point::of(x, y), Point::of(x, y));
}

void Desktop::drag(Point from, Point to) const {
    using std::to_string;
    send({"mousemove", to_string(from.x), to_string(from.y), "sleep", "0.2", "mousedown", "1", "sleep", "0.2",
          "mousemove", to_string(to.x), to_string(to.y), "sleep", "0.2", "mouseup", "1", "sleep", "0.2"});
}

void Desktop::press(const std::string& key) const {
    send({"key", key, "sleep", "0.2"});
}

void Desktop::answer(const std::string& name) const {
    settled_picture();
    send({"type", name});
    press("Return");
}

// Xvfb keeps the screen in XWD format: a header, a colour map, and then blue, green, red and a spare byte.
Image Desktop::screenshot() const {
    const Bytes file = read_file(folder_ + "Xvfb_screen0");
    Image image(screen_size);
    const ByteView pixels = ByteView(file).last(image.values().size_bytes());
    std::memcpy(static_cast<void*>(image.values().data()), pixels.data(), pixels.size());
    for (Color& color : image.values()) color = {color.b, color.g, color.r};
    return image;
}

bool Desktop::shows(const Image& picture, int wrong) const {
    const Image wanted = picture.scaled(picture_area.size());
    return eventually([&] {
        const Image shown = screenshot().cropped(picture_area);
        int differing = 0;
        for (std::size_t i = 0; i < wanted.values().size(); ++i)
            differing += shown.values()[i] == wanted.values()[i] ? 0 : 1;
        return differing <= wrong;
    });
}

Image Desktop::settled_picture() const {
    Image picture;
    int same = 0;
    eventually([&] {
        const Image now = screenshot().cropped(picture_area).scaled({320, 240});
        same = std::exchange(picture, now) == now ? same + 1 : 0;
        return same >= 6;
    });
    return picture;
}

}  // namespace judder::test
