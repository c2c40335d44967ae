// A finish says what one point looks like, from where it lies on its shape. It knows nothing of forms or
// pixels.
#pragma once

#include "fill/paint/grain.h"

#include <memory>

namespace tafoni::fill {

struct Texel {
    glm::vec3 color;  ///< Linear.
    float height;     ///< Metres.
    float roughness;
};

/// A point on or near a shape. Lengths are in metres.
struct Spot {
    /// The share of the way across and down the frame.
    glm::dvec2 place;
    /// Where on the shape, in its prototype's units.
    glm::dvec2 local;
    /// The distance inside the shape's edge, which is negative outside.
    float depth;
    /// How far the shape stands proud here, if a flat one is blown up like a cushion.
    float bulge;
    /// The greatest depth.
    float radius;
    glm::vec3 color;
    /// The shape's own.
    Random random;

    /// A number from `low` to `high` that the whole shape shares.
    [[nodiscard]] float trait(int which, float low = 0, float high = 1) const {
        return low + (high - low) * static_cast<float>(random.uniform(which));
    }
    /// Noise that turns and scales with the shape, with `features` across its radius.
    [[nodiscard]] float pattern(int which, double features, int octaves = 1) const;
};

/// What a painter is given to start with.
struct Easel {
    Frame frame;
    Random random;
    glm::vec3 background;
    /// The size of the largest shape, which the ground's own features follow.
    double largest;

    /// Features so many times that size, or so many pixels, across.
    [[nodiscard]] Grain grain(std::string_view label, double sizes, int octaves, double gain = 0.5) const {
        return {frame, random.fork(label), sizes * largest, octaves, gain};
    }
    [[nodiscard]] Grain fine_grain(std::string_view label, double pixels, int octaves = 1,
                                   double gain = 0.5) const {
        return {frame, random.fork(label), pixels * frame.pixel_size().x, octaves, gain};
    }
};

class Painter {
public:
    virtual ~Painter() = default;

    /// Between the shapes.
    [[nodiscard]] virtual Texel ground(const glm::dvec2& place) const = 0;

    [[nodiscard]] virtual Texel inside(const Spot& spot, const Texel& ground) const = 0;

    /// How many of its radii beyond its edge a shape changes the ground, and how. The changes add up.
    [[nodiscard]] virtual double halo() const { return 0; }
    [[nodiscard]] virtual Texel outside(const Spot& /*spot*/, const Texel& ground) const { return ground; }

    /// Whether a slice shows the part of a solid that lies below the cut, and not the part above.
    [[nodiscard]] virtual bool digs() const { return false; }
};

std::unique_ptr<const Painter> make_painter(Finish finish, const Easel& easel);

std::unique_ptr<const Painter> make_stone_painter(const Easel& easel);
std::unique_ptr<const Painter> make_bubble_painter(const Easel& easel);
std::unique_ptr<const Painter> make_pore_painter(const Easel& easel);
std::unique_ptr<const Painter> make_leaf_painter(const Easel& easel);
std::unique_ptr<const Painter> make_crater_painter(const Easel& easel);

}  // namespace tafoni::fill
