// The names, help and limits of the options for export to an engine. They have a file of their own because
// the C API lists them even when it is built without this module.
#include <tafoni/output/target.h>

#include "core/describe.h"

namespace tafoni {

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
