#include "output/choices/of_revision_1.h"

#include <tafoni/core/error.h>
#include <tafoni/output/inputs.h>
#include <tafoni/recipe/terrain_recipe.h>
#include <tafoni/terrain/terrain.h>

#include "io/file_hash.h"
#include "platform/utf8.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

/// Guesses whether Tafoni measured a height range from the terrain, as opposed to the user typing it.
/// Measured ends are exact 32-bit floats, and print with more digits than anybody would type.
bool looks_measured(const Range& range) {
    constexpr std::size_t max_typed_digits = 9;
    const auto is_float = [](double end) { return end == static_cast<float>(end); };
    const auto has_many_digits = [](double end) {
        return fmt::format("{}", std::abs(end)).size() > max_typed_digits;
    };
    return is_float(range.low) && is_float(range.high) &&
           (has_many_digits(range.low) || has_many_digits(range.high));
}

/// Whether `range` is exactly the DEM's lowest and highest height. This catches a measured range whose ends
/// are round numbers, which `looks_measured` misses.
bool is_range_of(const Range& range, const Heightfield& input) {
    const auto [low, high] = std::ranges::minmax(input.heights);
    return range.low == low && range.high == high;
}

/// Whether two inputs have the same contents. Revision 1 hashed a file without its sidecars.
bool is_same_file(const InputFile& saved, const InputFile& now, const Context& context) {
    if (saved.path.empty() || now.path.empty()) return saved.path == now.path;
    return now.more_paths.empty() &&
           (saved.hash == now.hash || saved.hash == file_hash(path_from_utf8(now.path), context));
}

/// The elevation input that the recipe was saved with. Unset if it can no longer be read.
std::optional<ElevationInput> saved_input(const Recipe& recipe, const Context& context) try {
    if (!differs_from_revision_1(recipe, is_elevation, context))
        return recipe.parameters.as<TerrainRecipe>().world.elevation;
    Parameters world(TerrainParams{recipe.revision_1->as<TerrainRecipe>().world.elevation});
    read_inputs(world, {}, context);
    return world.as<TerrainParams>().elevation;
} catch (const Error& error) {
    if (error.kind() == ErrorKind::cancelled) throw;
    return std::nullopt;
}

/// Infers which parameters of the window (the rectangle of terrain to generate) were automatic. One counts as
/// automatic if `choose_window` arrives at the saved value when that parameter is left out.
std::vector<std::string_view> automatic_window_parameters(const WindowParams& saved,
                                                          const ElevationInput& input) {
    if (!saved.samples || !saved.spacing || !saved.origin) return {};
    std::vector<std::string_view> paths;
    if (!input.value || *saved.origin == glm::dvec2(0)) paths.emplace_back("origin");
    const Terrain terrain({.elevation = input, .method = TerrainMethod::fractal});
    const auto reproduces_saved_window = [&](WindowParams request) {
        request.origin = saved.origin;
        try {
            const Window window = terrain.choose_window(request);
            return window.spacing == *saved.spacing &&
                   Extent<int>{window.width, window.height} == *saved.samples;
        } catch (const Error&) {
            return false;
        }
    };
    // Both were automatic, or only the samples, or only the spacing.
    if (reproduces_saved_window({})) {
        paths.insert(paths.end(), {"samples", "spacing"});
    } else if (reproduces_saved_window({.spacing = saved.spacing})) {
        paths.emplace_back("samples");
    } else if (reproduces_saved_window({.samples = saved.samples})) {
        paths.emplace_back("spacing");
    }
    return paths;
}

}  // namespace

std::vector<std::string_view> infer_revision_1_choices(const Recipe& recipe, const Context& context) {
    if (!recipe.makes_window()) return {};
    Parameters saved = recipe.revision_1.value();
    const std::optional<ElevationInput> input =
        recipe.generator->name == "terrain" ? saved_input(recipe, context) : std::nullopt;
    std::vector<std::string_view> paths;
    if (input) paths = automatic_window_parameters(saved.as<TerrainRecipe>().window, *input);
    const auto& range = *saved.find<std::optional<Range>>("output-range");
    if (range && (looks_measured(*range) || (input && input->value && is_range_of(*range, *input->value))))
        paths.emplace_back("output-range");
    return paths;
}

bool differs_from_revision_1(const Recipe& recipe, const ParameterFilter& filter, const Context& context) {
    const Parameters& saved = recipe.revision_1.value();
    const auto is_same = [&](const Entry& before, const Entry& now) {
        if (before.path != now.path) return false;
        if (before.parameter->type->kind != Kind::input) return before.value == now.value;
        return is_same_file(saved.input_file(before.path), recipe.parameters.input_file(now.path), context);
    };
    return !std::ranges::equal(entries_of(saved, filter), entries_of(recipe.parameters, filter), is_same);
}

}  // namespace tafoni
