// The schemas of the options for tile pyramids and for export to engines. A schema gives each member of a
// struct a name, help and limits, from which its command-line flag, its C API setting and its validation are
// derived.
#include <tafoni/output/bake.h>
#include <tafoni/output/target.h>

#include "core/describe.h"

namespace tafoni {

const Schema& BakeOptions::schema() {
    static const Schema table = {{
        describe(&BakeOptions::format, {.name = "format",
                                        .help = "3D Tiles 1.1 for Cesium, or heights as GeoTIFF",
                                        .choices = {"3dtiles", "tif"}}),
        describe(&BakeOptions::levels,
                 {.name = "levels",
                  .help = "0 is the coarsest; by default down to a window's spacing, or 0..2 of a planet",
                  .limits = {0, 60},
                  .single = true}),
    }};
    return table;
}

const Schema& Target::schema() {
    static const Schema table = {{
        describe(&Target::engine,
                 {.name = "target",
                  .help = "Shape the files for one engine, and write what to type into it",
                  .choices = {"none", "unity", "unreal", "godot", "blender", "web", "print"}}),
        describe(&Target::tile_samples, {.name = "tile-samples",
                                         .help = "Samples along a side of each of the engine's terrain tiles",
                                         .limits = {2, 65537}}),
        describe(&Target::print_size, {.name = "print-size",
                                       .help = "With --target print, the longest side, such as 15cm",
                                       .unit = Unit::metres,
                                       .limits = {0.005, 5}}),
    }};
    return table;
}

}  // namespace tafoni
