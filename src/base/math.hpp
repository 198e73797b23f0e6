#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <numbers>

#include "base/color.hpp"

namespace judder {

using glm::dmat3, glm::dmat4, glm::dquat, glm::dvec2, glm::dvec3, glm::dvec4, glm::mat3, glm::vec2, glm::vec3,
    glm::vec4;

constexpr double pi = std::numbers::pi;

template <class Vector>
auto length_squared(const Vector& vector) {
    return glm::dot(vector, vector);
}

/// `fallback` if the vector has no direction.
template <class Vector>
Vector normalized_or(const Vector& vector, const Vector& fallback) {
    const auto length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

template <class Vector>
auto largest_of(const Vector& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

/// From 0..255 to 0..1, with no change of encoding.
inline vec3 unit_color(Color color) {
    return vec3(color.r, color.g, color.b) / 255.0F;
}
/// From channels of 0..255, or beyond.
inline Color rounded_color(const vec3& channels) {
    const glm::ivec3 whole(glm::clamp(channels, 0.0F, 255.0F) + 0.5F);
    return Color::of(whole.r, whole.g, whole.b);
}
inline vec3 gamma_encoded(const vec3& linear) {
    return {to_gamma(linear.r), to_gamma(linear.g), to_gamma(linear.b)};
}
inline vec3 linear_from(const vec3& gamma) {
    return {to_linear(gamma.r), to_linear(gamma.g), to_linear(gamma.b)};
}

inline dvec3 transformed(const dmat4& matrix, const dvec3& point) {
    return {matrix * dvec4(point, 1)};
}

/// Right, up and back, for something that looks along `direction`.
inline dmat3 axes_toward(const dvec3& direction, const dvec3& up = {0, 1, 0}) {
    const dvec3 back = normalized_or(-direction, {0, 0, 1});
    const dvec3 right = normalized_or(glm::cross(up, back), {1, 0, 0});
    return {right, glm::cross(back, right), back};
}

/// The matrix that carries normals, up to length. Unlike an inverse, it exists for flattened objects too.
template <class Matrix>
Matrix normal_matrix(const Matrix& linear) {
    const Matrix cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                           glm::cross(linear[0], linear[1]));
    return glm::determinant(linear) < 0 ? -cofactors : cofactors;
}

template <class Vector>
struct Bounds {
    using Number = typename Vector::value_type;
    Vector low{std::numeric_limits<Number>::max()}, high{std::numeric_limits<Number>::lowest()};

    bool empty() const { return low.x > high.x; }
    Vector centre() const { return empty() ? Vector(0) : (low + high) / Number{2}; }
    Vector size() const { return empty() ? Vector(0) : high - low; }
    Number diagonal() const { return glm::length(size()); }

    void add(const Vector& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    int longest_axis() const {
        const Vector sides = size();
        return sides.x >= sides.y && sides.x >= sides.z ? 0 : sides.y >= sides.z ? 1 : 2;
    }
};
using Box = Bounds<vec3>;
using WideBox = Bounds<dvec3>;

/// A rotation, scale and move, in the precision that per-vertex work uses.
struct Affine {
    mat3 linear{1};
    vec3 offset{0};

    /// From the space that `matrix` takes to the world, to the world as measured from `origin`.
    static Affine of(const dmat4& matrix, const dvec3& origin) {
        return {mat3(dmat3(matrix)), vec3(dvec3(matrix[3]) - origin)};
    }

    vec3 operator()(const vec3& point) const { return linear * point + offset; }
    Box operator()(const Box& box) const {
        const vec3 centre = (*this)(box.centre());
        const vec3 reach = mat3(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2])) * box.size() / 2.0F;
        return {centre - reach, centre + reach};
    }
};

}  // namespace judder
