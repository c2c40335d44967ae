#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/terrain/params.h>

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

    /// `ground_at` gives the natural height, for pads that name none.
    Landmarks(const std::vector<Landmark>& landmarks,
              const std::function<float(const glm::dvec2&)>& ground_at);
    Landmarks() = default;

    /// Those that may reach into the rectangle.
    [[nodiscard]] Landmarks within(const glm::dvec2& low, const glm::dvec2& high) const;

    /// Margins do not count.
    [[nodiscard]] bool any_within(const glm::dvec2& place, double radius) const;

    /// Later landmarks lie over earlier ones.
    [[nodiscard]] Sample apply(const glm::dvec2& place, float ground) const;

    /// Calls `visit(column, row, sample)` with what they make of each of `ground`, or of none if they are all
    /// far from it. `place_of(column, row)` must rise with both.
    template <class PlaceOf, class Visit>
    void for_each_sample(GridView<const float> ground, const PlaceOf& place_of, const Visit& visit) const {
        const Landmarks near = within(place_of(0, 0), place_of(ground.width - 1, ground.height - 1));
        if (near.shapes_.empty()) return;
        for (int row = 0; row < ground.height; ++row) {
            for (int column = 0; column < ground.width; ++column)
                visit(column, row, near.apply(place_of(column, row), ground(column, row)));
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
        double height;
        std::shared_ptr<const Heightfield> patch;
        bool is_bare;

        /// Along its own axes, from its centre.
        [[nodiscard]] glm::dvec2 local(const glm::dvec2& place) const;
        /// The metres from its edge to a local place. 0 within it.
        [[nodiscard]] double beyond(const glm::dvec2& local) const;
    };

    std::vector<Shape> shapes_;
};

}  // namespace tafoni::terrain
