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

struct PlannedFile {
    std::filesystem::path path;
    std::optional<Layer> layer;  ///< Unset for the recipe and the guide.
    std::optional<std::size_t> vertex_cap;
    /// What the report calls it.
    std::string_view content;
    /// It holds the legend of the layer, and not the layer.
    bool is_legend = false;
};

/// What a layer is called in a folder, and whether it goes there unasked.
struct UsualFile {
    std::string name;
    bool is_in_set = false;
};

/// One for each of the product's layers.
std::vector<UsualFile> usual_set_of(const Generator& generator, const Product& product);

/// Layers in the order asked for, then recipes and guides, which can use what the layers have measured.
std::vector<PlannedFile> plan_files(const Product& product, std::span<const UsualFile> usual_set,
                                    bool has_guide, const std::vector<Output>& outputs);

}  // namespace tafoni
