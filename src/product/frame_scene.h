// Turns a streamed `Frame` into the meshes and instances that the ray tracer takes.
#pragma once

#include <tafoni/asset/earth.h>
#include <tafoni/asset/shot.h>
#include <tafoni/stream/frame.h>

namespace tafoni {

/// The picture's coordinates: the camera is at the origin, with X east and Y up.
class CameraFrame {
public:
    /// `clearance` is the eye's height above the ground.
    CameraFrame(const Datum& datum, const glm::dvec3& eye, const glm::dvec3& eastwards, double clearance);

    [[nodiscard]] const Datum& datum() const { return datum_; }
    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] const glm::dmat3& axes() const { return axes_; }
    [[nodiscard]] double clearance() const { return clearance_; }

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& position) const;
    [[nodiscard]] Transform transform(const Transform& placed) const;

private:
    Datum datum_;
    glm::dvec3 eye_;
    double clearance_;
    double curvature_;  ///< That is added to flat terrain, per metre.
    glm::dmat3 axes_;
    glm::dquat to_picture_;
};

/// What the camera sees, and what casts shadows on that, in the picture's coordinates.
struct FrameScene {
    std::vector<Node> ground;
    std::vector<Landscape::Cover> covers;  ///< One for each of those.
    std::vector<Stone> stones;
};

/// Lets go of each tile once it has become a node.
FrameScene frame_scene(Frame drawn, const CameraFrame& frame, const Context& context);

}  // namespace tafoni
