// How much of the sky a texture's own relief hides.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/context.h>

#include <glm/vec3.hpp>

#include <span>

namespace tafoni {

/// Looks along rows of a relief that either wraps or goes on level beyond its edges.
class Horizons {
public:
    Horizons(const Heightfield& relief, bool wraps) : relief_(relief), wraps_(wraps) {}

    /// The height of a sample that may lie beyond the edges.
    [[nodiscard]] float height(int column, int row) const;

    /// The unit normal, by central differences.
    [[nodiscard]] glm::vec3 normal(int column, int row) const;

    /// For each sample of `row`, the steepest rise over run, and at least 0, to the ground that lies in the
    /// unit `direction`. Each look is `growth` times as far as the last.
    void steepest_rises(int row, const glm::dvec2& direction, double growth, std::span<float> rises) const;

    /// For each sample of `row`, the share of the light from an even sky that reaches it.
    void open_sky(int row, std::span<float> shares) const;

private:
    [[nodiscard]] int within(int index, int count) const;

    const Heightfield& relief_;
    bool wraps_;
};

}  // namespace tafoni
