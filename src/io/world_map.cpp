#include <tafoni/io/world_map.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "io/land_mask.h"
#include "io/readers.h"
#include "io/sketch.h"
#include "io/survey_heights.h"

namespace tafoni {
namespace {

/// About as many pixels as a brush gives meaning to.
constexpr int usual_sketch = 64;

}  // namespace

Reading<WorldMap> io::to_world_map(Survey survey, const WorldMapOptions& options, Intake& intake) {
    report_progress(intake.context, preparing_stage, 0);
    const bool is_mask =
        !options.range && options.coding.legend.empty() && is_painted(survey, intake.context);
    // Hues cannot be warped, but a projection's empty corners must not be taken for the sea.
    const bool has_hues = is_mask && survey.colored;
    if (has_hues) convert_to_mask(survey, options.coding.south_first && !survey.map, intake.context);
    intake.held_bytes -= bytes_of(std::exchange(survey.colors, {}));
    // A mark of no-data must not be blended into its neighbours.
    if (!is_mask) convert_to_metres(survey, options.range, options.coding.height_unit, intake);
    fit_to_world(survey, is_mask, intake);
    report_progress(intake.context, preparing_stage, 0.3);
    if (is_mask) {
        if (!has_hues) convert_to_mask(survey, false, intake.context);
        report_progress(intake.context, preparing_stage, 0.7);
        if (options.sketch) {
            survey.values = as_world_sketch(std::move(survey.values), *options.sketch, intake);
        } else {
            note_if_rough(survey.values, usual_sketch, survey.notes, intake.context);
        }
    } else {
        // Shrunk, a deep sea would eat a low coast, and nothing would fray it.
        if (options.sketch)
            reject("It is read as heights, and a planet's --sketch is for a land mask. Leave that out.");
        fill_voids(survey, intake);
    }
    return {{std::move(survey.values)}, survey.format, survey.notes};
}

Reading<WorldMap> read_world_map(const std::filesystem::path& path, const WorldMapOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    io::Intake intake;
    io::Survey survey =
        io::read_survey({&path, 1}, {options.coding, options.range.has_value(), true}, intake);
    return io::reading_grid(path, [&] { return io::to_world_map(std::move(survey), options, intake); });
}

}  // namespace tafoni
