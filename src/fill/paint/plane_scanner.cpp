#include "core/work.h"
#include "fill/paint/dome.h"
#include "fill/paint/scanner.h"
#include "geometry/outlines.h"

namespace tafoni::fill {
namespace {

/// Along each side of a pixel that an edge crosses.
constexpr int samples_per_side = 4;
/// Pixels of radius from which a flat shape's edge counts as straight across one.
constexpr double smooth_radius = 3;

/// How far the body goes on from `point`, which is in it, in a unit `direction`.
double chord_from(const Body& body, const glm::dvec3& point, const glm::dvec3& direction) {
    constexpr int strides = 24;
    constexpr int halvings = 14;
    double stride = 2 * body.reach() / strides;
    double inside = 0;
    while (body.meets(point + direction * (inside + stride), 0)) inside += stride;
    for (int i = 0; i < halvings; ++i) {
        stride /= 2;
        if (body.meets(point + direction * (inside + stride), 0)) inside += stride;
    }
    return inside;
}

class PlaneScanner final : public Scanner {
public:
    PlaneScanner(const Filling& filling, const Frame& frame, const Painter& painter, double warp,
                 const Context& context)
        : filling_(filling),
          layout_(filling.plan.layout()),
          frame_(frame),
          pixel_(frame.pixel_size()),
          halo_(painter.halo()),
          margin_(warp + pixel_),
          outwards_(0, painter.digs() ? -1 : 1, 0),
          domes_(layout_.dimensions == 2 ? layout_.prototypes.size() : 0),
          bands_(band_count(frame)) {
        parallel_for(context, domes_.size(),
                     [this](std::size_t i) { domes_[i] = Dome(layout_.prototypes[i]); });
        for_each_shown(filling, frame, 1 + halo_, margin_,
                       [this](std::size_t index, const glm::dvec3& shift) {
                           const auto [first, last] = pixels_near(index, shift);
                           for (int band = first.y / band_rows; band <= last.y / band_rows; ++band)
                               bands_[band].push_back({index, shift});
                       });
    }

    void scan(int band, GridView<const glm::dvec2> points,
              const std::function<void(const Touch&)>& visit) const override {
        for (const auto& [index, shift] : bands_[band]) {
            const Body body = body_of(layout_, filling_.placements, index).shifted(shift);
            const auto [first, last] = pixels_near(index, shift);
            const int top = band * band_rows;
            for (int row = std::max(first.y - top, 0); row <= std::min(last.y - top, points.height - 1);
                 ++row) {
                for (int column = first.x; column <= last.x; ++column) {
                    Touch touch = {.pixel = {column, row}, .shape = index};
                    if (measure(body, on_ground(points(column, row), frame_.level), touch)) visit(touch);
                }
            }
        }
    }

private:
    struct Shown {
        std::size_t index;
        glm::dvec3 shift;
    };

    [[nodiscard]] double radius_of(std::size_t index) const {
        return layout_.prototypes[filling_.placements.prototype(index)].core.radius *
               filling_.placements.scales[index];
    }

    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> pixels_near(std::size_t index,
                                                                const glm::dvec3& shift) const {
        const glm::dvec2 centre =
            from_above(filling_.placements.positions[index] + shift) - frame_.bounds.low;
        const glm::dvec2 range =
            reach_of(layout_, filling_.placements, index) + halo_ * radius_of(index) + margin_;
        const auto pixel_at = [&](const glm::dvec2& point) {
            return glm::ivec2(glm::clamp(point / pixel_, glm::dvec2(0), glm::dvec2(frame_.pixels - 1)));
        };
        return {pixel_at(centre - range), pixel_at(centre + range)};
    }

    [[nodiscard]] float sampled_cover(const Body& body, const glm::dvec3& point) const {
        constexpr int samples = samples_per_side * samples_per_side;
        int covered = 0;
        for (int i = 0; i < samples; ++i) {
            // No two samples share a row or a column.
            const glm::dvec2 offset =
                (glm::dvec2(i, i * (samples_per_side + 1) % samples) + 0.5) / double{samples} - 0.5;
            covered += body.meets(point + on_ground(offset * pixel_), 0) ? 1 : 0;
        }
        return static_cast<float>(covered) / samples;
    }

    /// False if the pixel is beyond the shape and its halo.
    bool measure(const Body& body, const glm::dvec3& point, Touch& touch) const {
        const double radius = radius_of(touch.shape);
        const double blur = glm::length(pixel_) / 2;
        if (!body.meets(point, std::max(halo_ * radius, blur))) return false;
        const double depth = -body.distance(point);
        touch.holds_centre = depth > 0;
        const bool straight = layout_.dimensions == 2 && radius > smooth_radius * pixel_.x;
        touch.cover = straight || std::abs(depth) > blur
                          ? static_cast<float>(std::clamp(0.5 + depth / pixel_.x, 0.0, 1.0))
                          : sampled_cover(body, point);
        touch.radius = static_cast<float>(radius);
        touch.local = from_above(body.to_local(point));
        touch.depth = static_cast<float>(depth);
        if (touch.cover == 0) return halo_ > 0;

        // A pixel on the edge stands for the part of it that is inside.
        const double least_depth = std::min(touch.cover * pixel_.x / 2, radius / 3);
        touch.depth = static_cast<float>(std::max(depth, least_depth));
        const double bulge = depth > 0 ? bulge_at(body, point, touch) : 0;
        const bool on_edge = depth < least_depth && layout_.dimensions == 2;
        touch.bulge = static_cast<float>(on_edge ? std::max(bulge, std::sqrt(least_depth * radius)) : bulge);
        return true;
    }

    [[nodiscard]] double bulge_at(const Body& body, const glm::dvec3& point, const Touch& touch) const {
        if (layout_.dimensions == 3) return chord_from(body, point, outwards_);
        return domes_[filling_.placements.prototype(touch.shape)].height(touch.local) * body.scale();
    }

    const Filling& filling_;
    const Layout& layout_;
    Frame frame_;
    glm::dvec2 pixel_;
    double halo_;
    glm::dvec2 margin_;
    glm::dvec3 outwards_;
    std::vector<Dome> domes_;
    std::vector<std::vector<Shown>> bands_;
};

}  // namespace

std::unique_ptr<const Scanner> make_plane_scanner(const Filling& filling, const Frame& frame,
                                                  const Painter& painter, double warp,
                                                  const Context& context) {
    return std::make_unique<PlaneScanner>(filling, frame, painter, warp, context);
}

}  // namespace tafoni::fill
