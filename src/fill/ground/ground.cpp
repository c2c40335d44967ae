#include "fill/ground/ground.h"

#include "fill/ground/finishes.h"

#include <array>
#include <cassert>
#include <utility>

namespace tafoni::fill::ground {

Canvas paint(const Filling& filling, const FillLook& look, const Context& context) {
    assert(is_ground(look.finish) && filling.plan.dimensions() == 2);
    // In the order of `Finish`.
    constexpr std::array painters = {paint_bedrock, paint_scree,  paint_gravel,  paint_sand, paint_soil,
                                     paint_grass,   paint_litter, paint_needles, paint_snow, paint_road};
    Plot plot(filling, look, context);
    painters.at(static_cast<int>(look.finish) - static_cast<int>(Finish::bedrock))(plot);
    return std::move(plot.canvas);
}

}  // namespace tafoni::fill::ground
