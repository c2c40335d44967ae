#include "pile/trim.h"

#include "geometry/outlines.h"
#include "rock/dice.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr int most_dressings = 5;
/// How far a cut may lie back, as a share of the stone's radius.
constexpr double deepest_setback = 0.05;
/// On a curved face, a second cut within this cosine of the first is made only for a corner that sticks out
/// by this share of the stone's radius.
constexpr double same_face = 0.9;
constexpr double tolerated_bulge = 0.1;
/// A remnant is at least this thick either side of its centroid: as a share of the smallest stone's length,
/// and of its own stone's radius.
constexpr double least_thickness = 0.055;
constexpr double least_stoutness = 0.06;
/// Ground that strays from a plane by less than this is flat.
constexpr double rounding = 1e-7;

class Trimmer {
public:
    Trimmer(const Placed& placed, const Region& region, const Masonry& masonry)
        : region_(region),
          scale_(masonry.scale),
          centre_(placed.centre),
          radius_(placed.stone.radius),
          remnant_{placed.stone.volume},
          dice_(Random(placed.stone.id).fork("dress")) {}

    /// These return false if the stone is lost.
    bool dress(const Dressing& dressing) {
        allowance_ = dressing.allowance * scale_.x;
        std::vector<glm::dvec3> done;
        for (int cuts = 0; cuts <= most_dressings; ++cuts) {
            const std::optional<Plane> face = worst_breach(done);
            if (!face)
                return done.empty() || -remnant_.volume.height_of(remnant_.volume.moments().centre()) >
                                           dressing.least_stoutness * radius_;
            done.push_back(face->normal);
            if (!cut_to(*face, dressing.lean)) return false;
        }
        return false;
    }

    bool stand() {
        const Footprint print = footprint();
        if (print.patch.area == 0) return is_above_ground();
        const auto rise = [&](const glm::dvec3& point) { return glm::dot(point, print.up); };
        const auto [lowest, highest] = std::ranges::minmax(print.points, {}, rise);
        const Plane sole = Plane::through(highest, -print.up);
        remnant_.is_cut = true;
        if (remnant_.volume.cut(sole, least_edge() / 4) == Polytope::Cut::refused)
            return remnant_.volume.cut_at_least(sole, least_edge());
        remnant_.footing = {rise(highest) - rise(lowest) < rounding ? print.patch.centre : highest,
                            -print.up};
        return is_above_ground();
    }

    Remnant finish() && { return std::move(remnant_); }

private:
    /// The ground within a stone.
    struct Footprint {
        Polygon points;
        Patch patch;
        glm::dvec3 up = {0, 0, 0};
    };

    [[nodiscard]] double least_edge() const { return least_edge_share * radius_; }
    [[nodiscard]] glm::dvec3 in_world(const glm::dvec3& point) const { return (centre_ + point) * scale_; }
    [[nodiscard]] double depth_at(const glm::dvec3& point) const {
        return region_.depth_at(in_world(point)) + allowance_;
    }

    /// For a volume that the ground does not cross.
    [[nodiscard]] bool is_above_ground() const {
        return region_.ground().altitude_of(in_world(remnant_.volume.moments().centre())) > 0;
    }

    /// The region's tangent plane nearest to a point.
    [[nodiscard]] std::optional<Plane> face_near(const glm::dvec3& point, double depth) const {
        const double step = 1e-3 * radius_;
        glm::dvec3 slope;
        for (int axis = 0; axis < 3; ++axis)
            slope[axis] = (depth - depth_at(point + glm::dmat3(step)[axis])) / step;
        const double steepness = glm::length(slope);
        if (steepness == 0) return std::nullopt;
        return Plane{slope / steepness, (glm::dot(slope, point) + depth) / steepness};
    }

    /// The face that a corner sticks farthest through.
    [[nodiscard]] std::optional<Plane> worst_breach(std::span<const glm::dvec3> done) const {
        std::optional<Plane> worst;
        double deepest = 0;
        for (const Polytope::Corner& corner : remnant_.volume.corners()) {
            const double depth = depth_at(corner.point);
            const std::optional<Plane> face = depth < deepest ? face_near(corner.point, depth) : std::nullopt;
            if (!face) continue;
            const auto is_same = [&](const glm::dvec3& normal) {
                return glm::dot(normal, face->normal) > same_face;
            };
            if (face->height_of(corner.point) < tolerated_bulge * radius_ &&
                std::ranges::any_of(done, is_same))
                continue;
            deepest = depth;
            worst = face;
        }
        return worst;
    }

    bool cut_to(const Plane& face, double lean) {
        Polytope sawn = remnant_.volume;
        if (!sawn.cut_at_least({face.normal, face.offset - least_edge()}, least_edge())) return false;
        const glm::dvec3 normal = dice_.tilted(face.normal, lean);
        const double setback = dice_.uniform() * deepest_setback * radius_;
        // The leaning cut takes all that the straight one would.
        double offset = sawn.reach_along(normal);
        for (const glm::dvec3& point : sawn.polygon(sawn.faces().size() - 1))
            offset = std::min(offset, glm::dot(normal, point));
        for (const Polytope::Corner& corner : remnant_.volume.corners()) {
            if (face.height_of(corner.point) > 0) offset = std::min(offset, glm::dot(normal, corner.point));
        }
        remnant_.is_cut = true;
        return remnant_.volume.cut_at_least({normal, offset - setback}, least_edge());
    }

    [[nodiscard]] Footprint footprint() const {
        Footprint print;
        const Rectangle area = {from_above(in_world(glm::dvec3(-radius_))),
                                from_above(in_world(glm::dvec3(radius_)))};
        for (Polygon& facet : region_.ground().facets_under(area)) {
            for (glm::dvec3& point : facet) point = point / scale_ - centre_;
            const glm::dvec3 up = glm::normalize(glm::cross(facet[1] - facet[0], facet[2] - facet[0]));
            for (const Plane& face : remnant_.volume.faces()) clip(facet, face);
            const auto [area_within, middle] = patch_of(facet);
            print.points.insert(print.points.end(), facet.begin(), facet.end());
            print.patch = {print.patch.area + area_within, print.patch.centre + middle * area_within};
            print.up += up * area_within;
        }
        if (print.patch.area == 0) return print;
        print.patch.centre /= print.patch.area;
        print.up = glm::normalize(print.up);
        return print;
    }

    const Region& region_;
    glm::dvec3 scale_;
    glm::dvec3 centre_;
    double radius_;
    double allowance_ = 0;
    Remnant remnant_;
    rock::Dice dice_;
};

}  // namespace

std::optional<Remnant> trimmed(const Placed& placed, const Region& region, const Dressing* dressing,
                               const Masonry& masonry) {
    Trimmer trimmer(placed, region, masonry);
    if (dressing && !trimmer.dress(*dressing)) return std::nullopt;
    if (region.ground().exists() && !trimmer.stand()) return std::nullopt;
    Remnant remnant = std::move(trimmer).finish();
    if (!remnant.is_cut) return remnant;
    const Moments moments = remnant.volume.moments();
    remnant.centroid = moments.centre();
    remnant.share = moments.volume / placed.stone.volume.moments().volume;
    const double thickness = -remnant.volume.height_of(remnant.centroid);
    if (remnant.volume.triangles() > least_pile_triangles ||
        thickness < std::max(least_thickness * masonry.smallest, least_stoutness * placed.stone.radius))
        return std::nullopt;
    return remnant;
}

}  // namespace tafoni::pile
