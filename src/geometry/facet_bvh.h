// Distance and inside queries on the edges of an outline or the triangles of a mesh. A *facet* is either.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "geometry/meshes.h"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace tafoni {

using Segment = std::array<glm::dvec3, 2>;
using Face = std::array<glm::dvec3, 3>;

/// The parameter, from 0 to 1, of the segment's nearest point to `point`.
double nearest_parameter(const Segment& segment, const glm::dvec3& point);

double squared_distance(const Segment& segment, const glm::dvec3& point);
double squared_distance(const Face& face, const glm::dvec3& point);

/// The edge's contribution to the winding number about the origin: 1 or -1, by its direction, if it crosses
/// the positive X axis, and otherwise 0. Swapping the ends gives exactly the opposite, so a ray cannot slip
/// between two facets.
inline int ray_crossing(const glm::dvec2& from, const glm::dvec2& to) {
    if ((from.y > 0) == (to.y > 0)) return 0;
    const int direction = to.y > 0 ? 1 : -1;
    return (from.x * to.y - from.y * to.x) * direction > 0 ? direction : 0;
}

std::vector<Segment> facets_of(std::span<const Loop> loops);
std::vector<Face> facets_of(const Mesh& mesh);

/// A bounding volume hierarchy over segments or faces. There must be at least one.
template <class Facet>
class FacetBvh {
public:
    explicit FacetBvh(std::vector<Facet> facets, const Context& context = {});

    struct Nearest {
        std::size_t facet;  ///< An index into the constructor's `facets`.
        double distance;
    };

    /// Returns `limit` as the distance if no facet is nearer than that.
    [[nodiscard]] Nearest nearest(const glm::dvec3& point, double limit = 1e150) const;

    [[nodiscard]] bool comes_within(const glm::dvec3& point, double distance) const;

    /// Tests the winding number, so the facets must form closed loops or surfaces, which may overlap.
    /// Segments must lie at Y = 0.
    [[nodiscard]] bool encloses(const glm::dvec3& point) const;

    /// Calls `visit(facet index)` for each facet whose bounding box the ray enters before `reach`, roughly
    /// from near to far. `visit` may lower the variable that `reach` refers to, which prunes the search.
    void along_ray(const glm::dvec3& origin, const glm::dvec3& direction, const double& reach,
                   const std::function<void(std::uint32_t)>& visit) const;

private:
    /// Nodes are stored depth first, so a branch's first child follows it. A leaf holds one facet.
    struct BvhNode {
        Box box;
        std::uint32_t second_child = 0;  ///< 0 in a leaf.
        std::uint32_t facet = 0;
    };

    void build(std::span<std::uint32_t> facets, const Context& context);

    /// Calls `visit(facet index)` for each leaf whose `cost(box)` is below `bound`, descending into the
    /// cheaper child first. `visit` may lower the variable that `bound` refers to, which prunes the search.
    template <class Cost, class Visit>
    void search(const double& bound, const Cost& cost, const Visit& visit) const;

    std::vector<Facet> facets_;
    std::vector<BvhNode> nodes_;
};

}  // namespace tafoni
