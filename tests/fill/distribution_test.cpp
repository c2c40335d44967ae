// Checks that the fast placers have the same distribution as plain rejection sampling, which is written here
// as simply as possible.
#include "fill/fillings.h"

#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <span>

namespace tafoni::test {
namespace {

constexpr int sampled_seeds = 300;
constexpr int shapes_per_run = 60;

struct ReferenceShape {
    std::array<double, 3> position;
    double scale;
    /// Used only for squares.
    double angle;
};

using Samples = std::vector<double>;

/// The two-sample Kolmogorov-Smirnov statistic, divided by its critical value at a significance of 0.001.
double ks_ratio(Samples first, Samples second) {
    std::ranges::sort(first);
    std::ranges::sort(second);
    const auto empirical_cdf = [](const Samples& sample, double value) {
        return static_cast<double>(std::ranges::upper_bound(sample, value) - sample.begin()) /
               static_cast<double>(sample.size());
    };
    double statistic = 0;
    for (const double value : first)
        statistic = std::max(statistic, std::abs(empirical_cdf(first, value) - empirical_cdf(second, value)));
    return statistic /
           (1.95 * std::sqrt(1 / static_cast<double>(first.size()) + 1 / static_cast<double>(second.size())));
}

/// Samples the gaps between shapes in the unit container, from Tafoni and from the reference placer.
class GapExperiment {
public:
    explicit GapExperiment(FillParams params)
        : params_(std::move(params)), dimensions_(*params_.dimensions), squares_(!params_.shapes.empty()) {
        params_.count = shapes_per_run;
        scales_ = fill_with(params_).placements.scales;
    }

    [[nodiscard]] Samples tafoni_gaps() const {
        Samples gaps;
        FillParams params = params_;
        for (int seed = 0; seed < sampled_seeds; ++seed) {
            params.seed = seed;
            const Placements placements = fill_with(params).placements;
            std::vector<ReferenceShape> placed;
            for (std::size_t i = 0; i < placements.size(); ++i) {
                const auto [position, rotation, scale] = placements.transform(i);
                placed.push_back(
                    {{position.x, position.z, position.y}, scale, -2 * std::atan2(rotation.y, rotation.w)});
            }
            add_gaps(placed, gaps);
        }
        return gaps;
    }

    /// With a `bias`, every `bias`-th shape takes the tighter of two positions, which the test must detect.
    [[nodiscard]] Samples rejection_gaps(int bias = 0) const {
        Samples gaps;
        std::mt19937_64 engine(7);
        for (int seed = 0; seed < sampled_seeds; ++seed) {
            std::vector<ReferenceShape> placed;
            while (placed.size() < shapes_per_run) {
                ReferenceShape shape = sample_free_position(placed, engine);
                if (bias > 0 && placed.size() % bias == 0) {
                    const ReferenceShape other = sample_free_position(placed, engine);
                    if (min_gap(other, placed) < min_gap(shape, placed)) shape = other;
                }
                placed.push_back(shape);
            }
            add_gaps(placed, gaps);
        }
        return gaps;
    }

private:
    /// Half the width of a shape's projection onto the axis at `angle`.
    [[nodiscard]] double half_width(const ReferenceShape& shape, double angle) const {
        return shape.scale *
               (squares_ ? std::fabs(std::cos(shape.angle - angle)) + std::fabs(std::sin(shape.angle - angle))
                         : 1);
    }

    /// Negative if the shapes overlap. For squares it is the widest gap along any separating axis.
    [[nodiscard]] double gap(const ReferenceShape& a, const ReferenceShape& b) const {
        double offset[3] = {};
        for (int axis = 0; axis < dimensions_; ++axis) {
            offset[axis] = a.position[axis] - b.position[axis];
            if (params_.periodic) offset[axis] -= std::round(offset[axis]);
        }
        if (!squares_)
            return std::sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]) -
                   a.scale - b.scale;
        double widest = -1;
        for (const double angle :
             {a.angle, a.angle + std::numbers::pi / 2, b.angle, b.angle + std::numbers::pi / 2}) {
            const double along = std::fabs(offset[0] * std::cos(angle) + offset[1] * std::sin(angle));
            widest = std::fmax(widest, along - half_width(a, angle) - half_width(b, angle));
        }
        return widest;
    }

    /// The smallest gap to the wall and the placed shapes. The search stops at the first overlap.
    [[nodiscard]] double min_gap(const ReferenceShape& shape, std::span<const ReferenceShape> placed) const {
        double smallest = 1;
        for (int axis = 0; axis < dimensions_ && !params_.periodic; ++axis)
            smallest =
                std::fmin(smallest, 0.5 - std::fabs(shape.position[axis] - 0.5) - half_width(shape, 0));
        for (std::size_t i = 0; i < placed.size() && smallest >= 0; ++i)
            smallest = std::fmin(smallest, gap(shape, placed[i]));
        return smallest;
    }

    ReferenceShape sample_free_position(const std::vector<ReferenceShape>& placed,
                                        std::mt19937_64& engine) const {
        const auto uniform = [&engine] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
        while (true) {
            const ReferenceShape shape = {
                {uniform(), uniform(), uniform()}, scales_[placed.size()], uniform() * 2 * std::numbers::pi};
            if (min_gap(shape, placed) >= 0) return shape;
        }
    }

    /// For each shape in the second half, adds its smallest gap to the earlier shapes, divided by its scale.
    void add_gaps(std::span<const ReferenceShape> placed, Samples& gaps) const {
        for (std::size_t i = shapes_per_run / 2; i < placed.size(); ++i)
            gaps.push_back(min_gap(placed[i], placed.first(i)) / placed[i].scale);
    }

    FillParams params_;
    int dimensions_;
    bool squares_;
    std::vector<double> scales_;
};

class Distribution : public testing::TestWithParam<FillParams> {};

TEST_P(Distribution, IsThatOfPlainRejectionAndNotOfABiasedPlacer) {
    const GapExperiment experiment(GetParam());
    const Samples ours = experiment.tafoni_gaps();
    ASSERT_EQ(ours.size(), sampled_seeds * shapes_per_run / 2);
    EXPECT_LT(ks_ratio(ours, experiment.rejection_gaps()), 1);
    EXPECT_GT(ks_ratio(ours, experiment.rejection_gaps(3)), 1);
}

INSTANTIATE_TEST_SUITE_P(
    Fill, Distribution,
    testing::Values(FillParams{.dimensions = 1}, FillParams{.dimensions = 1, .periodic = true},
                    FillParams{.dimensions = 2}, FillParams{.dimensions = 2, .periodic = true},
                    FillParams{.dimensions = 3},
                    FillParams{.dimensions = 2, .shapes = {{.kind = ShapeKind::square}}}));

TEST(Rotations, AreUniformUpToTheirLimit) {
    for (const ShapeKind kind : {ShapeKind::ellipse, ShapeKind::ellipsoid}) {
        for (const double degrees : {40.0, 180.0}) {
            // So sparse that no rotation fits better than another.
            const Placements placed = fill_with({.shapes = {{.kind = kind}},
                                                 .periodic = true,
                                                 .rotation = degrees,
                                                 .first_index = 1e6,
                                                 .count = 3000})
                                          .placements;
            const auto measure = [kind](double angle) {
                return kind == ShapeKind::ellipse ? angle : angle - std::sin(angle);
            };
            Samples quantiles;
            Samples uniform;
            for (const glm::dquat& rotation : placed.rotations) {
                quantiles.push_back(measure(2 * std::acos(rotation.w)) / measure(glm::radians(degrees)));
                uniform.push_back(static_cast<double>(uniform.size()) / 3000);
            }
            EXPECT_LE(std::ranges::max(quantiles), 1 + 1e-9);
            EXPECT_LT(ks_ratio(quantiles, uniform), 1) << degrees;
        }
    }
}

TEST(Mixtures, FollowTheirWeights) {
    const Placements placed =
        fill_with(
            {.shapes = {{.weight = 3}, {.kind = ShapeKind::star, .weight = 0}, {.kind = ShapeKind::square}},
             .count = 2000})
            .placements;
    EXPECT_EQ(placed.prototype_names, (std::vector<std::string>{"circle", "square"}));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(placed.prototypes, 1)), 500, 60);
}

}  // namespace
}  // namespace tafoni::test
