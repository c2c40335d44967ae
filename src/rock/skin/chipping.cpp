// The chipped skin, in the order in which a stone is broken: it leaves the bedrock along joints, loses blocks
// and corners, spalls slabs, and is struck. Lengths are in the body frame, where its radius is about 1.
#include "rock/skin/chipping.h"

#include "core/math.h"
#include "geometry/shading.h"
#include "geometry/star_mesh.h"
#include "rock/dice.h"

namespace tafoni::rock {
namespace {

constexpr float uncut_radius = 1.7F;
/// No tread comes nearer to the centre than this, and no riser nearer than that. Rays graze a face that does.
constexpr double least_tread = 0.42;
constexpr double least_riser = 0.3;
/// The sine of a riser's angle to the ray at its foot, at the least, and how far noise moves it, at the most.
constexpr double least_lean = 0.45;
constexpr double raggedness = 0.06;

/// The share of the skeleton that stays behind a joint, and behind a break across the joints.
constexpr double joint_share = 0.97;
constexpr double break_share = 0.975;
constexpr int breaks = 5;
constexpr int break_tries = 6;
constexpr int hollow_tries = 24;
/// Full roundness adds this many chips.
constexpr double rounding_chips = 24;
/// The k-th chip is this deep, times k to the power after it.
constexpr double first_chip = 0.14;
constexpr double chip_falloff = -0.45;
/// The same for scars, and for ledges at chunkiness 0 and 1.
constexpr double first_scar = 0.085;
constexpr double deepest_first_ledge = 0.15;
constexpr double shallowest_first_ledge = 0.06;
constexpr double flake_falloff = -0.25;
/// Edges stick out, so this many scars fall on them before any falls on a face.
constexpr int edge_scars = 16;
/// A hollow shallower than this takes out an edge and not a corner, which would be only a dent.
constexpr double least_corner_depth = 0.25;
constexpr double foot_depth = 0.16;

const Vectors& probe_rays() {
    static const Vectors rays = [] {
        const Mesh sphere = cube_sphere(13);
        Vectors all;
        for (int i = 0; i < batch_size; ++i) all.set(i, sphere.positions[i % sphere.positions.size()]);
        return all;
    }();
    return rays;
}

CutFace plane(const glm::dvec3& normal, double distance, double play = 0) {
    return {normal / distance, 0, static_cast<float>(play / distance)};
}

/// It touches the plane at `point`, and curves away outwards.
CutFace dish(const glm::dvec3& normal, const glm::dvec3& point, double curvature) {
    const glm::dvec3 slope =
        normal / std::max(glm::dot(normal, point), least_tread) + glm::normalize(point) * curvature;
    return {slope, static_cast<float>(-curvature)};
}

std::vector<glm::dvec3> block_joints(bool irregular, double roundness, Dice& dice) {
    const glm::dmat3 axes = irregular ? dice.rotation() : glm::dmat3(1);
    std::vector<glm::dvec3> normals;
    for (int axis = 0; axis < 3; ++axis) {
        // The two of a set lean together more than they part. Bedding, across Z, leans least.
        const double lean = (irregular ? 0.45 : axis == 2 ? 0.14 : 0.32) * (0.6 + roundness);
        const glm::dvec3 set = dice.tilted(axes[axis], std::min(lean, 0.4));
        for (const double side : {-1, 1}) normals.push_back(dice.tilted(set * side, 0.7 * lean));
    }
    return normals;
}

std::vector<glm::dvec3> column_joints(Dice& dice) {
    std::vector<glm::dvec3> normals = {dice.tilted({-1, 0, 0}, 0.15), dice.tilted({1, 0, 0}, 0.12)};
    const int sides = dice.chance(0.55) ? 6 : dice.chance(0.75) ? 5 : 7;
    const double start = dice.uniform();
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * math::pi * (start + side + dice.between(-0.13, 0.13)) / sides;
        normals.push_back(dice.tilted({0, math::cos(angle), math::sin(angle)}, 0.035));
    }
    return normals;
}

class Mason {
public:
    Mason(const Skeleton& skeleton, const RockShape& shape, const Random& random)
        : skeleton_(skeleton), shape_(shape), dice_(random), stone_(uncut()) {}

    void cut_joints(std::vector<glm::dvec3> normals) {
        joints_ = std::move(normals);
        if (shape_.pose == RockPose::standing) joints_.front() = {-1, 0, 0};
        for (const glm::dvec3& normal : joints_)
            make({.tread = plane(normal, std::max(skeleton_.support(normal, joint_share), least_tread)),
                  .age = age(0.6, 1)});
    }

    /// Takes off the corners that the skeleton leaves emptiest.
    void cut_breaks(double depth) {
        for (int i = 0; i < breaks; ++i) {
            glm::dvec3 normal;
            double widest_gap = -9;
            for (int attempt = 0; attempt < break_tries; ++attempt) {
                const glm::dvec3 tried = dice_.direction();
                const double gap = support(tried) - skeleton_.support(tried, break_share);
                if (gap > widest_gap) widest_gap = gap, normal = tried;
            }
            shave(normal, depth * widest_gap, age(0.4, 1));
        }
    }

    /// Lets the skeleton's hollows show, as blocks missing between joints.
    void cut_hollows(int count) {
        for (int i = 0; i < count; ++i) {
            glm::dvec3 point;
            double deepest = -9;
            for (int attempt = 0; attempt < hollow_tries; ++attempt) {
                const glm::dvec3 tried = far_point(1 + i);
                const double gap = glm::length(tried) - skeleton_.reach(glm::normalize(tried));
                if (gap > deepest) deepest = gap, point = tried;
            }
            remove_block(point, (1 - shape_.chunkiness) * std::clamp(deepest + 0.22, 0.32, 0.65));
        }
    }

    /// The rounder it should be, the nearer each chip goes to the unit ball.
    void cut_chips(int count) {
        const double roundness = shape_.roundness * shape_.roundness;
        const double ball = math::cbrt(mean_cubed_radius());
        for (int k = 1; k <= count; ++k) {
            const glm::dvec3 corner = far_point(2 + static_cast<int>(30 * roundness));
            const glm::dvec3 normal = dice_.tilted(glm::normalize(corner), 0.55 - 0.4 * roundness);
            const double depth = first_chip * math::pow(k, chip_falloff) * dice_.between(0.5, 1.3);
            shave(normal, depth + roundness * std::max(support(normal) - depth - 0.95 * ball, 0.0),
                  age(0.2, 0.9));
        }
    }

    void cut_ledges(int count) {
        for (int k = 1; k <= count; ++k) {
            const glm::dvec3 point = surface_point();
            const double depth = math::mix(deepest_first_ledge, shallowest_first_ledge, shape_.chunkiness) *
                                 math::pow(k, flake_falloff) * dice_.between(0.5, 1.4);
            spall(point, depth);
        }
    }

    void cut_scars(int count) {
        for (int k = 1; k <= count; ++k) {
            const bool on_face = k > edge_scars && k % 2 == 0;
            const glm::dvec3 spot = surface_point();
            const glm::dvec3 normal = on_face ? joints_facing(spot).front() : glm::normalize(spot);
            const glm::dvec3 point = on_face ? spot : support_point(normal);
            const double curvature = dice_.between(0.5, on_face ? 1.5 : 2.5);
            const double depth =
                first_scar * math::pow(k, flake_falloff) * std::sqrt(curvature) * dice_.between(0.4, 1.1);
            const glm::dvec3 facing = dice_.tilted(normal, 0.15);
            const CutFace scar = dish(facing, point - normal * depth, curvature);
            make({.tread = scar, .age = age(0, 0.6)});
        }
    }

    /// A broad, level foot to stand on.
    void cut_foot() { shave({-1, 0, 0}, foot_depth, 1); }

    std::vector<Cut> finish() { return std::move(cuts_); }

private:
    float age(double low, double high) { return static_cast<float>(dice_.between(low, high)); }

    void make(const Cut& cut) {
        static const Channel calm{};
        cuts_.push_back(cut);
        carve(probe_rays(), calm, {&cut, 1}, 1e-3F, stone_);
    }

    void shave(const glm::dvec3& normal, double depth, float age) {
        if (depth > 0)
            make({.tread = plane(normal, std::max(support(normal) - depth, least_tread)), .age = age});
    }

    /// Those that face `point` most squarely come first.
    [[nodiscard]] std::vector<glm::dvec3> joints_facing(const glm::dvec3& point) const {
        std::vector<glm::dvec3> joints = joints_;
        std::ranges::stable_sort(joints, std::greater(),
                                 [&](const glm::dvec3& normal) { return glm::dot(normal, point); });
        return joints;
    }

    /// Through `foot`, and leant outwards until rays do not graze it.
    CutFace riser(glm::dvec3 normal, const glm::dvec3& foot) {
        const glm::dvec3 ray = glm::normalize(foot);
        while (glm::dot(normal, ray) < least_lean) normal = glm::normalize(normal + 0.1 * ray);
        return plane(normal, std::max(glm::dot(normal, foot), least_riser),
                     dice_.between(-raggedness, raggedness));
    }

    /// Takes out a corner between three joints, or a whole edge between two. Its walls lean apart, or it
    /// would look punched in.
    void remove_block(const glm::dvec3& point, double depth) {
        const glm::dvec3 foot = point * (1 - depth);
        const std::vector<glm::dvec3> joints = joints_facing(foot);
        const bool is_corner = depth > least_corner_depth && glm::dot(joints[2], glm::normalize(foot)) > 0.35;
        const auto wall = [&](int joint) {
            return dice_.tilted(
                glm::normalize(joints[joint] + glm::normalize(foot) * (is_corner ? 0.55 : 0.2)), 0.2);
        };
        const glm::dvec3 up = wall(0);
        Cut cut = {.tread = plane(up, std::max(glm::dot(up, foot), least_tread)), .age = age(0.2, 0.9)};
        cut.risers[0] = riser(wall(1), foot);
        if (is_corner) cut.risers[1] = riser(wall(2), foot);
        make(cut);
    }

    /// Sinks a tread, along the nearest joint, `depth` under `point`. It runs from two risers out to the
    /// edge.
    void spall(const glm::dvec3& point, double depth) {
        const glm::dvec3 up = dice_.tilted(joints_facing(point).front(), 0.05);
        const glm::dvec3 foot = point * (1 - depth / std::max(glm::dot(point, up), least_tread));
        Cut cut = {.tread = plane(up, std::max(glm::dot(up, foot), least_tread)), .age = age(0.1, 0.9)};
        const glm::dvec3 outwards = square_to(up, point + 0.3 * dice_.direction());
        for (const int side : {0, 1}) {
            const glm::dvec3 along = glm::cross(up, outwards) * dice_.between(0, side == 0 ? -0.8 : 0.8);
            cut.risers[side] = riser(glm::normalize(glm::normalize(outwards + along) + up * 0.4), foot);
        }
        make(cut);
    }

    [[nodiscard]] glm::dvec3 probe(int i) const { return probe_rays()[i] / stone_.nearness[i]; }

    glm::dvec3 surface_point() { return probe(static_cast<int>(dice_.below(batch_size))); }

    glm::dvec3 far_point(int tries) {
        glm::dvec3 farthest(0);
        for (int i = 0; i < tries; ++i) {
            const glm::dvec3 point = surface_point();
            if (glm::length(point) > glm::length(farthest)) farthest = point;
        }
        return farthest;
    }

    [[nodiscard]] glm::dvec3 support_point(const glm::vec3& normal) const {
        const Vectors& rays = probe_rays();
        int best = 0;
        float farthest = 0;
        for (int i = 0; i < batch_size; ++i) {
            const float along = glm::dot(rays[i], normal);
            if (along > farthest * stone_.nearness[i]) farthest = along / stone_.nearness[i], best = i;
        }
        return probe(best);
    }

    [[nodiscard]] double support(const glm::dvec3& normal) const {
        return glm::dot(support_point(normal), normal);
    }

    [[nodiscard]] double mean_cubed_radius() const {
        double sum = 0;
        for (const double nearness : stone_.nearness) sum += 1 / (nearness * nearness * nearness);
        return sum / batch_size;
    }

    const Skeleton& skeleton_;
    const RockShape& shape_;
    Dice dice_;
    std::vector<glm::dvec3> joints_;
    std::vector<Cut> cuts_;
    /// The stone so far, along the probe rays.
    Carving stone_;
};

}  // namespace

Carving uncut() {
    Carving ball{};
    ball.nearness.fill(1 / uncut_radius);
    ball.age.fill(1);
    return ball;
}

std::vector<Cut> chip(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief,
                      const Random& random) {
    Mason mason(skeleton, shape, random);
    // Skeletons evolved for one goal are much alike, so each also leans the joints its own way.
    Dice dice(random.fork("joints", skeleton.signature()));
    mason.cut_joints(relief.jointing == Jointing::columnar
                         ? column_joints(dice)
                         : block_joints(relief.jointing == Jointing::irregular, shape.roundness, dice));
    mason.cut_breaks(relief.jointing == Jointing::columnar ? 0.25
                                                           : std::min(0.3 + 1.4 * shape.roundness, 1.0));
    mason.cut_chips(relief.chips + static_cast<int>(rounding_chips * shape.roundness * shape.roundness));
    mason.cut_hollows(shape.chunkiness < 1 ? 3 : 0);
    mason.cut_ledges(relief.ledges);
    mason.cut_scars(relief.scars);
    if (shape.pose == RockPose::standing) mason.cut_foot();
    return mason.finish();
}

}  // namespace tafoni::rock
