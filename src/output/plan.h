// The first step of saving: expands the requested outputs (each a file or a folder) into the list of files to
// write. It computes nothing. A product is a generator's result, and its layers are the named rasters, meshes
// and tables in it, each computed on request. A recipe is the TOML file of its parameters.
#pragma once

#include <tafoni/output/save.h>

#include <optional>
#include <string_view>
#include <vector>

namespace tafoni {

/// Pseudo-layer names for the recipe and for an engine's import guide.
inline constexpr std::string_view recipe_layer = "recipe";
inline constexpr std::string_view guide_layer = "import";
/// Pseudo-layer names for sidecars: the .prj that gives an ESRI ASCII grid's coordinate system, and a
/// category map's legend.
inline constexpr std::string_view projection_layer = "projection";
inline constexpr std::string_view legend_layer = "legend";

/// The file names of the recipe and the guide in a folder.
inline constexpr const char* recipe_name = "recipe.toml";
inline constexpr const char* guide_name = "IMPORT.txt";

/// The "-o [LAYER=]PATH" argument that asked for a file, and whether its PATH is a folder.
struct FileOrigin {
    Output output;
    bool is_folder = false;
    /// Files with the same family are only valid together, so a later run replaces them as a group. Examples
    /// are the tiles of one raster, or the rocks of one set, with their sidecars.
    std::string family;
};

struct PlannedFile {
    std::filesystem::path path;
    std::optional<Layer> layer;             ///< Unset for the recipe and the guide.
    std::optional<std::size_t> vertex_cap;  ///< If set, a mesh is simplified to about this many vertices.
    /// The name of the layer, or one of the pseudo-layer names above.
    std::string_view layer_name;
    /// The file's literal contents, if it has no layer.
    std::optional<std::string> text;
    FileOrigin origin;
};

/// A layer's file name in a folder, and whether the layer is in the default set: the files that `-o DIR/`
/// writes.
struct DefaultFile {
    std::string name;
    bool is_in_set = false;
};

/// One for each of the product's layers.
std::vector<DefaultFile> default_set_of(const Generator& generator, const Product& product);

/// The path of the legend that goes with the category map at `path`.
std::filesystem::path legend_beside(std::filesystem::path path);

/// Returns the files in the order of `outputs`.
std::vector<PlannedFile> plan_files(const Product& product, std::span<const DefaultFile> default_set,
                                    bool has_guide, const std::vector<Output>& outputs);

/// Whether an output's path is a folder that exists, or ends in a separator.
bool names_folder(const std::filesystem::path& path);

/// Whether its files are named after the members of a kit, so that several runs may gather in one folder.
inline bool makes_kits(const Generator& generator) {
    return generator.name == "rock" || generator.name == "plant";
}

}  // namespace tafoni
