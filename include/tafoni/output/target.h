// Export for one game engine or 3D printing, with its import settings. docs/engines.md has each engine's
// rules.
#pragma once

#include <tafoni/output/save.h>

#include <glm/vec3.hpp>

namespace tafoni {

enum class Engine { none, unity, unreal, godot, blender, web, print };

/// The engine to export for. It affects only the files and not what is generated, so recipes do not store it.
struct Target {
    Engine engine = Engine::none;
    std::optional<int> tile_samples;  ///< Samples along a side of each of the engine's terrain tiles.
    double print_size = 0.1;          ///< For `Engine::print`: the longest side, in metres.

    static const Schema& schema();
};

/// Adjusts the number of terrain samples to export (the recipe's "window") to one that the engine accepts.
/// Call it after `read_inputs` and before `Generator::make`. If the user explicitly asked for a size that the
/// engine rejects, it throws an Error of kind `bad_value` that names the nearest valid one.
void fit_window(Recipe& recipe, const Target& target, const RemarkListener& remark = {});

/// How to bring the files into the engine. Numbers are in its own axes and units.
struct ImportGuide {
    struct Tile {
        /// The suffix of the tile's file names.
        std::string name;
        glm::dvec3 position = {0, 0, 0};
    };

    std::string engine;
    std::vector<Fact> facts;  ///< The import settings, by name.
    /// The terrain's tiles, if it was split into several.
    std::vector<Tile> tiles;
    std::vector<std::string> steps;  ///< Instructions for the user, in order.
};

/// The text of IMPORT.txt, with every digit of each number.
std::string guide_text(const ImportGuide& guide);

/// The result of an export: the files written, and how to import them.
struct Delivery {
    std::vector<SavedFile> files;
    /// Unset for `Engine::none`.
    std::optional<ImportGuide> guide;
};

/// Like `save`, but follows the engine's rules. A folder gets the engine's own default files, and the guide
/// as IMPORT.txt.
Delivery save_for(const Target& target, const Recipe& recipe, const Product& product,
                  const std::vector<Output>& outputs, const Context& context = {},
                  const RemarkListener& remark = {});

}  // namespace tafoni
