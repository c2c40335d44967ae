// The procedural materials (finishes) used to bake a space filling, a packing of ever smaller shapes, into
// PBR textures as seen from above. A `FinishPainter` is like a fragment shader: it shades one point from its
// position on a shape, and knows nothing of geometry or rasterisation.
#pragma once

#include "fill/paint/tiling_noise.h"

#include <memory>

namespace tafoni::fill {

struct MapTexel {
    glm::vec3 color;  ///< Linear.
    float height;     ///< Metres.
    float roughness;
};

/// The inputs for shading a point on or near a shape. Lengths are in metres.
struct ShapeSample {
    /// From 0 to 1 across and down the image.
    glm::dvec2 uv;
    /// X and Z in the shape's local space, where its radius is about 1.
    glm::dvec2 local;
    /// The distance inside the shape's edge, which is negative outside.
    float depth;
    /// The shape's height here: that of a cushion inflated from its outline in 2D, or its extent beyond the
    /// slicing plane in 3D.
    float dome_height;
    /// The radius of the shape's largest inscribed ball, which is the greatest `depth`.
    float radius;
    glm::vec3 color;  ///< The shape's base colour, in linear RGB.
    /// The shape's own random stream.
    Random random;

    /// A uniform random number from `low` to `high` that is constant over the shape. Each `index` gives
    /// another.
    [[nodiscard]] float variation(int index, float low = 0, float high = 1) const {
        return low + (high - low) * static_cast<float>(random.uniform(index));
    }
    /// Fractal noise that rotates and scales with the shape, with `frequency` features per local unit. Each
    /// `index` gives another pattern.
    [[nodiscard]] float local_noise(int index, double frequency, int octaves = 1) const;
};

/// The inputs that every painter is constructed from.
struct PaintSetup {
    ImageFrame frame;  ///< The image's bounds in metres, and its size in pixels.
    Random random;
    glm::vec3 background;  ///< The colour between shapes, in linear RGB.
    /// The width of the largest shape in metres, which sets the scale of the background's features.
    double largest_size;

    /// Tileable fractal noise whose features are `sizes` times as wide as the largest shape. `label` names
    /// its random stream, and `gain` is each octave's amplitude over the previous one's.
    [[nodiscard]] TilingNoise scaled_noise(std::string_view label, double sizes, int octaves,
                                           double gain = 0.5) const {
        return {frame, random.fork(label), sizes * largest_size, octaves, gain};
    }
    /// Tileable fractal noise whose features are `pixels` pixels wide.
    [[nodiscard]] TilingNoise pixel_noise(std::string_view label, double pixels, int octaves = 1,
                                          double gain = 0.5) const {
        return {frame, random.fork(label), pixels * frame.pixel_size().x, octaves, gain};
    }
};

class FinishPainter {
public:
    virtual ~FinishPainter() = default;

    /// Shades a point between the shapes.
    [[nodiscard]] virtual MapTexel background(const glm::dvec2& uv) const = 0;

    /// Shades a point on a shape, given the background there.
    [[nodiscard]] virtual MapTexel inside(const ShapeSample& sample, const MapTexel& background) const = 0;

    /// A shape may alter the background in a halo around it. These give the halo's width, in inscribed radii,
    /// and shade a point in it. Overlapping halos add up.
    [[nodiscard]] virtual double halo_width() const { return 0; }
    [[nodiscard]] virtual MapTexel outside(const ShapeSample& /*sample*/, const MapTexel& background) const {
        return background;
    }

    /// Whether shapes are holes, so that a slice shows the part of a 3D shape below the cut instead of above
    /// it.
    [[nodiscard]] virtual bool is_cavity() const { return false; }
};

std::unique_ptr<const FinishPainter> make_painter(Finish finish, const PaintSetup& setup);

std::unique_ptr<const FinishPainter> make_stone_painter(const PaintSetup& setup);
std::unique_ptr<const FinishPainter> make_bubble_painter(const PaintSetup& setup);
std::unique_ptr<const FinishPainter> make_pore_painter(const PaintSetup& setup);
std::unique_ptr<const FinishPainter> make_leaf_painter(const PaintSetup& setup);
std::unique_ptr<const FinishPainter> make_crater_painter(const PaintSetup& setup);

}  // namespace tafoni::fill
