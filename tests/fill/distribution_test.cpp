// The fast placers against plain rejection, written here as simply as it can be.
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

constexpr int seeds = 300;
constexpr int shapes = 60;

struct Shape {
    std::array<double, 3> at;
    double scale;
    /// Only squares have one.
    double angle;
};

using Sample = std::vector<double>;

/// Kolmogorov and Smirnov's statistic over the value that two samples of one distribution pass once in 1,000.
double ks_ratio(Sample first, Sample second) {
    std::ranges::sort(first);
    std::ranges::sort(second);
    const auto share_to = [](const Sample& sample, double value) {
        return static_cast<double>(std::ranges::upper_bound(sample, value) - sample.begin()) /
               static_cast<double>(sample.size());
    };
    double most = 0;
    for (const double value : first)
        most = std::max(most, std::abs(share_to(first, value) - share_to(second, value)));
    return most /
           (1.95 * std::sqrt(1 / static_cast<double>(first.size()) + 1 / static_cast<double>(second.size())));
}

class Experiment {
public:
    explicit Experiment(FillParams params)
        : params_(std::move(params)), dimensions_(*params_.dimensions), squares_(!params_.shapes.empty()) {
        params_.count = shapes;
        scales_ = fill_with(params_).placements.scales;
    }

    [[nodiscard]] Sample tafoni() const {
        Sample gaps;
        FillParams params = params_;
        for (int seed = 0; seed < seeds; ++seed) {
            params.seed = seed;
            const Placements placements = fill_with(params).placements;
            std::vector<Shape> placed;
            for (std::size_t i = 0; i < placements.size(); ++i) {
                const auto [at, turn, scale] = placements.transform(i);
                placed.push_back({{at.x, at.z, at.y}, scale, -2 * std::atan2(turn.y, turn.w)});
            }
            add_gaps(placed, gaps);
        }
        return gaps;
    }

    /// A biased placer takes the snugger of two places for every `bias`-th shape.
    [[nodiscard]] Sample rejection(int bias = 0) const {
        Sample gaps;
        std::mt19937_64 engine(7);
        for (int seed = 0; seed < seeds; ++seed) {
            std::vector<Shape> placed;
            while (placed.size() < shapes) {
                Shape shape = free_place(placed, engine);
                if (bias > 0 && placed.size() % bias == 0) {
                    const Shape other = free_place(placed, engine);
                    if (least_gap(other, placed) < least_gap(shape, placed)) shape = other;
                }
                placed.push_back(shape);
            }
            add_gaps(placed, gaps);
        }
        return gaps;
    }

private:
    /// Half the width of a shape, across a line at `angle`.
    [[nodiscard]] double half_width(const Shape& shape, double angle) const {
        return shape.scale *
               (squares_ ? std::fabs(std::cos(shape.angle - angle)) + std::fabs(std::sin(shape.angle - angle))
                         : 1);
    }

    /// Negative if they overlap. Between squares it is the widest gap along any of their sides.
    [[nodiscard]] double gap(const Shape& a, const Shape& b) const {
        double apart[3] = {};
        for (int axis = 0; axis < dimensions_; ++axis) {
            apart[axis] = a.at[axis] - b.at[axis];
            if (params_.periodic) apart[axis] -= std::round(apart[axis]);
        }
        if (!squares_)
            return std::sqrt(apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2]) - a.scale -
                   b.scale;
        double widest = -1;
        for (const double angle :
             {a.angle, a.angle + std::numbers::pi / 2, b.angle, b.angle + std::numbers::pi / 2}) {
            const double along = std::fabs(apart[0] * std::cos(angle) + apart[1] * std::sin(angle));
            widest = std::fmax(widest, along - half_width(a, angle) - half_width(b, angle));
        }
        return widest;
    }

    /// It stops at the first overlap.
    [[nodiscard]] double least_gap(const Shape& shape, std::span<const Shape> placed) const {
        double least = 1;
        for (int axis = 0; axis < dimensions_ && !params_.periodic; ++axis)
            least = std::fmin(least, 0.5 - std::fabs(shape.at[axis] - 0.5) - half_width(shape, 0));
        for (std::size_t i = 0; i < placed.size() && least >= 0; ++i)
            least = std::fmin(least, gap(shape, placed[i]));
        return least;
    }

    Shape free_place(const std::vector<Shape>& placed, std::mt19937_64& engine) const {
        const auto uniform = [&engine] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
        while (true) {
            const Shape shape = {
                {uniform(), uniform(), uniform()}, scales_[placed.size()], uniform() * 2 * std::numbers::pi};
            if (least_gap(shape, placed) >= 0) return shape;
        }
    }

    /// Each later shape's gap to those before it, over its scale.
    void add_gaps(std::span<const Shape> placed, Sample& gaps) const {
        for (std::size_t i = shapes / 2; i < placed.size(); ++i)
            gaps.push_back(least_gap(placed[i], placed.first(i)) / placed[i].scale);
    }

    FillParams params_;
    int dimensions_;
    bool squares_;
    std::vector<double> scales_;
};

class Distribution : public testing::TestWithParam<FillParams> {};

TEST_P(Distribution, IsThatOfPlainRejectionAndNotOfABiasedPlacer) {
    const Experiment experiment(GetParam());
    const Sample ours = experiment.tafoni();
    ASSERT_EQ(ours.size(), seeds * shapes / 2);
    EXPECT_LT(ks_ratio(ours, experiment.rejection()), 1);
    EXPECT_GT(ks_ratio(ours, experiment.rejection(3)), 1);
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
            Sample shares;
            Sample even;
            for (const glm::dquat& turn : placed.rotations) {
                shares.push_back(measure(2 * std::acos(turn.w)) / measure(glm::radians(degrees)));
                even.push_back(static_cast<double>(even.size()) / 3000);
            }
            EXPECT_LE(std::ranges::max(shares), 1 + 1e-9);
            EXPECT_LT(ks_ratio(shares, even), 1) << degrees;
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
