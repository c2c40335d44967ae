#include "platform/float_mode.h"
#include "platform/shared_library.h"
#include "platform/utf8.h"

#include <gmock/gmock.h>

#include <cfenv>

namespace tafoni {
namespace {

TEST(Utf8, APathKeepsItsBytes) {
    for (const std::string text : {"Höhe/地形.tif", "latin-1 \xe9.png"})
        EXPECT_EQ(to_utf8(path_from_utf8(text)), text);
    EXPECT_EQ(path_from_utf8("地形.tif"), std::filesystem::path(u8"地形.tif"));
}

TEST(StandardFloatMode, RoundsToNearestAndRestoresTheCallers) {
    std::fesetround(FE_UPWARD);
    volatile float tiny = 1e-10F;
    volatile float sum = 0;
    {
        const StandardFloatMode mode;
        sum = 1 + tiny;
    }
    const float inside = sum;
    sum = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(inside, 1);
    EXPECT_GT(float{sum}, 1);
}

TEST(SharedLibrary, AMissingOneIsNamedInTheError) {
    std::string error;
    EXPECT_EQ(platform::load_library("libno-such-library.so", error), nullptr);
    EXPECT_THAT(error, testing::HasSubstr("libno-such-library"));
}

}  // namespace
}  // namespace tafoni
