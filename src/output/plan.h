// From the outputs asked for to the files to write, with nothing computed.
#pragma once

#include <tafoni/output/save.h>

#include <optional>
#include <string_view>
#include <vector>

namespace tafoni {

/// Stands for the recipe wherever a layer is named.
inline constexpr std::string_view recipe_layer = "recipe";

struct PlannedFile {
    std::filesystem::path path;
    const Layer* layer = nullptr;  ///< Null for the recipe.
    std::optional<std::size_t> vertex_cap;
    /// What the report calls it.
    std::string_view content;
    /// It holds the legend of the layer, and not the layer.
    bool is_legend = false;
};

/// Layers in the order asked for, then recipes, which can use what the layers have measured.
std::vector<PlannedFile> plan_files(const Generator& generator, const Product& product,
                                    const std::vector<Output>& outputs);

}  // namespace tafoni
