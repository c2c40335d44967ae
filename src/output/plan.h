// From the outputs asked for to the files to write, with nothing computed.
#pragma once

#include <tafoni/output/save.h>

#include <optional>
#include <string_view>
#include <vector>

namespace tafoni {

/// Stand for the recipe and for an engine's guide wherever a layer is named.
inline constexpr std::string_view recipe_layer = "recipe";
inline constexpr std::string_view guide_layer = "import";
/// Stands for the .prj that names the coordinate system of an ESRI ASCII grid.
inline constexpr std::string_view projection_layer = "projection";

/// What the recipe and the guide are called in a folder.
inline constexpr const char* recipe_name = "recipe.toml";
inline constexpr const char* guide_name = "IMPORT.txt";

/// Why a file is written.
struct FileOrigin {
    Output output;
    bool is_folder = false;
    /// Is the same for the files that are only right together: a layer's parts, or a raster's tiles, with
    /// their sidecars. It is named after the first.
    std::string family;
};

struct PlannedFile {
    std::filesystem::path path;
    std::optional<Layer> layer;  ///< Unset for the recipe and the guide.
    std::optional<std::size_t> vertex_cap;
    /// What the report calls it.
    std::string_view content;
    /// It holds the legend of the layer, and not the layer.
    bool is_legend = false;
    /// The file's literal contents, where it has no layer.
    std::optional<std::string> text;
    FileOrigin origin;
};

/// What a layer is called in a folder, and whether it goes there unasked.
struct UsualFile {
    std::string name;
    bool is_in_set = false;
};

/// One for each of the product's layers.
std::vector<UsualFile> usual_set_of(const Generator& generator, const Product& product);

std::filesystem::path legend_beside(std::filesystem::path path);

/// In the order asked for.
std::vector<PlannedFile> plan_files(const Product& product, std::span<const UsualFile> usual_set,
                                    bool has_guide, const std::vector<Output>& outputs);

}  // namespace tafoni
