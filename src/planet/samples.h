// Samples a planet's surface at arbitrary points: heights, slopes, water, climate and the inputs of biomes.
// The data lies on the vertices of an icosphere, stored as ten *sheets* (rhombi of two icosahedron faces) at
// each subdivision level. Every result has one entry for each point.
#pragma once

#include "planet/climate/koppen.h"
#include "planet/interpolator.h"
#include "planet/world.h"

namespace tafoni::planet {

/// A batch of points that lie near each other. A point's values depend on the spacing, and never on the rest
/// of the batch. Values that are returned by reference are computed once, so a batch is for one thread.
class SurfaceSamples {
public:
    /// Computes the heights at `directions` from the planet's centre. `spacing` is the metres between points,
    /// which chooses the level.
    SurfaceSamples(const NaturalPlanet& natural, std::vector<glm::dvec3> directions, double spacing);
    /// The same, with the planet's landmarks.
    SurfaceSamples(const Planet::World& world, std::vector<glm::dvec3> directions, double spacing);

    [[nodiscard]] const std::vector<glm::dvec3>& directions() const { return directions_; }
    [[nodiscard]] const std::vector<float>& heights() const { return heights_; }
    [[nodiscard]] const std::vector<relief::WaterSample>& water() const;
    /// Rise over run towards the east and the north.
    [[nodiscard]] const std::vector<glm::vec2>& slopes() const;
    /// The climate at the height of the ground, or of the sea.
    [[nodiscard]] const std::vector<Weather>& weather() const;
    [[nodiscard]] std::vector<Koppen> koppen() const;
    /// The climate with noise added, from which biomes are chosen.
    [[nodiscard]] std::vector<relief::LocalClimate> biome_climates() const;
    /// Everything that a point's biome and colour are chosen from.
    [[nodiscard]] const std::vector<relief::BiomeSample>& biome_inputs() const;

private:
    /// Converts a point's gradient along its sheet's axes to rise over run towards the east and the north.
    [[nodiscard]] glm::vec2 slope_of(std::size_t index, const LatticeDerivatives& derivatives) const;
    [[nodiscard]] const SphereInterpolator& climate_interpolator() const;
    [[nodiscard]] const std::vector<LatticeDerivatives>& derivatives() const;

    [[nodiscard]] std::vector<relief::WaterSample> natural_water(const std::vector<float>& heights) const;
    /// Adds the landmarks' own slopes to those of the natural ground.
    void tilt_by_landmarks(std::span<glm::vec2> slopes) const;

    const NaturalPlanet& natural_;
    const PlanetBase& base_;  ///< Its continents, climate and erosion model.
    std::vector<glm::dvec3> directions_;
    double spacing_;
    std::vector<SheetLocation> locations_;
    SphereInterpolator interpolator_;
    SphereInterpolator::BoxValues vertex_heights_;  ///< The heights of the vertices around the points.
    std::vector<float> heights_;                    ///< The heights at the points, in metres.

    /// Empty until they are first asked for.
    mutable std::optional<SphereInterpolator> climate_interpolator_;
    mutable std::vector<LatticeDerivatives> derivatives_;
    mutable std::vector<relief::WaterSample> water_;
    mutable std::vector<glm::vec2> slopes_;
    mutable std::vector<Weather> weather_;
    mutable std::vector<relief::BiomeSample> biome_inputs_;

    /// The rest are set only if a landmark is near.
    const terrain::Landmarks* landmarks_ = nullptr;
    std::vector<glm::dvec3> points_;  ///< At height 0.
    std::vector<float> natural_heights_;
};

/// Throws an Error of kind `bad_value` unless samples can be `spacing` metres apart.
void check_spacing(double spacing);

}  // namespace tafoni::planet
