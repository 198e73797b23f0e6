#pragma once

#include <optional>
#include <string>

#include "bake/frame_layout.hpp"
#include "scene/settings.hpp"

namespace judder {

/// A camera, in the model's own units.
struct View {
    dvec3 position{0};
    dmat3 axes{1};            ///< Right, up and backwards.
    double fov = 60;          ///< Vertical, in degrees.
    double ortho_height = 0;  ///< 0 for perspective.
    double focus = 1;         ///< How far ahead the point of interest is.

    static View looking(const dvec3& from, const dvec3& at, double fov);
    dvec3 target() const { return position - axes[2] * focus; }
};

/// Which frame to make.
struct Shot {
    int index = 0;                    ///< Successive frames alternate between the frame buffers.
    double time = 0;                  ///< In seconds.
    double turn = 0;                  ///< Of the turntable, in whole turns.
    std::optional<View> view;         ///< Instead of the source's own camera.
    std::optional<Color> background;  ///< Instead of the source's own.
};

/// One frame's drawing, for one of the two pixel pipelines.
struct Frame {
    bool relaxed = false;
    DrawList commands;
    FineList fine;
    /// Where a scene drew its picture, and a pixel's width over its height. A recording leaves both to the display.
    std::optional<Rect> area;
    double pixel_aspect = 1;
    /// A recording's frame was too long to hold, and the next Frame has the rest of it.
    bool continues = false;
};

/// What frames come from. Any source works with any output.
class Source {
  public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// Appends the commands that prepare a reset GPU for the frames. They may point into the source.
    virtual void set_up(DrawList& list) const = 0;

    /// Replaces `frame`'s contents. Only a recording returns false, at its end; it also ignores the shot, and gives
    /// its frames in order.
    virtual bool make_frame(const Shot& shot, Frame& frame) = 0;

    /// Starts a recording again.
    virtual void rewind() {}

    /// Takes the settings that place the camera, with no new bake.
    virtual void aim(const Settings& /*settings*/) {}

    /// Null for a recording.
    virtual const FrameLayout* layout() const { return nullptr; }
    /// Of one loop, in seconds; 0 if there is none.
    virtual double duration() const { return 0; }

    /// Such as the node, mesh, material and triangle.
    virtual std::string describe(Origin /*origin*/) const { return {}; }
};

}  // namespace judder
