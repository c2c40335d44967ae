// The subcommands of `tafoni`. Each takes the arguments after its name (`CommandLine`), prints its result,
// and throws if it fails.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "arguments.h"

#include <string_view>

namespace tafoni::cli {

/// The one-line descriptions that help shows. A recipe is a saved file of a generator's parameters.
inline constexpr std::string_view make_summary = "Run a recipe; its generator's flags override it";
inline constexpr std::string_view view_summary = "Fly over a world or turn around a model, in a window";
inline constexpr std::string_view bake_summary = "Write a pyramid of tiles, of terrain or of a whole planet";
inline constexpr std::string_view inspect_summary = "Show what was understood of an input file or a recipe";
inline constexpr std::string_view presets_summary = "List the presets";

void generator_command(const Generator& generator, CommandLine words);
void make_command(CommandLine words);
void view_command(CommandLine words);
void bake_command(CommandLine words);
void inspect_command(CommandLine words);
void presets_command(CommandLine words);

}  // namespace tafoni::cli
