// The camera as the terrain's LOD selection needs it: frustum and horizon culling, and the conversion of
// angles to pixels. Lengths are in metres, in world space. The datum is the plane or sphere that heights are
// measured from.
#pragma once

#include <tafoni/stream/streamer.h>

#include "geometry/meshes.h"

namespace tafoni::stream {

/// Throws an Error of kind `bad_value` unless the view is valid.
void check_view(const View& view);

/// Where a bounding box lies relative to the camera.
struct BoxVisibility {
    double distance = 0;  ///< From the eye to the nearest point of the box.
    /// Roughly the radians by which the box lies outside the frustum or beyond the horizon. 0 if it is in
    /// view.
    double angle_out_of_view = 0;
};

/// A view, with its frustum and its horizon.
class LodCamera {
public:
    /// `horizon` is the distance to the horizon on a plane. On a sphere, the horizon is that of a ball at
    /// `min_height`, below which no ground lies.
    LodCamera(const View& view, const Datum& datum, double horizon, double min_height);

    /// `max_height` is the height above the datum of the highest point within `bounds`.
    [[nodiscard]] BoxVisibility visibility_of(const Box& bounds, double max_height) const;

    /// Whether this camera is so near to `other` that culling results for boxes of side `size` can be reused.
    /// `visibility_of` includes a margin for that much camera movement.
    [[nodiscard]] bool is_close_to(const LodCamera& other, double size) const;

    /// An upper bound on the factor by which perspective shortens a vertical line within `bounds`: 0 straight
    /// below the eye, and 1 on the horizon. `distance` is from the eye to the box.
    [[nodiscard]] double vertical_foreshortening(const Box& bounds, double distance) const;

    [[nodiscard]] const View& view() const { return view_; }
    /// Pixels per radian at the centre of the image. Perspective makes it more towards the edges.
    [[nodiscard]] double focal_length() const { return focal_length_; }
    /// An upper bound on the pixels per radian anywhere within `bounds`.
    [[nodiscard]] double max_pixels_per_radian(const Box& bounds) const;

private:
    /// The distance to the horizon from a point at `radius` from the sphere's centre.
    [[nodiscard]] double horizon_distance(double radius) const;

    View view_;
    Datum datum_;
    double occluder_radius_;  ///< On a sphere, the radius of the ball that hides ground beyond the horizon.
    double horizon_;          ///< The distance from the eye to the horizon.
    glm::dvec3 vertical_;     ///< The unit vector up at the eye.
    double focal_length_;     ///< In pixels.
    double corner_magnification_;  ///< Pixels per radian at the image's corners, relative to its centre.
    glm::dvec3 forward_;
    /// The normals of the frustum's four side planes.
    std::array<glm::dvec3, 4> outward_normals_;
};

}  // namespace tafoni::stream
