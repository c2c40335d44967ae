// The user's controls for eroded terrain, which endless terrain and planets share.
#pragma once

#include <tafoni/core/random.h>

#include "core/math.h"

#include <algorithm>

namespace tafoni::relief {

/// The landforms below about 40 m. A user's default for each is 1, and 0 turns it off.
struct GroundControls {
    double soil = 0;
    double gullies = 0;
    double crags = 0;
    double talus = 0;
    double meanders = 0;
    double beaches = 0;
    /// From 0 to 1: how level and distinct the beds of the crags are.
    double bedding = 0;
};

/// Reads the controls from the parameters of a terrain or a planet.
GroundControls ground_controls(const auto& params) {
    return {params.soil, params.gullies, params.crags, params.talus, params.meanders, params.beaches};
}

struct LandscapeParams {
    Seed seed = 1;
    double relief = 1;       ///< Scales the heights.
    double roughness = 1;    ///< Scales the fine detail.
    double erosion = 1;      ///< Scales the depth of valleys.
    double valleys = 1;      ///< Scales the width of valley floors.
    double lakes = 0;        ///< How common lakes are, from 0 to 1.
    double rainfall = 1000;  ///< In millimetres a year.
    double islands = 0;      ///< How far coasts break up into islands, from 0 to 1.
    double strata = 0;       ///< How far rock layers make cliffs and canyons, from 0 to 1.
    double glaciers = 0;     ///< How far glaciers have carved the land, from 0 to 1.
    double badlands = 0;     ///< How far small streams have cut the land into sharp ridges, from 0 to 1.
    double plateau = 0;      ///< The metres by which the land is lifted above its large rivers.
    double sea_level = 0;
    /// The spacing in metres of the user's DEM (digital elevation model), or 0 if there is none.
    double grid_cell = 0;
    /// No ground lies more than this many metres from height 0.
    double highest = 0;
    GroundControls ground;
    double scale = 1;  ///< The size of the landforms, as a share of their usual one.

    /// The spacing that a level would have if its landforms were of their usual size. The ground close up is
    /// not scaled, so the difference fades out from 32 m to 2 m.
    [[nodiscard]] double landform_cell(double cell) const {
        return scale == 1
                   ? cell
                   : cell / math::pow(scale, std::clamp(math::log(cell / 2) / math::log(16), 0.0, 1.0));
    }

    /// How many times finer than the DEM a level with this spacing is. 0 if there is no DEM.
    [[nodiscard]] double dem_refinement(double cell) const { return grid_cell / cell; }

    /// From 0 to 1: how far running water shapes the hillsides, and not the creep of their soil, which rounds
    /// them.
    [[nodiscard]] double dissection() const { return std::min(erosion * erosion, 1.0); }

    /// `bare` on land with no soil, and `mantled` on land with the usual depth of it or more.
    [[nodiscard]] float by_soil(double bare, double mantled) const {
        return static_cast<float>(math::mix(bare, mantled, std::min(ground.soil, 1.0)));
    }
};

}  // namespace tafoni::relief
