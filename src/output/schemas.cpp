// The names, help and limits of the options for baking tile pyramids, from which their flags are derived.
#include <tafoni/output/bake.h>

#include "core/describe.h"

namespace tafoni {

const Schema& BakeOptions::schema() {
    static const Schema table = {{
        describe(&BakeOptions::format,
                 {.name = "format",
                  .help = "3D Tiles 1.1 for Cesium, heights as GeoTIFF, or the scatter as CSV",
                  .choices = {"3dtiles", "tif", "csv"}}),
        describe(&BakeOptions::levels,
                 {.name = "levels",
                  .help = "0 is the coarsest; by default down to a window's spacing, or 0..2 of a planet",
                  .limits = {0, 60},
                  .single = true}),
    }};
    return table;
}

}  // namespace tafoni
