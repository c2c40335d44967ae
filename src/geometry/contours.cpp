#include "geometry/contours.h"

#include <glm/common.hpp>

#include "core/work.h"

#include <algorithm>

namespace tafoni {
namespace {

/// A pair of neighbouring samples that a contour passes between: the one inside, and the step to the other.
struct ContourCrossing {
    glm::ivec2 inside;
    glm::ivec2 outwards;

    friend bool operator==(const ContourCrossing&, const ContourCrossing&) = default;
};

constexpr glm::ivec2 west_step = {-1, 0};

class ContourTracer {
public:
    ContourTracer(GridView<const float> samples, float level)
        : samples_(samples), level_(level), passed_(samples.width, samples.height, false) {}

    /// Whether a loop not yet traced passes just west of the sample. Every loop passes west of some inside
    /// sample, so this test finds them all.
    [[nodiscard]] bool starts_loop(const glm::ivec2& sample) const {
        return is_inside(sample) && !is_inside(sample + west_step) && !passed_(sample.x, sample.y);
    }

    Loop follow(const glm::ivec2& sample) {
        const ContourCrossing start = {sample, west_step};
        Loop loop;
        ContourCrossing crossing = start;
        do {
            if (crossing.outwards == west_step) passed_(crossing.inside.x, crossing.inside.y) = true;
            loop.push_back(position_of(crossing));
            const ContourCrossing next = after(crossing);
            // Keeps the sharp corner of a shape that fills a corner of the grid.
            if (!exists(crossing.inside + crossing.outwards) && !exists(next.inside + next.outwards) &&
                next.inside == crossing.inside)
                loop.push_back(glm::dvec2(crossing.inside) +
                               glm::dvec2(crossing.outwards + next.outwards + 1) * 0.5);
            crossing = next;
        } while (crossing != start);
        return loop;
    }

private:
    [[nodiscard]] bool exists(const glm::ivec2& sample) const {
        return sample.x >= 0 && sample.y >= 0 && sample.x < samples_.width && sample.y < samples_.height;
    }

    [[nodiscard]] bool is_inside(const glm::ivec2& sample) const {
        return exists(sample) && samples_(sample.x, sample.y) > level_;
    }

    /// The next crossing along the loop. Samples that touch only at a corner count as connected.
    [[nodiscard]] ContourCrossing after(const ContourCrossing& crossing) const {
        const glm::ivec2 ahead = {-crossing.outwards.y, crossing.outwards.x};
        // Three cases: turn outwards to the diagonal sample, go straight on, or turn round this sample.
        if (is_inside(crossing.inside + ahead + crossing.outwards))
            return {crossing.inside + ahead + crossing.outwards, -ahead};
        if (is_inside(crossing.inside + ahead)) return {crossing.inside + ahead, crossing.outwards};
        return {crossing.inside, ahead};
    }

    [[nodiscard]] glm::dvec2 position_of(const ContourCrossing& crossing) const {
        const glm::ivec2 outside = crossing.inside + crossing.outwards;
        const double high = samples_(crossing.inside.x, crossing.inside.y);
        const double t = exists(outside) ? (high - level_) / (high - samples_(outside.x, outside.y)) : 0.5;
        // The clamp keeps points off the samples themselves, so that no two loops can touch.
        return glm::dvec2(crossing.inside) + 0.5 + glm::dvec2(crossing.outwards) * std::clamp(t, 0.01, 0.99);
    }

    GridView<const float> samples_;
    float level_;
    Grid<bool> passed_;  ///< Whether the crossing west of each sample has been traced.
};

}  // namespace

std::vector<Loop> trace_contours(GridView<const float> samples, float level, const Context& context) {
    ContourTracer tracer(samples, level);
    std::vector<Loop> loops;
    for (int row = 0; row < samples.height; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column < samples.width; ++column) {
            if (tracer.starts_loop({column, row})) loops.push_back(tracer.follow({column, row}));
        }
    }
    return loops;
}

}  // namespace tafoni
