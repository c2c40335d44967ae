// The painter of each ground finish. Their numbers were tuned for appearance.
#pragma once

#include "fill/ground/plot.h"

namespace tafoni::fill::ground {

void paint_bedrock(Plot& plot);
void paint_scree(Plot& plot);
void paint_gravel(Plot& plot);
void paint_sand(Plot& plot);
void paint_soil(Plot& plot);
void paint_grass(Plot& plot);
void paint_litter(Plot& plot);
void paint_needles(Plot& plot);
void paint_snow(Plot& plot);
void paint_road(Plot& plot);

}  // namespace tafoni::fill::ground
