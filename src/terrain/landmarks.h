#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>
#include <tafoni/terrain/params.h>

#include "geometry/rectangle_tree.h"

#include <atomic>
#include <functional>
#include <vector>

namespace tafoni::terrain {

/// The pads and patches that override the ground. They apply to each sample where it lies, not to lattice
/// nodes, so they are exact at any spacing.
class Landmarks {
public:
    struct Sample {
        float height;
        /// 1 on a landmark, falling to 0 across its margin.
        float hold;
        /// 1 on a bare pad, falling to 0 across its verge.
        float bareness;
    };

    /// Indices of landmarks, in their order.
    using Selection = std::vector<std::size_t>;
    using GroundAt = std::function<float(const glm::dvec2&)>;

    /// `ground_at` gives the natural height, for pads that name none. That is slow, so it is asked only once
    /// a pad is needed, and on any thread.
    Landmarks(const std::vector<Landmark>& landmarks, GroundAt ground_at);
    Landmarks() = default;

    /// Those that may reach into the rectangle.
    [[nodiscard]] Selection within(const glm::dvec2& low, const glm::dvec2& high) const {
        return reaches_.overlapping({low, high});
    }

    /// Finds ahead the heights of the pads that may reach into the rectangle, on all threads.
    void prepare(const glm::dvec2& low, const glm::dvec2& high, const Context& context) const;

    /// Margins do not count.
    [[nodiscard]] bool any_within(const glm::dvec2& place, double radius) const;

    /// Later landmarks lie over earlier ones.
    [[nodiscard]] Sample apply(const Selection& near, const glm::dvec2& place, float ground) const;

    /// Calls `visit(column, row, sample)` with what they make of each of `ground`, or of none if they are all
    /// far from it. `place_of(column, row)` must rise with both.
    template <class PlaceOf, class Visit>
    void for_each_sample(GridView<const float> ground, const PlaceOf& place_of, const Visit& visit) const {
        if (within(place_of(0, 0), place_of(ground.width - 1, ground.height - 1)).empty()) return;
        for (int row = 0; row < ground.height; ++row) {
            const Selection near = within(place_of(0, row), place_of(ground.width - 1, row));
            for (int column = 0; column < ground.width; ++column)
                visit(column, row, apply(near, place_of(column, row), ground(column, row)));
        }
    }

    /// Gives `ground` their heights.
    template <class PlaceOf>
    void lay(GridView<float> ground, const PlaceOf& place_of) const {
        for_each_sample(ground, place_of, [&](int column, int row, const Sample& sample) {
            ground(column, row) = sample.height;
        });
    }

private:
    struct Shape {
        glm::dvec2 centre;
        glm::dvec2 half_size;
        /// Its own X axis, in the world.
        glm::dvec2 axis;
        double margin;
        std::shared_ptr<const Heightfield> patch;
        bool is_bare;

        /// Along its own axes, from its centre.
        [[nodiscard]] glm::dvec2 local(const glm::dvec2& place) const;
        /// The metres from its edge to a local place. 0 within it.
        [[nodiscard]] double beyond(const glm::dvec2& local) const;
    };

    [[nodiscard]] double height_of(std::size_t index) const;

    std::vector<Shape> shapes_;
    RectangleTree reaches_;
    GroundAt ground_at_;
    /// NaN until it is found. Threads that race to find one find the same.
    mutable std::vector<std::atomic<double>> heights_;
};

}  // namespace tafoni::terrain
