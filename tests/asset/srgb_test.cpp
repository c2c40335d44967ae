#include "asset/srgb.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tafoni {
namespace {

TEST(Srgb, EveryCodeComesBackFromItsLight) {
    for (int code = 0; code < 256; ++code) EXPECT_EQ(linear_to_srgb(srgb_to_linear(code)), code);
}

TEST(Srgb, LightGoesToTheNearestCode) {
    for (float light = 1e-5F; light < 1; light *= 1.0002F) {
        const double code =
            255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
        ASSERT_NEAR(linear_to_srgb(light), code, 0.5001) << light;
    }
}

TEST(Srgb, LightOutOfRangeIsClipped) {
    for (const float dark : {-1.0F, -INFINITY, NAN}) EXPECT_EQ(linear_to_srgb(dark), 0);
    for (const float bright : {1.0F, 7.0F, INFINITY}) EXPECT_EQ(linear_to_srgb(bright), 255);
}

}  // namespace
}  // namespace tafoni
