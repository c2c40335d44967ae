// A plot of ground while a finish paints it: the canvas, and what the finish takes from the filling and its
// look.
#pragma once

#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

#include "fill/ground/canvas.h"
#include "fill/ground/float_stream.h"

#include <functional>
#include <string_view>
#include <vector>

namespace tafoni::fill::ground {

/// All that a ground finish takes from a shape. Lengths are in pixels.
struct Site {
    glm::vec2 centre;
    float radius;
    glm::vec3 color;  ///< Linear.
    float id;         ///< 1 plus the shape's index, or 0 for a site that is no shape.
};

using SiteVisitor = std::function<void(const Site&, FloatStream&)>;

/// Elements are painted one after another on one thread, since each comes to rest on those before it.
struct Plot {
    Plot(const Filling& filling, const FillLook& look, const Context& paint_context);

    /// A `noise_map` of the canvas's size, whose cells are `cell` units wide and `stretch` times less high.
    [[nodiscard]] Grid<float> noise(std::string_view label, float cell, int octaves, float gain = 0.5F,
                                    float stretch = 1) const;

    /// White noise from -1 to 1.
    [[nodiscard]] float grain(int column, int row) const {
        return static_cast<float>(random.bits(row * std::int64_t{canvas.width()} + column) >> 40) * 0x1p-23F -
               1;
    }

    /// Calls `shade(texel, column, row)` for the whole canvas.
    template <class Shade>
    void shade_all(const Shade& shade) {
        for_each_pixel(size_of(canvas), context,
                       [&](int column, int row) { shade(canvas(column, row), column, row); });
    }

    /// Visits the shapes from the smallest to the largest, after scaling each size by a random factor from 1
    /// - `disorder` to 1.
    void for_each_shape(float disorder, const SiteVisitor& visit) const;

    /// Visits sites of the background's colour on a jittered grid, `spacing` units apart. Where that is under
    /// two pixels, the sites are fewer. Their radius is their spacing.
    void scatter(std::string_view label, float spacing, const SiteVisitor& visit) const;

    const Context& context;
    Random random;
    Canvas canvas;
    /// The largest shape's size in pixels. Finishes measure their features in this unit.
    float unit;
    glm::vec3 background;  ///< Linear.
    glm::vec3 mean_color;  ///< Of the shapes, linear.
    float strata;
    float moss;
    bool keeps_broad_colors;  ///< Set if the colours come from an image, which evening out would erase.
    std::vector<Site> shapes;
};

}  // namespace tafoni::fill::ground
