// Rasterises a 2D space filling (a packing of ever smaller shapes), or a horizontal slice of a 3D one, for
// texture baking. Shapes are first binned into bands of image rows. Each shape's signed distance field is
// then evaluated at the pixels of its bounding rectangle, which gives coverage and shading inputs.
//
// The image shows world X and Z, in metres. A shape's halo is the zone around it in which the material alters
// the background.
#include "core/vector_math.h"
#include "core/work.h"
#include "fill/paint/inflation.h"
#include "fill/paint/rasterizer.h"
#include "geometry/outlines.h"

#include <cassert>

namespace tafoni::fill {
namespace {

/// A pixel that an edge crosses is supersampled with the square of this many samples.
constexpr int coverage_samples_per_side = 4;
/// In pixels. Above this inscribed radius, a 2D shape's edge is taken as straight within a pixel.
constexpr double straight_edge_radius = 3;

/// Ray-marches from `point`, which is inside the body, along the unit `direction` to the surface, and refines
/// the distance by bisection.
double distance_to_exit(const CollisionBody& body, const glm::dvec3& point, const glm::dvec3& direction) {
    constexpr int strides = 24;
    constexpr int halvings = 14;
    double stride = 2 * body.bounding_radius() / strides;
    double inside = 0;
    while (body.overlaps_ball(point + direction * (inside + stride), 0)) inside += stride;
    for (int i = 0; i < halvings; ++i) {
        stride /= 2;
        if (body.overlaps_ball(point + direction * (inside + stride), 0)) inside += stride;
    }
    return inside;
}

class PlaneRasterizer final : public ShapeRasterizer {
public:
    PlaneRasterizer(const Filling& filling, const ImageFrame& frame, const FinishPainter& painter,
                    double warp, const Context& context)
        : filling_(filling),
          plan_(filling.plan.layout()),
          frame_(frame),
          pixel_size_(frame.pixel_size()),
          halo_width_(painter.halo_width()),
          margin_(warp + pixel_size_),
          height_direction_(0, painter.is_cavity() ? -1 : 1, 0),
          inflated_(plan_.dimensions == 2 ? plan_.prototypes.size() : 0),
          bands_(band_count(frame)) {
        parallel_for(context, inflated_.size(),
                     [this](std::size_t i) { inflated_[i] = InflatedShape(plan_.prototypes[i]); });
        for_each_visible_shape(filling, frame, 1 + halo_width_, margin_,
                               [this](std::size_t index, const glm::dvec3& shift) {
                                   const auto [first, last] = pixels_near(index, shift);
                                   for (int band = first.y / band_rows; band <= last.y / band_rows; ++band)
                                       bands_[band].push_back({index, shift});
                               });
    }

    /// Visits each overlap of a pixel with a shape or its halo. `points` are the positions that the band's
    /// pixels show, after domain warping.
    void rasterize(int band, GridView<const glm::dvec2> points,
                   const std::function<void(const PixelHit&)>& visit) const override {
        assert(band >= 0 && band < std::ssize(bands_));
        for (const auto& [index, shift] : bands_[band]) {
            const CollisionBody body = body_of(plan_, filling_.placements, index).shifted(shift);
            const auto [first, last] = pixels_near(index, shift);
            const int top = band * band_rows;
            for (int row = std::max(first.y - top, 0); row <= std::min(last.y - top, points.height - 1);
                 ++row) {
                for (int column = first.x; column <= last.x; ++column) {
                    PixelHit hit = {.pixel = {column, row}, .shape = index};
                    if (compute_hit(body, on_ground(points(column, row), frame_.slice_y), hit)) visit(hit);
                }
            }
        }
    }

private:
    /// A shape, or its periodic image translated by `shift`.
    struct VisibleShape {
        std::size_t index;
        glm::dvec3 shift;
    };

    /// The radius of the largest ball inside a shape.
    [[nodiscard]] double inscribed_radius_of(std::size_t index) const {
        return plan_.prototypes[filling_.placements.prototype(index)].inscribed.radius *
               filling_.placements.scales[index];
    }

    /// The first and last pixel of the rectangle that a shape and its halo can affect.
    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> pixels_near(std::size_t index,
                                                                const glm::dvec3& shift) const {
        const glm::dvec2 centre =
            from_above(filling_.placements.positions[index] + shift) - frame_.bounds.low;
        const glm::dvec2 range = bounding_radius_of(plan_, filling_.placements, index) +
                                 halo_width_ * inscribed_radius_of(index) + margin_;
        const auto pixel_at = [&](const glm::dvec2& point) {
            return glm::ivec2(glm::clamp(point / pixel_size_, glm::dvec2(0), glm::dvec2(frame_.pixels - 1)));
        };
        return {pixel_at(centre - range), pixel_at(centre + range)};
    }

    [[nodiscard]] float supersampled_coverage(const CollisionBody& body, const glm::dvec3& point) const {
        constexpr int samples = coverage_samples_per_side * coverage_samples_per_side;
        int covered = 0;
        for (int i = 0; i < samples; ++i) {
            // An n-rooks pattern: no two samples share a row or a column.
            const glm::dvec2 offset =
                (glm::dvec2(i, i * (coverage_samples_per_side + 1) % samples) + 0.5) / double{samples} - 0.5;
            covered += body.overlaps_ball(point + on_ground(offset * pixel_size_), 0) ? 1 : 0;
        }
        return static_cast<float>(covered) / samples;
    }

    /// Fills in `hit`. Returns false if the pixel is beyond the shape and its halo.
    bool compute_hit(const CollisionBody& body, const glm::dvec3& point, PixelHit& hit) const {
        const double radius = inscribed_radius_of(hit.shape);
        const double pixel_radius = math::length(pixel_size_) / 2;
        if (!body.overlaps_ball(point, std::max(halo_width_ * radius, pixel_radius))) return false;
        // Depth is the distance inside the shape's edge.
        const double depth = -body.distance(point);
        hit.covers_centre = depth > 0;
        const bool edge_is_straight = plan_.dimensions == 2 && radius > straight_edge_radius * pixel_size_.x;
        hit.coverage = edge_is_straight || std::abs(depth) > pixel_radius
                           ? static_cast<float>(std::clamp(0.5 + depth / pixel_size_.x, 0.0, 1.0))
                           : supersampled_coverage(body, point);
        hit.radius = static_cast<float>(radius);
        hit.local = from_above(body.to_local(point));
        hit.depth = static_cast<float>(depth);
        if (hit.coverage == 0) return halo_width_ > 0;

        // The centre of an edge pixel may lie outside the shape, where the height is 0. So such a pixel is
        // shaded at a depth typical of its covered part, and in 2D at about a hemisphere's height for that
        // depth.
        const double min_depth = std::min(hit.coverage * pixel_size_.x / 2, radius / 3);
        hit.depth = static_cast<float>(std::max(depth, min_depth));
        const double dome_height = depth > 0 ? dome_height_at(body, point, hit) : 0;
        const bool on_edge = depth < min_depth && plan_.dimensions == 2;
        hit.dome_height =
            static_cast<float>(on_edge ? std::max(dome_height, std::sqrt(min_depth * radius)) : dome_height);
        return true;
    }

    /// The shape's height at a point inside it: its extent beyond the slice in 3D, and its inflated height in
    /// 2D.
    [[nodiscard]] double dome_height_at(const CollisionBody& body, const glm::dvec3& point,
                                        const PixelHit& hit) const {
        if (plan_.dimensions == 3) return distance_to_exit(body, point, height_direction_);
        return inflated_[filling_.placements.prototype(hit.shape)].height(hit.local) * body.scale();
    }

    const Filling& filling_;
    const ResolvedPlan& plan_;
    ImageFrame frame_;
    glm::dvec2 pixel_size_;
    double halo_width_;                    ///< In inscribed radii.
    glm::dvec2 margin_;                    ///< The largest warp displacement, plus a pixel.
    glm::dvec3 height_direction_;          ///< The direction in which heights are measured from a slice.
    std::vector<InflatedShape> inflated_;  ///< By prototype: each 2D shape as a rounded cushion.
    std::vector<std::vector<VisibleShape>> bands_;  ///< The shapes that can affect each band.
};

}  // namespace

std::unique_ptr<const ShapeRasterizer> make_plane_rasterizer(const Filling& filling, const ImageFrame& frame,
                                                             const FinishPainter& painter, double warp,
                                                             const Context& context) {
    assert(filling.plan.dimensions() >= 2);
    return std::make_unique<PlaneRasterizer>(filling, frame, painter, warp, context);
}

}  // namespace tafoni::fill
