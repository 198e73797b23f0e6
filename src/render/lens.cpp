#include "render/lens.hpp"

namespace judder {

namespace {

// The widest band whose polygons the GPU accepts, less a little for the GTE's rounding.
constexpr float console_band_x = 500, console_band_y = 252;
// Past this, H is over twice the depth that vertices are scaled to.
constexpr double longest_gte_focal = 8000;
// As near as floats allow, so that nothing is cut from a wall at the camera's nose.
constexpr float near_share = 2e-6F;

}  // namespace

Lens Lens::of(const View& view, const BakedScene& scene, const Box& bounds) {
    const Settings& settings = scene.settings;
    Lens lens;
    lens.eye = view.position - scene.origin;
    lens.axes = view.axes;
    lens.orthographic = view.ortho_height > 0;
    lens.centre = vec2(settings.size.width, settings.size.height) / 2.0F;
    lens.line_scale = lens.centre.y / 120;
    lens.snap = static_cast<float>(settings.snap);
    if (settings.snap_grid) {
        lens.snap_cell = vec2(1 / scene.layout.pixel_aspect, 1) * static_cast<float>(settings.size.height) /
                         static_cast<float>(*settings.snap_grid);
    }
    lens.margin = lens.snap_cell;
    const bool console_size = lens.centre.x + 8 <= console_band_x && settings.size.height <= vram_size.height;
    lens.tall = scene.relaxed.empty() && lens.centre.y + 4 > console_band_y;
    lens.band = glm::max(vec2(console_band_x, console_band_y), lens.centre * (console_size ? 1.1F : 2.0F));
    if (console_size && lens.centre.y + 4 <= console_band_y) lens.band.y = console_band_y;

    const double focal = lens.orthographic ? settings.size.height / view.ortho_height
                                           : lens.centre.y / std::tan(glm::radians(view.fov) / 2);
    lens.focal = static_cast<float>(focal);
    const std::array<dvec3, 3> rows{view.axes[0] * focal / scene.layout.pixel_aspect, view.axes[1] * -focal,
                                    -view.axes[2]};
    std::ranges::copy(rows, lens.rows.begin());
    const double distance = std::ceil(std::max(focal, focal / scene.layout.pixel_aspect));
    if (!lens.orthographic && console_size && settings.snap == 1 && !settings.snap_grid &&
        distance <= longest_gte_focal) {
        // The GTE rounds down, so the offset has half a pixel more.
        const auto offset = [](float centre) { return static_cast<std::int32_t>((centre + 0.5F) * 0x10000); };
        gte::Projection& gte = lens.gte.emplace(gte::Projection{
            .ofx = offset(lens.centre.x), .ofy = offset(lens.centre.y), .h = static_cast<std::uint16_t>(distance)});
        for (int row = 0; row < 3; ++row) {
            const double scale = gte::unit / (row < 2 ? distance : 1);
            for (int column = 0; column < 3; ++column) {
                gte.rotation[row][column] = static_cast<std::int16_t>(std::lround(rows[row][column] * scale));
                lens.rows[row][column] = static_cast<float>(gte.rotation[row][column] / scale);
            }
        }
    }

    const float middle = glm::dot(lens.rows[2], bounds.centre() - lens.eye), radius = bounds.diagonal() / 2;
    lens.near = std::max(near_share * std::max(2 * radius, glm::length(lens.eye)), 1e-18F);
    lens.far = static_cast<float>(settings.draw_distance.value_or(std::numeric_limits<float>::infinity()));
    lens.least_depth = std::max(middle - radius, 16 * lens.near);
    lens.most_depth = std::max(std::min(middle + radius, lens.far), lens.least_depth * 1.01F);
    return lens;
}

bool Lens::sees(const Box& box) const {
    const vec3 middle = project(box.centre()), half = box.size() * 0.5001F;
    const auto reach = [&](const vec3& row) { return glm::dot(glm::abs(row), half); };
    const float depth_reach = reach(rows[2]);
    if (middle.z + depth_reach < near || middle.z - depth_reach > far) return false;
    for (int axis = 0; axis < 2; ++axis) {
        const float edge = centre[axis] + margin[axis];
        const vec3 widening = orthographic ? vec3(0) : rows[2] * edge;
        const float limit = edge * divisor(middle.z);
        if (middle[axis] - reach(rows[axis] - widening) > limit || middle[axis] + reach(rows[axis] + widening) < -limit)
            return false;
    }
    return true;
}

}  // namespace judder
