#include "pile/trim.h"

#include "core/random_stream.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr int max_dressing_cuts = 5;
/// How far behind the region's face a cut may lie, as a fraction of the stone's radius.
constexpr double max_setback = 0.05;
/// A curved face of the region could take endless small cuts. So a cut that is nearly parallel to an earlier
/// one (by `same_face_cosine`) is made only if a corner sticks out by `tolerated_bulge` of the stone's
/// radius.
constexpr double same_face_cosine = 0.9;
constexpr double tolerated_bulge = 0.1;
/// A remnant's minimum thickness either side of its centroid: as a fraction of the smallest stone's length,
/// and of its own stone's radius.
constexpr double min_remnant_thickness = 0.055;
constexpr double min_remnant_relative_thickness = 0.06;
/// Ground that deviates from a plane by less than this is flat.
constexpr double flat_ground_tolerance = 1e-7;

class StoneTrimmer {
public:
    StoneTrimmer(const PlacedStone& placed, const RegionSolid& region, const StoneSettings& settings)
        : region_(region),
          scale_(settings.scale),
          centre_(placed.centre),
          radius_(placed.stone.radius),
          remnant_{placed.stone.volume},
          rng_(Random(placed.stone.id).fork("dress")) {}

    /// Cuts the stone to the region's faces. Returns false if the stone must be dropped.
    bool dress(const Dressing& dressing) {
        allowance_ = dressing.allowance * scale_.x;
        std::vector<glm::dvec3> cut_normals;
        for (int cuts = 0; cuts <= max_dressing_cuts; ++cuts) {
            const std::optional<Plane> face = most_penetrated_face(cut_normals);
            // Nothing sticks out any more. A stone that was cut is kept only if it is still thick enough.
            if (!face)
                return cut_normals.empty() || -remnant_.volume.height_of(remnant_.volume.moments().centre()) >
                                                  dressing.min_relative_thickness * radius_;
            cut_normals.push_back(face->normal);
            if (!cut_to(*face, dressing.tilt)) return false;
        }
        return false;
    }

    /// Cuts a flat base through the highest point of the ground inside the stone, and records the contact
    /// there. Returns false if the stone must be dropped.
    bool cut_to_ground() {
        const GroundOverlap under = footprint();
        if (under.patch.area == 0) return is_above_ground();
        const auto elevation = [&](const glm::dvec3& point) { return math::dot(point, under.up); };
        const auto [lowest, highest] = std::ranges::minmax(under.points, {}, elevation);
        const Plane base = Plane::through(highest, -under.up);
        remnant_.is_cut = true;
        // If the exact cut would leave a tiny edge, cut deeper and give up the contact.
        if (remnant_.volume.cut(base, min_edge() / 4) == Polytope::CutResult::refused)
            return remnant_.volume.cut_at_least(base, min_edge());
        // On flat ground the contact is the middle of the base, and otherwise the ground's highest point.
        remnant_.ground_contact = {
            elevation(highest) - elevation(lowest) < flat_ground_tolerance ? under.patch.centre : highest,
            -under.up};
        return is_above_ground();
    }

    Remnant finish() && { return std::move(remnant_); }

private:
    /// The part of the ground that lies inside a stone, with its area, centroid and mean normal.
    struct GroundOverlap {
        Polygon points;
        AreaCentroid patch;
        glm::dvec3 up = {0, 0, 0};
    };

    [[nodiscard]] double min_edge() const { return min_edge_fraction * radius_; }
    [[nodiscard]] glm::dvec3 in_metres(const glm::dvec3& point) const { return (centre_ + point) * scale_; }
    /// A point's depth in metres inside the region, which is widened by the allowance. Negative outside.
    [[nodiscard]] double depth_at(const glm::dvec3& point) const {
        return region_.depth_at(in_metres(point)) + allowance_;
    }

    /// Tests the centroid alone, so it is valid only for a volume that the ground does not cross.
    [[nodiscard]] bool is_above_ground() const {
        return region_.ground().altitude_of(in_metres(remnant_.volume.moments().centre())) > 0;
    }

    /// The region's tangent plane nearest to a point at `depth`, from a finite-difference gradient.
    [[nodiscard]] std::optional<Plane> face_near(const glm::dvec3& point, double depth) const {
        const double step = 1e-3 * radius_;
        glm::dvec3 gradient;
        for (int axis = 0; axis < 3; ++axis)
            gradient[axis] = (depth - depth_at(point + glm::dmat3(step)[axis])) / step;
        const double steepness = math::length(gradient);
        if (steepness == 0) return std::nullopt;
        return Plane{gradient / steepness, (math::dot(gradient, point) + depth) / steepness};
    }

    /// The face of the region that a corner sticks farthest through, if any.
    [[nodiscard]] std::optional<Plane> most_penetrated_face(std::span<const glm::dvec3> cut_normals) const {
        std::optional<Plane> worst;
        double deepest = 0;
        for (const Polytope::Corner& corner : remnant_.volume.corners()) {
            const double depth = depth_at(corner.point);
            const std::optional<Plane> face = depth < deepest ? face_near(corner.point, depth) : std::nullopt;
            if (!face) continue;
            const auto is_same = [&](const glm::dvec3& normal) {
                return math::dot(normal, face->normal) > same_face_cosine;
            };
            if (face->height_of(corner.point) < tolerated_bulge * radius_ &&
                std::ranges::any_of(cut_normals, is_same))
                continue;
            deepest = depth;
            worst = face;
        }
        return worst;
    }

    /// Cuts the stone back to `face`, along a randomly tilted plane. Returns false if the cut fails.
    bool cut_to(const Plane& face, double tilt) {
        Polytope straight_cut = remnant_.volume;
        if (!straight_cut.cut_at_least({face.normal, face.offset - min_edge()}, min_edge())) return false;
        const glm::dvec3 normal = rng_.tilted(face.normal, tilt);
        const double setback = rng_.uniform() * max_setback * radius_;
        // The tilted cut must remove everything that the straight cut would. So it passes behind the straight
        // cut's new face, which is the last face of `straight_cut`, and behind every corner that sticks out.
        double offset = straight_cut.support_along(normal);
        for (const glm::dvec3& point : straight_cut.polygon(straight_cut.faces().size() - 1))
            offset = std::min(offset, math::dot(normal, point));
        for (const Polytope::Corner& corner : remnant_.volume.corners()) {
            if (face.height_of(corner.point) > 0) offset = std::min(offset, math::dot(normal, corner.point));
        }
        remnant_.is_cut = true;
        return remnant_.volume.cut_at_least({normal, offset - setback}, min_edge());
    }

    [[nodiscard]] GroundOverlap footprint() const {
        GroundOverlap under;
        const Rectangle area = {from_above(in_metres(glm::dvec3(-radius_))),
                                from_above(in_metres(glm::dvec3(radius_)))};
        for (Polygon& facet : region_.ground().facets_under(area)) {
            for (glm::dvec3& point : facet) point = point / scale_ - centre_;
            const glm::dvec3 up = math::normalize(math::cross(facet[1] - facet[0], facet[2] - facet[0]));
            for (const Plane& face : remnant_.volume.faces()) clip(facet, face);
            const auto [area_within, middle] = area_centroid_of(facet);
            under.points.insert(under.points.end(), facet.begin(), facet.end());
            under.patch = {under.patch.area + area_within, under.patch.centre + middle * area_within};
            under.up += up * area_within;
        }
        if (under.patch.area == 0) return under;
        under.patch.centre /= under.patch.area;
        under.up = math::normalize(under.up);
        return under;
    }

    const RegionSolid& region_;
    glm::dvec3 scale_;   ///< From tile space to metres.
    glm::dvec3 centre_;  ///< The untrimmed stone's centre, which points are relative to.
    double radius_;
    double allowance_ = 0;  ///< How far the stone may stick out, in metres.
    Remnant remnant_;
    RandomStream rng_;
};

}  // namespace

std::optional<Remnant> trim_stone(const PlacedStone& placed, const RegionSolid& region,
                                  const Dressing* dressing, const StoneSettings& settings) {
    StoneTrimmer trimmer(placed, region, settings);
    if (dressing && !trimmer.dress(*dressing)) return std::nullopt;
    if (region.ground().exists() && !trimmer.cut_to_ground()) return std::nullopt;
    Remnant remnant = std::move(trimmer).finish();
    if (!remnant.is_cut) return remnant;
    const Moments moments = remnant.volume.moments();
    remnant.centroid = moments.centre();
    remnant.volume_fraction = moments.volume / placed.stone.volume.moments().volume;
    const double thickness = -remnant.volume.height_of(remnant.centroid);
    if (remnant.volume.triangles() > least_pile_triangles ||
        thickness < std::max(min_remnant_thickness * settings.smallest,
                             min_remnant_relative_thickness * placed.stone.radius))
        return std::nullopt;
    return remnant;
}

}  // namespace tafoni::pile
