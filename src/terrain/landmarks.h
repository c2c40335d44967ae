#pragma once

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
    };

    /// `ground_at` gives the natural height, for pads that name none.
    Landmarks(const std::vector<Landmark>& landmarks,
              const std::function<float(const glm::dvec2&)>& ground_at);
    Landmarks() = default;

    /// Those that may reach into the rectangle.
    [[nodiscard]] Landmarks within(const glm::dvec2& low, const glm::dvec2& high) const;
    [[nodiscard]] bool empty() const { return shapes_.empty(); }

    /// Margins do not count.
    [[nodiscard]] bool any_within(const glm::dvec2& place, double radius) const;

    /// Later landmarks lie over earlier ones.
    [[nodiscard]] Sample apply(const glm::dvec2& place, float ground) const;

private:
    struct Shape {
        glm::dvec2 centre;
        glm::dvec2 half_size;
        /// Its own X axis, in the world.
        glm::dvec2 axis;
        double margin;
        double height;
        std::shared_ptr<const Heightfield> patch;

        /// Along its own axes, from its centre.
        [[nodiscard]] glm::dvec2 local(const glm::dvec2& place) const;
        /// The metres from its edge to a local place. 0 within it.
        [[nodiscard]] double beyond(const glm::dvec2& local) const;
    };

    std::vector<Shape> shapes_;
};

}  // namespace tafoni::terrain
