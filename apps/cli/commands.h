// Each command takes the words after its name, prints its result, and throws if it fails.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "arguments.h"

#include <string_view>

namespace tafoni::cli {

inline constexpr std::string_view make_summary = "Run a recipe; its generator's flags override it";
inline constexpr std::string_view view_summary = "Fly over a world or turn around a model, in a window";
inline constexpr std::string_view bake_summary = "Write a pyramid of tiles, of terrain or of a whole planet";
inline constexpr std::string_view inspect_summary = "Show what was understood of an input file or a recipe";
inline constexpr std::string_view presets_summary = "List the presets";

void generator_command(const Generator& generator, Words words);
void make_command(Words words);
void view_command(Words words);
void bake_command(Words words);
void inspect_command(Words words);
void presets_command(Words words);

}  // namespace tafoni::cli
