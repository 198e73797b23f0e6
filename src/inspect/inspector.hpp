#pragma once

#include <functional>
#include <memory>

#include "base/bytes.hpp"
#include "raster/vram.hpp"
#include "render/budget.hpp"
#include "render/source.hpp"

namespace judder {

/// What one command did to one pixel.
struct Touch {
    int command = 0;
    Color before, after;
    /// Such as {"dither", "-3"}, in the order that the pipeline meets them.
    std::vector<std::pair<std::string, std::string>> facts;
};

/// A command's outline. Both are empty if it draws nothing.
struct Shape {
    std::vector<vec2> on_picture;
    std::vector<vec2> on_texture;  ///< In the texels of Inspector::texture().
};

/// Takes one frame apart. For the relaxed pipeline a command is a triangle. The frame must outlive it.
class Inspector {
  public:
    using VisitPixel = std::function<void(int command, int x, int y)>;

    Inspector() = default;
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;
    virtual ~Inspector() = default;

    virtual int count() const = 0;
    virtual std::string text(int command) const = 0;
    virtual std::string words(int command) const = 0;
    virtual Origin origin(int command) const = 0;
    virtual Shape shape(int command) const = 0;
    /// As the command sees it; empty if it has none.
    virtual Image texture(int command) = 0;

    virtual Size size() const = 0;
    /// Once the first `done` commands have run.
    virtual Image picture(int done) = 0;
    /// White where the mask bit is then set.
    virtual Image mask(int done) = 0;
    /// Null for the relaxed pipeline. It is valid until the next call.
    virtual const Vram* vram(int done) = 0;
    virtual std::optional<Budget> budget() const = 0;

    /// Every pixel of the picture that the first `done` commands' polygons, lines and rectangles cover.
    virtual void for_each_covered(int done, const VisitPixel& visit) const = 0;
    /// Every command that touched a pixel of the picture, in order.
    virtual std::vector<Touch> history(int x, int y) = 0;
};

/// `start` is the GPU's saved state before the frame.
std::unique_ptr<Inspector> inspect_console_frame(const Frame& frame, const Bytes& start);
std::unique_ptr<Inspector> inspect_relaxed_frame(const FineList& list);

}  // namespace judder
