#pragma once

#include "render/lens.hpp"
#include "scene/pose.hpp"

namespace judder {

/// A light that is worked out for each vertex and added to the GTE's background colour.
struct Lamp {
    vec3 position;  ///< From the camera.
    vec3 energy;    ///< Linear. Lamps add up in linear light, and the sum's square root stands for its gamma encoding.
    bool physical = false;
    float inverse_range = 0;
    float softening = 0;  ///< Added to the distance squared, so that a surface at the lamp is not infinitely bright.
    float reach = 0;      ///< Beyond this it is too faint to matter.
    bool directional = false;

    bool spot = false;
    vec3 axis;
    float cos_outer = 0, sin_outer = 0, cone_scale = 0;

    /// Whether it can light anything within `radius` of a point.
    bool touches(const vec3& point, float radius) const {
        const vec3 away = point - position;
        const float distance_squared = length_squared(away);
        if (distance_squared > (reach + radius) * (reach + radius)) return false;
        if (!spot) return true;
        const float along = glm::dot(away, axis);
        return cos_outer * std::sqrt(std::max(distance_squared - along * along, 0.0F)) - sin_outer * along <= radius;
    }
};

struct FogRange {
    float near = 0, far = 1;
    bool reciprocal = false;
    Color color;

    /// 0 when clear and 1 when thick, not yet limited to that.
    float amount(float depth) const { return (depth - near) / (far - near) * (reciprocal ? far / depth : 1); }
};

/// Everything that colours vertices in one frame.
struct Lights {
    gte::Lighting directional;
    vec3 ambient{0};
    std::vector<Lamp> lamps;
    FogRange fog;

    void set(const BakedScene& scene, const Pose& pose, const Lens& lens, const Shot& shot);
};

}  // namespace judder
