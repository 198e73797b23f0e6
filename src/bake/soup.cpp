#include "bake/soup.hpp"

namespace judder {

dvec3 Soup::area_vector(const Face& face) const {
    const dvec3 first = vertex(face, 0).position;
    dvec3 sum(0);
    for (std::size_t i = 2; i < face.count; ++i)
        sum += glm::cross(vertex(face, i - 1).position - first, vertex(face, i).position - first);
    return sum / 2.0;
}

Face Soup::with_corners(Face like, std::span<const std::uint32_t> indices) {
    like.first = static_cast<std::uint32_t>(corners.size());
    like.count = static_cast<std::uint32_t>(indices.size());
    corners.insert(corners.end(), indices.begin(), indices.end());
    return like;
}

std::uint32_t Soup::add_vertex(const SoupVertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

std::uint32_t Soup::add_between(std::uint32_t from, std::uint32_t to, double t) {
    const SoupVertex &a = vertices[from], &b = vertices[to];
    const auto part = static_cast<float>(t);
    return add_vertex({glm::mix(a.position, b.position, t), glm::mix(a.uv, b.uv, t), glm::mix(a.normal, b.normal, part),
                       glm::mix(a.color, b.color, part), a.source, true});
}

std::pair<Face, Face> Soup::cut(const Face& face, std::span<const double> sides) {
    std::vector<std::uint32_t> negative, positive;
    for (std::size_t i = 0; i < face.count; ++i) {
        const std::size_t next = (i + 1) % face.count;
        const std::uint32_t here = corners[face.first + i], there = corners[face.first + next];
        if (sides[i] <= 0) negative.push_back(here);
        if (sides[i] >= 0) positive.push_back(here);
        if (sides[i] * sides[next] >= 0) continue;
        // Always from the negative end, so that the face across this edge gets the same point.
        const std::uint32_t made = sides[i] < 0 ? add_between(here, there, sides[i] / (sides[i] - sides[next]))
                                                : add_between(there, here, sides[next] / (sides[next] - sides[i]));
        negative.push_back(made);
        positive.push_back(made);
    }
    const Face first = with_corners(face, negative);
    return {first, with_corners(face, positive)};
}

void Soup::triangulate() {
    std::vector<Face> triangles;
    triangles.reserve(faces.size());
    std::vector<std::uint32_t> ring;
    for (const Face& face : faces) {
        if (face.count == 3) {
            triangles.push_back(face);
            continue;
        }
        ring.assign(corners_of(face).begin(), corners_of(face).end());
        // Taking the corner with the shortest diagonal each time avoids most slivers.
        while (ring.size() >= 3) {
            const auto around = [&](std::size_t i) {
                return std::array{ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]};
            };
            const auto diagonal = [&](std::size_t i) {
                return length_squared(vertices[around(i)[0]].position - vertices[around(i)[2]].position);
            };
            std::size_t best = 0;
            for (std::size_t i = 1; i < ring.size(); ++i) best = diagonal(i) < diagonal(best) ? i : best;
            triangles.push_back(with_corners(face, around(best)));
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(best));
        }
    }
    faces = std::move(triangles);
}

}  // namespace judder
