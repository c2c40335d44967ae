// Converts between the picture and the land in it. A *pixel* is measured from the top left, and a *place* is
// as in a recipe: X and Z, or on a planet latitude and longitude.
#pragma once

#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/landmark.h>

namespace tafoni::viewer {

glm::dvec2 place_of(const glm::dvec3& point, const Datum& datum);
/// To a decimetre or so, which keeps recipes legible.
glm::dvec2 rounded_place(const glm::dvec2& place, const Datum& datum);

struct GroundOnScreen {
    View view;
    const Frame& frame;
    Datum datum;

    [[nodiscard]] std::optional<glm::dvec2> place_under(const glm::dvec2& pixel) const;
    /// Nothing if the place is behind the camera, or round the back of a planet.
    [[nodiscard]] std::optional<glm::dvec2> pixel_of(const glm::dvec2& place) const;
    [[nodiscard]] glm::dvec3 point_at(const glm::dvec2& place) const;
    /// The camera's metres above the ground, or above the datum where none is drawn.
    [[nodiscard]] double clearance() const;
    /// The metres across for a new landmark to show well at a place.
    [[nodiscard]] double size_for(LandmarkKind kind, const glm::dvec2& place) const;
};

}  // namespace tafoni::viewer
