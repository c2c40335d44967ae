#include "capi/heights.h"

#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>

#include "asset/default_cell.h"
#include "capi/files.h"
#include "core/fail.h"

namespace tafoni::capi {
namespace {

template <class Options>
void refuse_decoding(const Options& options) {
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

Grid<float> north_first(const Grid<float>& heights, const GridCoding& coding) {
    if (!coding.south_first) return heights;
    const GridView<const float> rows = heights.view();
    return Grid<float>({rows.row(rows.height - 1).data(), rows.width, rows.height, -rows.stride});
}

}  // namespace

void put_heights(Parameters& parameters, const Grid<float>& heights) {
    if (auto* terrain = parameters.find<ElevationInput>("elevation")) {
        const ElevationOptions& options = terrain->options;
        refuse_decoding(options);
        Heightfield field = {north_first(heights, options.coding),
                             {.spacing = options.cell.value_or(default_cell)}};
        if (options.sketch) shrink_to_sketch(field, *options.sketch);
        terrain->value = std::make_shared<const Heightfield>(std::move(field));
    } else if (auto* planet = parameters.find<WorldMapInput>("elevation")) {
        refuse_decoding(planet->options);
        if (planet->options.sketch)
            fail(ErrorKind::bad_value,
                 "A planet's sketch is for a land mask in a picture, and these are heights. Leave it out.");
        planet->value =
            std::make_shared<const WorldMap>(WorldMap{north_first(heights, planet->options.coding)});
    }
}

}  // namespace tafoni::capi
