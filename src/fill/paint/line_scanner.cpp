// Segments as the stripes of a ribbon that follows their line.
#include "fill/paint/scanner.h"
#include "geometry/boundary.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

/// Seen from above.
std::vector<Segment> edges_of(const Track& track) {
    std::vector<Segment> edges;
    for (std::size_t i = 1; i < track.points().size(); ++i)
        edges.push_back(
            {on_ground(from_above(track.points()[i - 1])), on_ground(from_above(track.points()[i]))});
    return edges;
}

class LineScanner final : public Scanner {
public:
    LineScanner(const Filling& filling, const Frame& frame)
        : filling_(filling),
          container_(filling.plan.layout().container),
          is_path_(filling.plan.layout().params.path.value != nullptr),
          pixel_(frame.pixel_size().x),
          half_width_(line_width(filling.plan.layout()) / 2),
          edges_(edges_of(container_.track)),
          boundary_(edges_) {
        for (std::size_t index = 0; index < filling.along.size(); ++index) {
            const double middle = filling.along[index];
            stripes_.push_back({middle, index});
            // Pixels at either end look a little beyond it.
            const double range = filling.placements.scales[index] + pixel_;
            if (container_.periodic && middle < range)
                stripes_.push_back({middle + container_.measure, index});
            if (container_.periodic && middle > container_.measure - range)
                stripes_.push_back({middle - container_.measure, index});
        }
        std::ranges::stable_sort(stripes_, {}, &Stripe::middle);
    }

    void scan(int /*band*/, GridView<const glm::dvec2> points,
              const std::function<void(const Touch&)>& visit) const override {
        for (int row = 0; row < points.height; ++row) {
            for (int column = 0; column < points.width; ++column) {
                const std::optional<glm::dvec2> place = ribbon_place(points(column, row));
                if (!place) continue;
                auto stripe = std::ranges::partition_point(stripes_, [&](const Stripe& before) {
                    return before.middle + half_length(before) < place->x - pixel_ / 2;
                });
                for (; stripe != stripes_.end() &&
                       stripe->middle - half_length(*stripe) < place->x + pixel_ / 2;
                     ++stripe)
                    visit(touch_of({column, row}, *place, *stripe));
            }
        }
    }

private:
    struct Stripe {
        double middle;
        std::size_t index;
    };

    [[nodiscard]] double half_length(const Stripe& stripe) const {
        return filling_.placements.scales[stripe.index];
    }

    /// How far along the line and how far from it, if that is on the ribbon. A straight one has no sides.
    [[nodiscard]] std::optional<glm::dvec2> ribbon_place(const glm::dvec2& point) const {
        if (!is_path_) return glm::dvec2(container_.wrapped(on_ground(point)).x, 0);
        const double limit = half_width_ + pixel_;
        const auto [edge, distance] = boundary_.nearest(on_ground(point), limit);
        if (distance > limit - pixel_ / 2) return std::nullopt;
        const double share = nearest_share(edges_[edge], on_ground(point));
        const bool past_end = (edge == 0 && share == 0) || (edge + 1 == edges_.size() && share == 1);
        if (past_end && !container_.periodic) return std::nullopt;
        const Track& track = container_.track;
        return glm::dvec2(track.along(edge) + (track.along(edge + 1) - track.along(edge)) * share, distance);
    }

    [[nodiscard]] Touch touch_of(const glm::ivec2& pixel, const glm::dvec2& place,
                                 const Stripe& stripe) const {
        const double half = half_length(stripe);
        const double along = place.x - stripe.middle;
        const double covered = std::min(along + pixel_ / 2, half) - std::max(along - pixel_ / 2, -half);
        const double side_cover = is_path_ ? std::clamp(0.5 + (half_width_ - place.y) / pixel_, 0.0, 1.0) : 1;
        // A bead: round at its ends, and on a path round across too.
        const double radius = is_path_ ? std::min(half, half_width_) : half;
        const double end_depth = std::clamp(half - std::abs(along), std::min(covered / 2, radius), radius);
        const double across = is_path_ ? std::min(place.y / half_width_, 1.0) : 0;
        const double bulge = std::sqrt(end_depth * (2 * radius - end_depth) * (1 - across * across));
        return {pixel,
                stripe.index,
                static_cast<float>(covered / pixel_ * side_cover),
                std::abs(along) < half && side_cover > 0.5,
                glm::dvec2(along, place.y) / half,
                static_cast<float>(std::min(end_depth, radius * (1 - across))),
                static_cast<float>(bulge),
                static_cast<float>(radius)};
    }

    const Filling& filling_;
    const Container& container_;
    bool is_path_;
    double pixel_;
    double half_width_;
    std::vector<Segment> edges_;
    Boundary<Segment> boundary_;
    std::vector<Stripe> stripes_;
};

}  // namespace

std::unique_ptr<const Scanner> make_line_scanner(const Filling& filling, const Frame& frame) {
    return std::make_unique<LineScanner>(filling, frame);
}

}  // namespace tafoni::fill
