#include "geometry/contours.h"

#include <glm/common.hpp>

#include "core/work.h"

#include <algorithm>

namespace tafoni {
namespace {

/// A pair of neighbouring samples that a contour passes between.
struct Gate {
    glm::ivec2 inside;
    glm::ivec2 outwards;

    friend bool operator==(const Gate&, const Gate&) = default;
};

constexpr glm::ivec2 west = {-1, 0};

class ContourTracer {
public:
    ContourTracer(GridView<const float> samples, float level)
        : samples_(samples), level_(level), passed_(samples.width, samples.height, false) {}

    /// Every loop passes west of some sample.
    [[nodiscard]] bool starts_loop(const glm::ivec2& sample) const {
        return is_inside(sample) && !is_inside(sample + west) && !passed_(sample.x, sample.y);
    }

    Loop follow(const glm::ivec2& sample) {
        const Gate start = {sample, west};
        Loop loop;
        Gate gate = start;
        do {
            if (gate.outwards == west) passed_(gate.inside.x, gate.inside.y) = true;
            loop.push_back(place_of(gate));
            const Gate next = after(gate);
            // Keeps the corner of a figure that fills the picture's.
            if (!exists(gate.inside + gate.outwards) && !exists(next.inside + next.outwards) &&
                next.inside == gate.inside)
                loop.push_back(glm::dvec2(gate.inside) + glm::dvec2(gate.outwards + next.outwards + 1) * 0.5);
            gate = next;
        } while (gate != start);
        return loop;
    }

private:
    [[nodiscard]] bool exists(const glm::ivec2& sample) const {
        return sample.x >= 0 && sample.y >= 0 && sample.x < samples_.width && sample.y < samples_.height;
    }

    [[nodiscard]] bool is_inside(const glm::ivec2& sample) const {
        return exists(sample) && samples_(sample.x, sample.y) > level_;
    }

    /// Samples that touch only at a corner are joined.
    [[nodiscard]] Gate after(const Gate& gate) const {
        const glm::ivec2 ahead = {-gate.outwards.y, gate.outwards.x};
        if (is_inside(gate.inside + ahead + gate.outwards))
            return {gate.inside + ahead + gate.outwards, -ahead};
        if (is_inside(gate.inside + ahead)) return {gate.inside + ahead, gate.outwards};
        return {gate.inside, ahead};
    }

    [[nodiscard]] glm::dvec2 place_of(const Gate& gate) const {
        const glm::ivec2 outside = gate.inside + gate.outwards;
        const double high = samples_(gate.inside.x, gate.inside.y);
        const double share =
            exists(outside) ? (high - level_) / (high - samples_(outside.x, outside.y)) : 0.5;
        // Off the samples themselves, no two loops can meet.
        return glm::dvec2(gate.inside) + 0.5 + glm::dvec2(gate.outwards) * std::clamp(share, 0.01, 0.99);
    }

    GridView<const float> samples_;
    float level_;
    Grid<bool> passed_;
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
