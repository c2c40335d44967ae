// The descriptions of the controls of the ground below about 40 m, which terrains and planets share.
#pragma once

#include "core/describe.h"

namespace tafoni::relief {

/// A control that 0 turns off, as recipes of revision 1 imply.
inline Description landform_control(std::string_view name, std::string_view help, double most) {
    return {.name = name, .help = help, .limits = {0, most}, .since = 2, .implied = "0"};
}

/// `schema` with the members that `ground_controls` reads, and the snow line, added at its end.
template <class Params>
Schema with_ground_controls(Schema schema) {
    const Parameter controls[] = {
        describe(
            &Params::soil,
            landform_control("soil", "Scales the depth of soil, which smooths hillsides and hides rock", 3)),
        describe(&Params::gullies,
                 landform_control("gullies", "Scales the number and depth of gullies on hillsides", 3)),
        describe(&Params::crags,
                 landform_control("crags", "Scales the ledges and cliff bands of bare rock", 2)),
        describe(&Params::talus,
                 landform_control("talus", "Scales the scree below cliffs, and the fans below gullies", 2)),
        describe(
            &Params::meanders,
            landform_control("meanders", "Scales the bends of rivers, with their bars and cut banks", 2)),
        describe(&Params::beaches,
                 landform_control("beaches", "Scales the width of beaches and the height of sea cliffs", 3)),
        describe(&Params::snow_line,
                 {.name = "snow-line",
                  .help = "Height above which snow lies; by default where it is cold enough",
                  .unit = Unit::metres,
                  .limits = {-20000, 50000},
                  .since = 2,
                  .implied = "auto"}),
    };
    schema.parameters.insert(schema.parameters.end(), std::begin(controls), std::end(controls));
    return schema;
}

}  // namespace tafoni::relief
