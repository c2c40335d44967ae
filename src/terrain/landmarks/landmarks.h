// All the landmarks of a terrain or a planet. They are evaluated at each sample's own *point* (at height 0 in
// the surface's frame), and not at the generator's nodes, so they are exact at any spacing.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/core/context.h>

#include "geometry/rectangle_tree.h"
#include "terrain/landmarks/chart.h"
#include "terrain/landmarks/form.h"

namespace tafoni::terrain {

class Drainage;
class NaturalLand;
struct PlacedLandmark;

/// It never changes, and any number of threads may use it at once. Whatever needs a landmark that cannot be
/// made throws an Error of kind `bad_value`.
class Landmarks {
public:
    using Indices = std::vector<std::size_t>;

    Landmarks(std::vector<Landmark> landmarks, std::shared_ptr<const NaturalLand> land);
    /// The same land with other landmarks. It shares the plans that the edit leaves as they are, and plans
    /// the rest at once.
    Landmarks(std::vector<Landmark> landmarks, const Landmarks& before);

    /// Round all that differs from `before`.
    [[nodiscard]] std::vector<SurfaceBox> changed() const;
    /// Of the landmarks that were planned then.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    /// The landmarks that may change ground or water in the box, in the order in which they are laid.
    [[nodiscard]] Indices near(const Box& box) const;
    /// Those that show in such samples.
    [[nodiscard]] Indices shown(const Box& box, const Sampling& sampling) const;
    /// Plans those, on all threads.
    void prepare(const Box& box, const Sampling& sampling, const Context& context) const;

    /// Lays the landmarks over natural ground, whose samples lie near each other at `points`, row by row.
    /// `water` may be empty.
    void shape(std::span<const glm::dvec3> points, GridView<float> heights,
               GridView<relief::WaterSample> water, double spacing) const;
    /// Fills a mark for each such point.
    void mark(std::span<const glm::dvec3> points, std::span<CoverMark> marks, double spacing,
              MarkDetail detail = MarkDetail::cover) const;

    /// Whether ground that must stay free of stones and plants lies within `radius`.
    [[nodiscard]] bool is_reserved(const glm::dvec3& point, double radius) const;
    [[nodiscard]] LandmarkReport report(std::size_t index, double spacing) const;

    [[nodiscard]] const NaturalLand& land() const { return *land_; }
    [[nodiscard]] const PlacedLandmark& operator[](std::size_t index) const { return *placed_[index]; }
    [[nodiscard]] const SharedForm& form(std::size_t index) const;
    [[nodiscard]] const Drainage& drainage(std::size_t index) const;
    [[nodiscard]] Indices in_laying_order(Indices indices) const;

private:
    void index_bounds();
    /// Round all that a landmark changes, now that it is planned.
    [[nodiscard]] Box planned_bounds(std::size_t index, const Sampling& sampling) const;
    void shape_spots(std::span<const glm::dvec3> points, std::span<Spot> spots,
                     const Sampling& sampling) const;
    void lay_phase(std::span<const std::size_t> peers, std::span<const glm::dvec3> points,
                   std::span<Spot> spots, const Sampling& sampling) const;
    /// Calls `visit(points, samples, shown)` for parts of a batch that have few landmarks near them.
    template <class Sample, class Visit>
    void for_each_part(std::span<const glm::dvec3> points, std::span<Sample> samples,
                       const Sampling& sampling, const Visit& visit) const;

    std::vector<Landmark> given_;
    std::shared_ptr<const NaturalLand> land_;
    std::vector<std::shared_ptr<const PlacedLandmark>> placed_;
    RectangleTree bounds_;  ///< Along X and Z.
    std::vector<Box> changed_;
    std::vector<std::string> warnings_;
};

}  // namespace tafoni::terrain
