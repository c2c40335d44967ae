// Rasterises a 1D space filling (segments packed along a line) for texture baking. The line is widened to a
// ribbon, on which each segment is a stripe. Each pixel is projected onto the line, and a binary search finds
// the stripes at that arc length. The line is either straight, along X, or a path (a user's polyline).
// Lengths are in metres, in world X and Z.
#include "fill/paint/rasterizer.h"
#include "geometry/facet_bvh.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

/// The polyline's edges, projected onto Y = 0.
std::vector<Segment> flattened_edges(const ArcLengthPolyline& polyline) {
    std::vector<Segment> edges;
    for (std::size_t i = 1; i < polyline.points().size(); ++i)
        edges.push_back(
            {on_ground(from_above(polyline.points()[i - 1])), on_ground(from_above(polyline.points()[i]))});
    return edges;
}

class LineRasterizer final : public ShapeRasterizer {
public:
    LineRasterizer(const Filling& filling, const ImageFrame& frame)
        : filling_(filling),
          container_(filling.plan.layout().container),
          is_path_(filling.plan.layout().params.path.value != nullptr),
          pixel_size_(frame.pixel_size().x),
          half_width_(line_width(filling.plan.layout()) / 2),
          edges_(flattened_edges(container_.polyline)),
          edge_bvh_(edges_) {
        for (std::size_t index = 0; index < filling.along.size(); ++index) {
            const double middle = filling.along[index];
            stripes_.push_back({middle, index});
            // Pixels at either end of a periodic line see a little beyond it, so stripes there are repeated.
            const double range = filling.placements.scales[index] + pixel_size_;
            if (container_.periodic && middle < range)
                stripes_.push_back({middle + container_.measure, index});
            if (container_.periodic && middle > container_.measure - range)
                stripes_.push_back({middle - container_.measure, index});
        }
        std::ranges::stable_sort(stripes_, {}, &Stripe::middle);
    }

    /// Visits each overlap of a pixel with a stripe. `points` are the positions that the pixels show.
    void rasterize(int /*band*/, GridView<const glm::dvec2> points,
                   const std::function<void(const PixelHit&)>& visit) const override {
        for (int row = 0; row < points.height; ++row) {
            for (int column = 0; column < points.width; ++column) {
                const std::optional<glm::dvec2> coords = ribbon_coordinates(points(column, row));
                if (!coords) continue;
                // Stripes are sorted and disjoint, so those that the pixel overlaps are consecutive.
                auto stripe = std::ranges::partition_point(stripes_, [&](const Stripe& before) {
                    return before.middle + half_length(before) < coords->x - pixel_size_ / 2;
                });
                for (; stripe != stripes_.end() &&
                       stripe->middle - half_length(*stripe) < coords->x + pixel_size_ / 2;
                     ++stripe)
                    visit(hit_of({column, row}, *coords, *stripe));
            }
        }
    }

private:
    struct Stripe {
        double middle;      ///< The arc length at the segment's middle.
        std::size_t index;  ///< The segment's index in the filling.
    };

    [[nodiscard]] double half_length(const Stripe& stripe) const {
        return filling_.placements.scales[stripe.index];
    }

    /// Returns (arc length along the line, distance from the line), or nothing if the point is off the
    /// ribbon. A straight line's ribbon fills the image, so its distance is always 0.
    [[nodiscard]] std::optional<glm::dvec2> ribbon_coordinates(const glm::dvec2& point) const {
        if (!is_path_) return glm::dvec2(container_.wrapped(on_ground(point)).x, 0);
        const double limit = half_width_ + pixel_size_;
        const auto [edge, distance] = edge_bvh_.nearest(on_ground(point), limit);
        if (distance > limit - pixel_size_ / 2) return std::nullopt;
        const double t = nearest_parameter(edges_[edge], on_ground(point));
        const bool past_end = (edge == 0 && t == 0) || (edge + 1 == edges_.size() && t == 1);
        if (past_end && !container_.periodic) return std::nullopt;
        const ArcLengthPolyline& polyline = container_.polyline;
        return glm::dvec2(polyline.along(edge) + (polyline.along(edge + 1) - polyline.along(edge)) * t,
                          distance);
    }

    /// The coverage and shading inputs of one stripe at a pixel whose ribbon coordinates are `coords`.
    [[nodiscard]] PixelHit hit_of(const glm::ivec2& pixel, const glm::dvec2& coords,
                                  const Stripe& stripe) const {
        const double half_stripe = half_length(stripe);
        const double along = coords.x - stripe.middle;
        const double covered_length =
            std::min(along + pixel_size_ / 2, half_stripe) - std::max(along - pixel_size_ / 2, -half_stripe);
        const double side_coverage =
            is_path_ ? std::clamp(0.5 + (half_width_ - coords.y) / pixel_size_, 0.0, 1.0) : 1;
        // The height profile is a bead: rounded at its ends, and on a path rounded across the ribbon too.
        const double radius = is_path_ ? std::min(half_stripe, half_width_) : half_stripe;
        const double end_depth =
            std::clamp(half_stripe - std::abs(along), std::min(covered_length / 2, radius), radius);
        const double across = is_path_ ? std::min(coords.y / half_width_, 1.0) : 0;
        const double dome_height = std::sqrt(end_depth * (2 * radius - end_depth) * (1 - across * across));
        return {.pixel = pixel,
                .shape = stripe.index,
                .coverage = static_cast<float>(covered_length / pixel_size_ * side_coverage),
                .covers_centre = std::abs(along) < half_stripe && side_coverage > 0.5,
                .local = glm::dvec2(along, coords.y) / half_stripe,
                .depth = static_cast<float>(std::min(end_depth, radius * (1 - across))),
                .dome_height = static_cast<float>(dome_height),
                .radius = static_cast<float>(radius)};
    }

    const Filling& filling_;
    const Container& container_;
    bool is_path_;
    double pixel_size_;
    double half_width_;  ///< Half the ribbon's width.
    std::vector<Segment> edges_;
    FacetBvh<Segment> edge_bvh_;  ///< Finds the edge nearest a point.
    std::vector<Stripe> stripes_;
};

}  // namespace

std::unique_ptr<const ShapeRasterizer> make_line_rasterizer(const Filling& filling, const ImageFrame& frame) {
    assert(filling.plan.dimensions() == 1);
    return std::make_unique<LineRasterizer>(filling, frame);
}

}  // namespace tafoni::fill
