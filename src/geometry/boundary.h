// Distances to, and the inside of, the edges of an outline or the triangles of a mesh.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "geometry/meshes.h"

#include <array>
#include <span>
#include <vector>

namespace tafoni {

using Segment = std::array<glm::dvec3, 2>;
using Face = std::array<glm::dvec3, 3>;

/// How far along the segment, from 0 to 1, it comes nearest to `point`.
double nearest_share(const Segment& segment, const glm::dvec3& point);

double squared_distance(const Segment& segment, const glm::dvec3& point);
double squared_distance(const Face& face, const glm::dvec3& point);

/// 1 or -1, by its direction, if the edge crosses the positive first axis, and otherwise 0. Swapping the ends
/// gives exactly the opposite, so a ray cannot slip between two facets.
inline int crossing(const glm::dvec2& from, const glm::dvec2& to) {
    if ((from.y > 0) == (to.y > 0)) return 0;
    const int direction = to.y > 0 ? 1 : -1;
    return (from.x * to.y - from.y * to.x) * direction > 0 ? direction : 0;
}

std::vector<Segment> facets_of(std::span<const Loop> loops);
std::vector<Face> facets_of(const Mesh& mesh);

/// Segments or faces in a hierarchy of boxes. There must be at least one.
template <class Facet>
class Boundary {
public:
    explicit Boundary(std::vector<Facet> facets, const Context& context = {});

    struct Nearest {
        std::size_t facet;
        double distance;
    };

    /// `limit` is the distance where no facet is nearer.
    [[nodiscard]] Nearest nearest(const glm::dvec3& point, double limit = 1e150) const;

    [[nodiscard]] bool comes_within(const glm::dvec3& point, double distance) const;

    /// By the winding number, so the facets must be closed, and segments on the ground. Parts may overlap.
    [[nodiscard]] bool encloses(const glm::dvec3& point) const;

private:
    /// A branch's first child follows it. A leaf holds one facet.
    struct Node {
        Box box;
        std::uint32_t second_child = 0;  ///< 0 in a leaf.
        std::uint32_t facet = 0;
    };

    void build(std::span<std::uint32_t> facets, const Context& context);

    /// Calls `visit` with each facet whose box `cost` puts under `bound`, the cheaper first. `visit` may
    /// lower the bound.
    template <class Cost, class Visit>
    void search(const double& bound, const Cost& cost, const Visit& visit) const;

    std::vector<Facet> facets_;
    std::vector<Node> nodes_;
};

}  // namespace tafoni
