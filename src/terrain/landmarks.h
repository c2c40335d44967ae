// Landmarks: rectangles that the user places to override the generated ground. A *pad* is flat, and a *patch*
// has its own heightmap. Each blends into the ground across a *margin* around it. Positions are world X and
// Z, in metres.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>
#include <tafoni/terrain/params.h>

#include "geometry/rectangle_tree.h"

#include <atomic>
#include <functional>
#include <vector>

namespace tafoni::terrain {

/// Landmarks are evaluated at each sample's position, not at the generator's nodes, so they are exact at any
/// spacing.
class Landmarks {
public:
    struct Sample {
        float height;  ///< The ground with the landmarks blended in.
        /// 1 on a landmark, falling to 0 across its margin.
        float weight;
        /// 1 on a bare pad (one cleared of plants and snow), falling to 0 across the inner part of its
        /// margin.
        float bareness;
    };

    /// Indices of landmarks, in ascending order.
    using Indices = std::vector<std::size_t>;
    using GroundAt = std::function<float(const glm::dvec2&)>;

    /// `ground_at` gives the natural ground height, for pads with no height of their own. It is slow, so it
    /// is called only when a pad is first needed, from any thread.
    Landmarks(const std::vector<Landmark>& landmarks, GroundAt ground_at);
    Landmarks() = default;

    /// The landmarks that may overlap the rectangle, margins included.
    [[nodiscard]] Indices within(const glm::dvec2& low, const glm::dvec2& high) const {
        return bounds_.overlapping({low, high});
    }

    /// Precomputes, on all threads, the heights of the pads that may overlap the rectangle.
    void prepare(const glm::dvec2& low, const glm::dvec2& high, const Context& context) const;

    /// Whether any landmark, not counting its margin, lies within `radius` of `position`.
    [[nodiscard]] bool any_within(const glm::dvec2& position, double radius) const;

    /// Blends the `near` landmarks over the height `ground`. Later landmarks lie over earlier ones.
    [[nodiscard]] Sample apply(const Indices& near, const glm::dvec2& position, float ground) const;

    /// Calls `visit(column, row, sample)` with the result of `apply` for every sample of `ground`, or for
    /// none if no landmark is near. `position_of(column, row)` must increase with both arguments.
    template <class PositionOf, class Visit>
    void for_each_sample(GridView<const float> ground, const PositionOf& position_of,
                         const Visit& visit) const {
        if (within(position_of(0, 0), position_of(ground.width - 1, ground.height - 1)).empty()) return;
        for (int row = 0; row < ground.height; ++row) {
            const Indices near = within(position_of(0, row), position_of(ground.width - 1, row));
            for (int column = 0; column < ground.width; ++column)
                visit(column, row, apply(near, position_of(column, row), ground(column, row)));
        }
    }

    /// Blends the landmarks' heights into `ground`.
    template <class PositionOf>
    void stamp(GridView<float> ground, const PositionOf& position_of) const {
        for_each_sample(ground, position_of, [&](int column, int row, const Sample& sample) {
            ground(column, row) = sample.height;
        });
    }

private:
    /// A landmark's rotated rectangle.
    struct Footprint {
        glm::dvec2 centre;
        glm::dvec2 half_size;
        /// The direction of the local X axis, in world coordinates.
        glm::dvec2 axis;
        double margin;                             ///< Metres.
        std::shared_ptr<const Heightfield> patch;  ///< Null for a pad.
        bool is_bare;

        /// Converts a world position to local axes, with the origin at the centre.
        [[nodiscard]] glm::dvec2 local(const glm::dvec2& position) const;
        /// The distance in metres from the rectangle to a local position. 0 inside.
        [[nodiscard]] double distance_outside(const glm::dvec2& local) const;
    };

    /// A pad's height, or the offset added to a patch's heights.
    [[nodiscard]] double height_of(std::size_t index) const;

    std::vector<Footprint> footprints_;
    RectangleTree bounds_;  ///< A spatial index of the footprints, margins included.
    GroundAt ground_at_;
    /// Each landmark's `height_of`, or NaN until it is computed. Threads that race to compute one get the
    /// same value.
    mutable std::vector<std::atomic<double>> heights_;
};

}  // namespace tafoni::terrain
