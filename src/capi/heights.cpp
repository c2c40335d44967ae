#include "capi/heights.h"

#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>

#include "asset/default_cell.h"
#include "capi/files.h"
#include "core/fail.h"

#include <cassert>

namespace tafoni::capi {
namespace {

template <class Options>
void refuse_file_options(const Options& options) {
    const auto refuse_if = [](bool is_given, std::string_view name, std::string_view kind) {
        if (is_given)
            fail(ErrorKind::bad_value, "{} is for {}. Give heights in metres, and leave it out.", name, kind);
    };
    const GridCoding& coding = options.coding;
    refuse_if(options.range.has_value(), "input-range", "images");
    refuse_if(coding.encoding.has_value(), "encoding", "images");
    refuse_if(!coding.legend.empty(), "legend", "images");
    refuse_if(coding.samples.has_value(), "input-samples", "raw files");
    refuse_if(coding.height_unit.value_or(HeightUnit::metre) != HeightUnit::metre, "height-unit", "files");
}

Grid<float> with_north_row_first(const Grid<float>& heights, const GridCoding& coding) {
    if (!coding.south_first) return heights;
    const GridView<const float> rows = heights.view();
    // Copy through a view that starts at the last row and has a negative stride.
    return Grid<float>({rows.row(rows.height - 1).data(), rows.width, rows.height, -rows.stride});
}

}  // namespace

void set_elevation(Parameters& parameters, const Grid<float>& heights) {
    assert(heights.width() >= 2 && heights.height() >= 2);
    if (auto* terrain = parameters.find<ElevationInput>("elevation")) {
        const ElevationOptions& options = terrain->options;
        refuse_file_options(options);
        Heightfield field = {with_north_row_first(heights, options.coding),
                             {.spacing = options.cell.value_or(default_cell)}};
        if (options.sketch) shrink_to_sketch(field, *options.sketch);
        terrain->value = std::make_shared<const Heightfield>(std::move(field));
    } else if (auto* planet = parameters.find<WorldMapInput>("elevation")) {
        refuse_file_options(planet->options);
        if (planet->options.sketch)
            fail(ErrorKind::bad_value,
                 "A planet's sketch is for a land mask in a picture, and these are heights. Leave it out.");
        planet->value =
            std::make_shared<const WorldMap>(WorldMap{with_north_row_first(heights, planet->options.coding)});
    }
}

}  // namespace tafoni::capi
