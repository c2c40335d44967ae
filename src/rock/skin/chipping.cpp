// The cuts follow the order in which a stone is broken: it leaves the bedrock along joints (planar cracks),
// breaks across them, and loses chips (corners), blocks, ledges (thin slabs) and scars (shell-shaped flakes).
//
// A cut leaves a step, with a floor (the tread) and up to two walls (the risers), which meet at its foot. The
// surface is stored as its inverse distance from the origin along each ray.
#include "rock/skin/chipping.h"

#include "core/math.h"
#include "core/random_stream.h"
#include "core/vector_math.h"
#include "geometry/shading.h"
#include "geometry/star_mesh.h"

#include <cassert>

namespace tafoni::rock {
namespace {

constexpr float uncut_radius = 1.7F;
/// The closest that a tread and a riser may come to the centre. Rays would graze a closer face.
constexpr double min_tread_distance = 0.42;
constexpr double min_riser_distance = 0.3;
/// The smallest sine of the angle between a riser and the ray through its foot, and the most that noise moves
/// a riser.
constexpr double min_riser_sine = 0.45;
constexpr double max_riser_noise = 0.06;

/// The fraction of the skeleton's cells that stays behind a joint, and behind a break across the joints.
constexpr double joint_quantile = 0.97;
constexpr double break_quantile = 0.975;
constexpr int break_count = 5;
constexpr int break_candidates = 6;  ///< Random tries for each break; the best is cut.
constexpr int hollow_candidates = 24;
/// Full roundness adds this many chips.
constexpr double rounding_chips = 24;
/// The k-th chip is first_chip_depth * k^chip_falloff deep.
constexpr double first_chip_depth = 0.14;
constexpr double chip_falloff = -0.45;
/// The k-th scar or ledge is as deep as the first, times k^flake_falloff. The first ledge is deepest at
/// chunkiness 0, and shallowest at 1.
constexpr double first_scar_depth = 0.085;
constexpr double deepest_first_ledge = 0.15;
constexpr double shallowest_first_ledge = 0.06;
constexpr double flake_falloff = -0.25;
/// Edges stick out, so this many scars fall on them before any falls on a face.
constexpr int edge_scars = 16;
/// A hollow shallower than this removes a whole edge, since a missing corner would look like a dent.
constexpr double min_corner_depth = 0.25;
constexpr double base_cut_depth = 0.16;  ///< How much is cut from the base of a standing stone.

/// A fixed batch of directions spread over the sphere. The surface is evaluated along these after every cut,
/// so that the next cut can be placed on it.
const Vec3Batch& probe_rays() {
    static const Vec3Batch rays = [] {
        const Mesh sphere = cube_sphere(13);
        Vec3Batch all;
        for (int i = 0; i < batch_size; ++i) all.set(i, sphere.positions[i % sphere.positions.size()]);
        return all;
    }();
    return rays;
}

/// The plane at `distance` along `normal`. Its inverse distance along a ray is dot(ray, normal) / distance.
CutFace plane_face(const glm::dvec3& normal, double distance, double noise = 0) {
    return {normal / distance, 0, static_cast<float>(noise / distance)};
}

/// A concave face that touches the plane through `point` there, and curves outwards from it.
CutFace dish_face(const glm::dvec3& normal, const glm::dvec3& point, double curvature) {
    const glm::dvec3 coefficients =
        normal / std::max(math::dot(normal, point), min_tread_distance) + math::normalize(point) * curvature;
    return {coefficients, static_cast<float>(-curvature)};
}

/// The normals of three sets of joints, with two opposite faces in each set.
std::vector<glm::dvec3> block_joints(bool irregular, double roundness, RandomStream& rng) {
    const glm::dmat3 axes = irregular ? rng.rotation() : glm::dmat3(1);
    std::vector<glm::dvec3> normals;
    for (int axis = 0; axis < 3; ++axis) {
        // A set's two faces share most of their tilt. The bedding joints, across Z, tilt least.
        const double tilt = (irregular ? 0.45 : axis == 2 ? 0.14 : 0.32) * (0.6 + roundness);
        const glm::dvec3 set_normal = rng.tilted(axes[axis], std::min(tilt, 0.4));
        for (const double side : {-1, 1}) normals.push_back(rng.tilted(set_normal * side, 0.7 * tilt));
    }
    return normals;
}

/// The normals of a column along X: two ends, and five to seven sides.
std::vector<glm::dvec3> column_joints(RandomStream& rng) {
    std::vector<glm::dvec3> normals = {rng.tilted({-1, 0, 0}, 0.15), rng.tilted({1, 0, 0}, 0.12)};
    // Six sides are the most common, as in basalt.
    const int sides = rng.bernoulli(0.55) ? 6 : rng.bernoulli(0.75) ? 5 : 7;
    const double start = rng.uniform();
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * math::pi * (start + side + rng.between(-0.13, 0.13)) / sides;
        normals.push_back(rng.tilted({0, math::cos(angle), math::sin(angle)}, 0.035));
    }
    return normals;
}

/// Chooses the cuts one at a time, each from the shape that the earlier cuts have left.
class Chipper {
public:
    Chipper(const Skeleton& skeleton, const RockShape& shape, const Random& random)
        : skeleton_(skeleton), shape_(shape), rng_(random), stone_(uncut_sphere()) {}

    /// Cuts a face along each normal, just inside the skeleton's extent. A standing stone's base is level.
    void cut_joints(std::vector<glm::dvec3> normals) {
        joints_ = std::move(normals);
        if (shape_.pose == RockPose::standing) joints_.front() = {-1, 0, 0};
        for (const glm::dvec3& normal : joints_)
            add_cut({.tread = plane_face(
                         normal, std::max(skeleton_.support(normal, joint_quantile), min_tread_distance)),
                     .age = random_age(0.6, 1)});
    }

    /// Cuts off the corners where the stone sticks out farthest beyond the skeleton, removing `fraction` of
    /// that excess.
    void cut_breaks(double fraction) {
        for (int i = 0; i < break_count; ++i) {
            glm::dvec3 normal;
            double widest_gap = -9;
            for (int attempt = 0; attempt < break_candidates; ++attempt) {
                const glm::dvec3 candidate = rng_.direction();
                const double gap = support(candidate) - skeleton_.support(candidate, break_quantile);
                if (gap > widest_gap) widest_gap = gap, normal = candidate;
            }
            slice_off(normal, fraction * widest_gap, random_age(0.4, 1));
        }
    }

    /// Finds the points where the skeleton lies deepest under the stone's surface, and removes a block at
    /// each.
    void cut_hollows(int count) {
        for (int i = 0; i < count; ++i) {
            glm::dvec3 point;
            double deepest = -9;
            for (int attempt = 0; attempt < hollow_candidates; ++attempt) {
                const glm::dvec3 candidate = outlying_point(1 + i);
                const double gap =
                    math::length(candidate) - skeleton_.surface_distance(math::normalize(candidate));
                if (gap > deepest) deepest = gap, point = candidate;
            }
            remove_block(point, (1 - shape_.chunkiness) * std::clamp(deepest + 0.22, 0.32, 0.65));
        }
    }

    /// Knocks off corners. The higher the roundness, the closer each chip cuts to the sphere of equal volume.
    void cut_chips(int count) {
        const double roundness_squared = shape_.roundness * shape_.roundness;
        const double equal_volume_radius = math::cbrt(mean_cubed_radius());
        for (int k = 1; k <= count; ++k) {
            const glm::dvec3 corner = outlying_point(2 + static_cast<int>(30 * roundness_squared));
            const glm::dvec3 normal = rng_.tilted(math::normalize(corner), 0.55 - 0.4 * roundness_squared);
            const double depth = first_chip_depth * math::pow(k, chip_falloff) * rng_.between(0.5, 1.3);
            slice_off(normal,
                      depth + roundness_squared *
                                  std::max(support(normal) - depth - 0.95 * equal_volume_radius, 0.0),
                      random_age(0.2, 0.9));
        }
    }

    /// Removes thin slabs from the faces, which leaves ledges.
    void cut_ledges(int count) {
        for (int k = 1; k <= count; ++k) {
            const glm::dvec3 point = surface_point();
            const double depth = math::mix(deepest_first_ledge, shallowest_first_ledge, shape_.chunkiness) *
                                 math::pow(k, flake_falloff) * rng_.between(0.5, 1.4);
            remove_slab(point, depth);
        }
    }

    /// Strikes shell-shaped (conchoidal) flakes from edges, and later from faces too.
    void cut_scars(int count) {
        for (int k = 1; k <= count; ++k) {
            const bool on_face = k > edge_scars && k % 2 == 0;
            const glm::dvec3 sample = surface_point();
            const glm::dvec3 normal = on_face ? joints_by_alignment(sample).front() : math::normalize(sample);
            const glm::dvec3 point = on_face ? sample : support_point(normal);
            const double curvature = rng_.between(0.5, on_face ? 1.5 : 2.5);
            const double depth = first_scar_depth * math::pow(k, flake_falloff) * std::sqrt(curvature) *
                                 rng_.between(0.4, 1.1);
            const glm::dvec3 facing = rng_.tilted(normal, 0.15);
            const CutFace scar = dish_face(facing, point - normal * depth, curvature);
            add_cut({.tread = scar, .age = random_age(0, 0.6)});
        }
    }

    /// Cuts a broad, level base for a standing stone.
    void cut_base() { slice_off({-1, 0, 0}, base_cut_depth, 1); }

    std::vector<NotchCut> finish() { return std::move(cuts_); }

private:
    /// A random age for a cut face, where 0 is fresh and 1 long weathered.
    float random_age(double low, double high) { return static_cast<float>(rng_.between(low, high)); }

    void add_cut(const NotchCut& cut) {
        static const FloatBatch no_noise{};
        cuts_.push_back(cut);
        carve(probe_rays(), no_noise, {&cut, 1}, 1e-3F, stone_);
    }

    /// Cuts a slice `depth` thick off the stone's outermost point along `normal`.
    void slice_off(const glm::dvec3& normal, double depth, float age) {
        if (depth > 0)
            add_cut({.tread = plane_face(normal, std::max(support(normal) - depth, min_tread_distance)),
                     .age = age});
    }

    /// The joints' normals, sorted so that those most aligned with `point` come first.
    [[nodiscard]] std::vector<glm::dvec3> joints_by_alignment(const glm::dvec3& point) const {
        assert(joints_.size() >= 3);
        std::vector<glm::dvec3> joints = joints_;
        std::ranges::stable_sort(joints, std::greater(),
                                 [&](const glm::dvec3& normal) { return math::dot(normal, point); });
        return joints;
    }

    /// A riser through `foot`, tilted outwards until rays do not graze it.
    CutFace riser(glm::dvec3 normal, const glm::dvec3& foot) {
        const glm::dvec3 ray = math::normalize(foot);
        while (math::dot(normal, ray) < min_riser_sine) normal = math::normalize(normal + 0.1 * ray);
        return plane_face(normal, std::max(math::dot(normal, foot), min_riser_distance),
                          rng_.between(-max_riser_noise, max_riser_noise));
    }

    /// Removes a corner between three joints, or a whole edge between two. The notch's walls lean apart, or
    /// it would look punched in.
    void remove_block(const glm::dvec3& point, double depth) {
        const glm::dvec3 foot = point * (1 - depth);
        const std::vector<glm::dvec3> joints = joints_by_alignment(foot);
        const bool is_corner = depth > min_corner_depth && math::dot(joints[2], math::normalize(foot)) > 0.35;
        const auto face_normal = [&](int joint) {
            return rng_.tilted(
                math::normalize(joints[joint] + math::normalize(foot) * (is_corner ? 0.55 : 0.2)), 0.2);
        };
        const glm::dvec3 tread_normal = face_normal(0);
        NotchCut cut = {
            .tread = plane_face(tread_normal, std::max(math::dot(tread_normal, foot), min_tread_distance)),
            .age = random_age(0.2, 0.9)};
        cut.risers[0] = riser(face_normal(1), foot);
        if (is_corner) cut.risers[1] = riser(face_normal(2), foot);
        add_cut(cut);
    }

    /// Removes a slab. Its tread lies `depth` under `point`, parallel to the nearest joint, and runs from two
    /// risers out to the stone's edge.
    void remove_slab(const glm::dvec3& point, double depth) {
        const glm::dvec3 tread_normal = rng_.tilted(joints_by_alignment(point).front(), 0.05);
        const glm::dvec3 foot =
            point * (1 - depth / std::max(math::dot(point, tread_normal), min_tread_distance));
        NotchCut cut = {
            .tread = plane_face(tread_normal, std::max(math::dot(tread_normal, foot), min_tread_distance)),
            .age = random_age(0.1, 0.9)};
        const glm::dvec3 outwards = perpendicular_to(tread_normal, point + 0.3 * rng_.direction());
        for (const int side : {0, 1}) {
            const glm::dvec3 along =
                math::cross(tread_normal, outwards) * rng_.between(0, side == 0 ? -0.8 : 0.8);
            cut.risers[side] =
                riser(math::normalize(math::normalize(outwards + along) + tread_normal * 0.4), foot);
        }
        add_cut(cut);
    }

    /// The point at which probe ray `i` meets the stone.
    [[nodiscard]] glm::dvec3 probe_point(int i) const { return probe_rays()[i] / stone_.inverse_radius[i]; }

    glm::dvec3 surface_point() { return probe_point(static_cast<int>(rng_.below(batch_size))); }

    /// The farthest from the centre of `tries` random surface points.
    glm::dvec3 outlying_point(int tries) {
        glm::dvec3 farthest(0);
        for (int i = 0; i < tries; ++i) {
            const glm::dvec3 point = surface_point();
            if (math::length(point) > math::length(farthest)) farthest = point;
        }
        return farthest;
    }

    /// The probed surface point that lies farthest along `normal`.
    [[nodiscard]] glm::dvec3 support_point(const glm::vec3& normal) const {
        const Vec3Batch& rays = probe_rays();
        int best = 0;
        float farthest = 0;
        for (int i = 0; i < batch_size; ++i) {
            const float along = math::dot(rays[i], normal);
            if (along > farthest * stone_.inverse_radius[i])
                farthest = along / stone_.inverse_radius[i], best = i;
        }
        return probe_point(best);
    }

    /// The support function: how far the stone extends along `normal`.
    [[nodiscard]] double support(const glm::dvec3& normal) const {
        return math::dot(support_point(normal), normal);
    }

    [[nodiscard]] double mean_cubed_radius() const {
        double sum = 0;
        for (const double inverse_radius : stone_.inverse_radius)
            sum += 1 / (inverse_radius * inverse_radius * inverse_radius);
        return sum / batch_size;
    }

    const Skeleton& skeleton_;
    const RockShape& shape_;
    RandomStream rng_;
    std::vector<glm::dvec3> joints_;  ///< The joints' outward normals.
    std::vector<NotchCut> cuts_;
    /// The stone so far, along the probe rays.
    RadialSurface stone_;
};

}  // namespace

RadialSurface uncut_sphere() {
    RadialSurface sphere{};
    sphere.inverse_radius.fill(1 / uncut_radius);
    sphere.age.fill(1);
    return sphere;
}

std::vector<NotchCut> chip(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief,
                           const Random& random) {
    Chipper chipper(skeleton, shape, random);
    // Skeletons evolved for one goal are much alike, so each skeleton also seeds the tilt of the joints.
    RandomStream rng(random.fork("joints", skeleton.signature()));
    chipper.cut_joints(relief.jointing == Jointing::columnar
                           ? column_joints(rng)
                           : block_joints(relief.jointing == Jointing::irregular, shape.roundness, rng));
    chipper.cut_breaks(relief.jointing == Jointing::columnar ? 0.25
                                                             : std::min(0.3 + 1.4 * shape.roundness, 1.0));
    chipper.cut_chips(relief.chips + static_cast<int>(rounding_chips * shape.roundness * shape.roundness));
    chipper.cut_hollows(shape.chunkiness < 1 ? 3 : 0);
    chipper.cut_ledges(relief.ledges);
    chipper.cut_scars(relief.scars);
    if (shape.pose == RockPose::standing) chipper.cut_base();
    return chipper.finish();
}

}  // namespace tafoni::rock
