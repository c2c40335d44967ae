#include "core/math.h"

#include "core/curve.h"
#include "core/noise.h"

#include <tafoni/core/random.h>

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <set>

namespace tafoni {
namespace {

using Function = std::function<double(double)>;

/// The worst error against the C library between two arguments, in units of the last place of 1 or the
/// result.
double worst_error(const Function& ours, const Function& theirs, double low, double high, double floor = 0) {
    double worst = 0;
    for (int i = 0; i < 5000; ++i) {
        const double x = low + (high - low) * Random(1).uniform(i);
        const double error = std::abs(ours(x) - theirs(x)) / std::max(std::abs(theirs(x)), floor) / 0x1p-52;
        if (!(error <= worst)) worst = error;
    }
    return worst;
}

#define BOTH(call) [](double x) { return math::call; }, [](double x) { return std::call; }

TEST(Math, AgreesWithTheCLibrary) {
    EXPECT_LT(worst_error(BOTH(exp(x)), -700, 700), 3);
    EXPECT_LT(worst_error(BOTH(log(x)), 1e-9, 3), 3);
    EXPECT_LT(worst_error(BOTH(log(x)), 3, 1e300), 3);
    EXPECT_LT(worst_error(BOTH(pow(x, 0.85)), 1e-3, 1e5), 16);
    EXPECT_LT(worst_error(BOTH(cbrt(x)), -1e9, 1e9), 4);
    EXPECT_LT(worst_error(BOTH(sin(x)), -1e5, 1e5, 1e-3), 3);
    EXPECT_LT(worst_error(BOTH(cos(x)), -10, 10, 1e-3), 3);
    EXPECT_LT(worst_error(BOTH(tan(x)), -1.5, 1.5), 5);
    EXPECT_LT(worst_error(BOTH(atan(x)), -20, 20), 5);
    EXPECT_LT(worst_error(BOTH(atan2(x, -0.7)), -3, 3), 5);
    EXPECT_LT(worst_error(BOTH(asin(x)), -1, 1), 5);
    EXPECT_LT(worst_error(BOTH(acos(x)), -1, 1), 5);
}

TEST(Math, TheErrorMeasureSeesAWrongFunction) {
    EXPECT_GT(worst_error([](double x) { return math::sin(x + 1e-12); }, [](double x) { return std::sin(x); },
                          1, 3),
              100);
}

TEST(Math, HandlesTheEndsOfItsDomains) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::exp(-infinity), 0);
    EXPECT_EQ(math::exp(1000), infinity);
    EXPECT_EQ(math::log(1), 0);
    EXPECT_EQ(math::log(0), -infinity);
    EXPECT_TRUE(std::isnan(math::log(-1)));
    EXPECT_EQ(math::pow(0, 2), 0);
    EXPECT_EQ(math::cbrt(-27), -3);
    EXPECT_DOUBLE_EQ(math::atan2(1, 0), math::pi / 2);
    EXPECT_DOUBLE_EQ(math::acos(-1), math::pi);
}

TEST(Curve, IsLinearInTheLogarithmAndLevelBeyondItsKnots) {
    constexpr Curve curve = {{{1, 10}, {100, 30}}};
    EXPECT_EQ(curve(0.1), 10);
    EXPECT_NEAR(curve(10), 20, 1e-12);
    EXPECT_EQ(curve(1e6), 30);
}

TEST(Noise, IsContinuousAndAsStrongFarOut) {
    for (const double start : {0.0, -1e9}) {
        double power = 0;
        for (int i = 0; i < 4000; ++i) {
            const double x = start + i * 0.37;
            const double value = fractal_noise(Random(3), x, 5.2, 3);
            ASSERT_NEAR(value, fractal_noise(Random(3), x + 1e-3, 5.2, 3), 0.02);
            power += value * value;
        }
        EXPECT_NEAR(std::sqrt(power / 4000), 0.35, 0.08);
    }
}

TEST(Seed, IsANumberOrAnyWord) {
    EXPECT_EQ(Seed("18446744073709551615").value(), ~std::uint64_t{0});
    EXPECT_EQ(Seed(42).value(), Seed("42").value());
    EXPECT_NE(Seed("glacier").value(), Seed("Glacier").value());
    EXPECT_EQ(Seed("glacier").text(), "glacier");
}

TEST(Random, StreamsDifferBySeedLabelAndIndex) {
    std::set<std::uint64_t> seen;
    for (const Random& root : {Random(0), Random(1)}) {
        for (const Random& stream :
             {root, root.fork("a"), root.fork("b"), root.fork("a", 1), root.fork("a").fork("a")}) {
            for (int i = -50; i < 50; ++i)
                seen.insert({stream.bits(i), stream.bits(i, 7), stream.bits(99, i + 100)});
        }
    }
    EXPECT_EQ(seen.size(), 2 * 5 * 100 * 3);
}

TEST(Random, NeighbouringPlacesAreUniformAndIndependent) {
    constexpr int draws = 64000;
    const Random random(9);
    std::array<int, 64> pairs{};
    for (int i = 0; i < draws; ++i) {
        ++pairs[static_cast<int>(random.uniform(i, 0) * 8) * 8 + static_cast<int>(random.uniform(i, 1) * 8)];
    }
    double chi_squared = 0;
    for (const int count : pairs) chi_squared += (count - 1000.0) * (count - 1000.0) / 1000;
    EXPECT_LT(chi_squared, 104);  // The 99.9th percentile at 63 degrees of freedom.
}

}  // namespace
}  // namespace tafoni
