// One landmark of a world, which is planned when it is first needed.
//
// Landmarks are laid in *phases*: hills, lakes, rivers, pads and then roads, and within a phase in the order
// of their list. One is planned on the natural ground and on those of earlier phases that it stands on or
// runs into. So it does not change with any other.
#pragma once

#include "terrain/landmarks/drainage.h"
#include "terrain/landmarks/natural_land.h"

namespace tafoni::terrain {

class Landmarks;

/// A landmark's position in its world's list. The same `PlacedLandmark` may be in several worlds.
struct LandmarkRef {
    const Landmarks& world;
    std::size_t index;
};

struct PlannedForm {
    SharedForm form;
    /// Where the landmarks that it was or might have been planned on were looked for.
    std::vector<Box> examined;
};

struct PlacedLandmark {
    /// Throws if the landmark lacks what its kind needs.
    PlacedLandmark(const Landmark& given, std::size_t index, const NaturalLand& land);

    [[nodiscard]] bool is_blended_pad() const { return params.kind == LandmarkKind::pad && !params.natural; }
    [[nodiscard]] bool is_road() const { return params.kind == LandmarkKind::road; }
    [[nodiscard]] bool is_line() const { return is_road() || params.kind == LandmarkKind::river; }
    [[nodiscard]] bool is_hill() const { return phase == 0; }
    /// Round all that it may change in such samples.
    [[nodiscard]] Box bounds_for(const Sampling& sampling) const {
        return (sampling.has_water ? water_bounds : ground_bounds).grown(is_line() ? sampling.spacing : 0);
    }
    /// Whether samples this far apart show it, and what it does to the water round it.
    [[nodiscard]] bool shows_at(double spacing) const;
    [[nodiscard]] bool drainage_shows_at(double spacing) const;
    [[nodiscard]] std::vector<Box> boxes_of(std::span<const Rectangle> areas) const;
    /// The points at which it stands on whatever lies under it.
    [[nodiscard]] std::vector<Box> anchors() const;

    Chart chart;
    Landmark params;  ///< With its places on `chart`, and its path in `points`.
    int phase;
    double extent;  ///< The metres across it.
    /// Round all the ground that it may change, and all the water.
    Box ground_bounds;
    Box water_bounds;

    /// What planning.h finds.
    Lazy<SharedForm, LandmarkRef> draft;
    Lazy<PlannedForm, LandmarkRef> planned;
    Lazy<std::shared_ptr<const Drainage>, LandmarkRef> drainage;
};

bool any_overlap(std::span<const Box> some, std::span<const Box> others);

/// The whole message, which names the landmark and the place.
std::string diagnostic_text(const LandmarkRef& landmark, const Diagnostic& diagnostic);

}  // namespace tafoni::terrain
