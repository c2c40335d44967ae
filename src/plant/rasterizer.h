// An orthographic rasteriser, for silhouettes and impostors.
#pragma once

#include <tafoni/asset/scene.h>

#include "core/vector_math.h"
#include "geometry/meshes.h"

#include <span>

namespace tafoni::plant {

/// An affine map from a mesh's space to pixels, with Y down, and to a depth that grows towards the eye.
struct OrthographicView {
    glm::dmat3 matrix;
    glm::dvec3 offset;
    int pixels;         ///< Along each side.
    double pixel_area;  ///< In square metres.
};

/// A view of the rectangle with the corner `top_left` and the perpendicular sides `right` and `down`.
inline OrthographicView view_of(const glm::dvec3& top_left, const glm::dvec3& right, const glm::dvec3& down,
                                int pixels) {
    const glm::dvec3 normal = math::cross(down, right);
    const glm::dmat3 matrix =
        math::inverse(glm::dmat3(right / (1.0 * pixels), down / (1.0 * pixels), math::normalize(normal)));
    return {matrix, -(matrix * top_left), pixels, math::length(normal) / (pixels * pixels)};
}

/// Where a triangle covers the centre of a pixel.
struct RasterSample {
    glm::ivec2 pixel;
    float depth;
    const Triangle* triangle;
    glm::vec3 weights;

    template <class T>
    [[nodiscard]] T interpolate(const std::vector<T>& values) const {
        return tafoni::interpolate(values, *triangle, weights);
    }
};

/// Calls `shade` for each fragment of the triangles, whichever way they face.
template <class Shade>
void rasterize(const Mesh& mesh, std::span<const Triangle> triangles, const OrthographicView& view,
               const Shade& shade) {
    for (const Triangle& triangle : triangles) {
        const auto corner = [&](int i) {
            return glm::vec3(view.matrix * glm::dvec3(mesh.positions[triangle[i]]) + view.offset);
        };
        const glm::vec3 a = corner(0);
        const glm::vec3 b = corner(1);
        const glm::vec3 c = corner(2);
        const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        if (area == 0) continue;
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(a, glm::min(b, c)) + 0.5F), 0);
        const glm::ivec2 end = glm::min(glm::ivec2(glm::max(a, glm::max(b, c)) + 0.5F), view.pixels);
        for (int y = low.y; y < end.y; ++y) {
            for (int x = low.x; x < end.x; ++x) {
                const glm::vec2 p = glm::vec2(x, y) + 0.5F - glm::vec2(a);
                const float to_b = (p.x * (c.y - a.y) - p.y * (c.x - a.x)) / area;
                const float to_c = ((b.x - a.x) * p.y - (b.y - a.y) * p.x) / area;
                const glm::vec3 weights = {1 - to_b - to_c, to_b, to_c};
                if (weights.x < 0 || to_b < 0 || to_c < 0) continue;
                shade(RasterSample{{x, y}, math::dot(weights, glm::vec3(a.z, b.z, c.z)), &triangle, weights});
            }
        }
    }
}

}  // namespace tafoni::plant
