// A plant's skeleton: its wood as a tree of joints, and its foliage as sprays. Every growth form makes one,
// and every mesh is made from it. Lengths are in metres, with Y up and the root at the origin.
#pragma once

#include "plant/habit.h"

#include <span>
#include <vector>

namespace tafoni::plant {

inline constexpr int no_joint = -1;
inline constexpr glm::dvec3 upwards = {0, 1, 0};
/// The angle between successive leaves on a shoot, which spreads any number of them evenly.
inline constexpr double golden_angle = 2.399963229728653;
/// The foliage map has this many pictures of a spray. Of fronds, the last is withered.
inline constexpr int spray_variants = 4;

struct Joint {
    glm::dvec3 position = {0, 0, 0};
    int parent = no_joint;  ///< Always an earlier joint.
    double radius = 0;
};

/// A leafy twig, a frond or a tuft of blades, which is drawn as one card.
struct Spray {
    int joint = no_joint;  ///< The wood that it sways with.
    glm::dvec3 base = {0, 0, 0};
    glm::dvec3 direction = upwards;
    glm::dvec3 normal = {0, 0, 1};  ///< Of its upper face, at the base.
    double length = 1;
    double bend = 0;  ///< The radians by which it arches away from its normal, from base to tip.
    int variant = 0;

    /// The unit tangent at the fraction `t` of its length, and the point there.
    [[nodiscard]] glm::dvec3 direction_at(double t) const;
    [[nodiscard]] glm::dvec3 point_at(double t) const;
};

struct Skeleton {
    std::vector<Joint> joints;
    std::vector<Spray> sprays;

    /// Returns the new joint's index.
    int add_joint(const glm::dvec3& position, int parent, double radius = 0) {
        joints.push_back({position, parent, radius});
        return static_cast<int>(joints.size()) - 1;
    }
    /// The unit direction in which the wood arrives at a joint.
    [[nodiscard]] glm::dvec3 heading(int joint) const;
};

/// The unit vector at these angles in radians: about the vertical, and above level.
glm::dvec3 direction_from(double azimuth, double elevation);

/// Adds a chain of joints from the origin up to `height`, which leans and wanders by `crookedness`.
void add_trunk(Skeleton& skeleton, double height, double step, double crookedness, RandomStream& random);

/// The pipe model (Shinozaki and others, 1964): the wood at a joint is a bundle of pipes, one for each spray
/// beyond it, and more for those that it has shed. The thickest root gets `trunk_radius`.
void thicken(Skeleton& skeleton, double trunk_radius);

/// For each joint, its thickest child, which carries on its stem, or `no_joint`.
std::vector<int> leading_children(std::span<const Joint> joints);

/// The height of the plant's highest point.
double top_of(const Skeleton& skeleton);

void scale_skeleton(Skeleton& skeleton, double factor);

// The growth forms, each in a file of its own.
Skeleton grow_spreading(const Habit& habit, RandomStream& random);
Skeleton grow_whorled(const Habit& habit, RandomStream& random);
Skeleton grow_rosette(const Habit& habit, RandomStream& random);
Skeleton grow_tussock(const Habit& habit, RandomStream& random);
Skeleton grow_columnar(const Habit& habit, RandomStream& random);

}  // namespace tafoni::plant
