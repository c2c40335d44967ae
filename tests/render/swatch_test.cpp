// The preview of a texture set.
#include <tafoni/render/swatch.h>

#include "support/errors.h"

namespace tafoni {
namespace {

TEST(Swatch, KeepsOpacityAndRefusesAMissingMap) {
    const Image white(4, 4, {255, 255, 255, 255});
    TextureSet maps = {.relief = {Grid<float>(4, 4, 0)},
                       .color = Image(4, 4, {120, 120, 120, 7}),
                       .occlusion = white,
                       .roughness = white};
    EXPECT_EQ(render_swatch(maps)(1, 1).alpha, 7);
    maps.occlusion = Image();
    EXPECT_THAT([&] { render_swatch(maps); }, test::fails_with(ErrorKind::bad_value, "occlusion"));
}

}  // namespace
}  // namespace tafoni
