#pragma once

#include <tafoni/stream/streamer.h>

#include "geometry/meshes.h"

namespace tafoni::stream {

/// Throws an Error of kind `bad_value` unless it is a view.
void check(const View& view);

/// How something looks from the eye.
struct Sighting {
    double distance = 0;
    /// How far out of view it is, as a share of its distance. 0 in view.
    double outside = 0;
};

/// A view, and how far it reaches.
class Eye {
public:
    /// `reach` is the distance to the horizon on a plane. On a sphere, nothing lies below the height
    /// `lowest`.
    Eye(const View& view, const Datum& datum, double reach, double lowest);

    /// `top` is the height of the highest thing within the bounds.
    [[nodiscard]] Sighting sight(const Box& bounds, double top) const;

    /// Whether what the other sighted of things of this size still holds. Sightings allow for that much.
    [[nodiscard]] bool sees_as(const Eye& other, double size) const;

    /// The most of an upright line within the bounds that shows, from 0 straight below the eye to 1 on the
    /// horizon.
    [[nodiscard]] double profile(const Box& bounds, double distance) const;

    [[nodiscard]] const View& view() const { return view_; }
    /// The pixels that a radian spans in the middle of the picture. Towards its edges, it spans more.
    [[nodiscard]] double focal_length() const { return focal_length_; }
    [[nodiscard]] double most_pixels_a_radian(const Box& bounds) const;

private:
    /// From a point so far from the sphere's centre to its horizon.
    [[nodiscard]] double tangent_from(double radius) const;

    View view_;
    Datum datum_;
    double floor_radius_;
    double reach_;
    glm::dvec3 vertical_;
    double focal_length_;
    double corner_stretch_;
    glm::dvec3 forward_;
    /// Those of the four planes through the eye that bound the view.
    std::array<glm::dvec3, 4> outward_normals_;
};

}  // namespace tafoni::stream
