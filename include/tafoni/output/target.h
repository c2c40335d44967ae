// Files made for one engine, and the numbers to type into it. docs/engines.md has each engine's rules.
#pragma once

#include <tafoni/output/save.h>

#include <glm/vec3.hpp>

namespace tafoni {

enum class Engine { none, unity, unreal, godot, blender, web, print };

/// It shapes files and never the world, so it is no part of a recipe.
struct Target {
    Engine engine = Engine::none;
    std::optional<int> tile_samples;
    double print_size = 0.1;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&Target::engine,
                     {.name = "target",
                      .help = "Shape the files for one engine, and write what to type into it",
                      .choices = {"none", "unity", "unreal", "godot", "blender", "web", "print"}}),
            describe(&Target::tile_samples,
                     {.name = "tile-samples",
                      .help = "Samples along a side of each of the engine's terrain tiles",
                      .limits = {2, 65537}}),
            describe(&Target::print_size, {.name = "print-size",
                                           .help = "With --target print, the longest side, such as 15cm",
                                           .unit = Unit::metres,
                                           .limits = {0.005, 5}}),
        }};
        return table;
    }
};

/// Gives a window onto ground a number of samples that the engine takes. Call it once the inputs are read,
/// and before the product is made. If the parameters fix another number, throws an Error of kind `bad_value`
/// that names the nearest.
void fit_window(Recipe& recipe, const Target& target, const RemarkListener& remark = {});

/// How to bring the files into the engine. Numbers are in its own axes and units.
struct ImportGuide {
    struct Tile {
        /// With which its files' names end.
        std::string name;
        glm::dvec3 position = {0, 0, 0};
    };

    std::string engine;
    std::vector<Fact> facts;
    /// Where there are several.
    std::vector<Tile> tiles;
    std::vector<std::string> steps;
};

/// As IMPORT.txt has it, with every digit.
std::string guide_text(const ImportGuide& guide);

struct Delivery {
    std::vector<SavedFile> files;
    /// Unset for `Engine::none`.
    std::optional<ImportGuide> guide;
};

/// As `save`, by the engine's rules. The usual set is the engine's own, and has the guide as IMPORT.txt.
Delivery save_for(const Target& target, const Recipe& recipe, const Product& product,
                  const std::vector<Output>& outputs, const Context& context = {},
                  const RemarkListener& remark = {});

}  // namespace tafoni
