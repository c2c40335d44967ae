// Saves a generator's result (a `Product`) as files. Each file holds one layer: a named output such as
// "height" or "mesh".
#pragma once

#include <tafoni/output/remark.h>
#include <tafoni/recipe/recipe.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// A file or folder to write.
struct Output {
    /// A file, whose extension picks the format, or a folder, which exists or ends in a separator.
    std::filesystem::path path;
    /// A layer's name, or "recipe". If empty, a file gets the first layer that its format can hold, and a
    /// folder gets the generator's default set of files.
    std::string layer;
    /// Lets a folder's files be replaced even if Tafoni did not write them, or they were changed since.
    bool force = false;
};

struct SavedFile {
    /// The name of the layer in the file. Other files have "recipe", "legend", "projection" or "import", or
    /// the parameter's path for an input stored beside the recipe.
    std::string layer;
    std::filesystem::path path;
    std::uintmax_t bytes = 0;
    /// For a file of 16-bit integers: the values that 0 and 65535 stand for.
    std::optional<Range> range;
};

/// Computes and writes the outputs of `product`, which was made from `recipe`. Either all files are written,
/// or none. All outputs are checked before any work starts. It throws an Error of kind `bad_value` if one is
/// invalid, or would overwrite an input, another output, or a file that the user wrote or edited.
std::vector<SavedFile> save(const Recipe& recipe, const Product& product, const std::vector<Output>& outputs,
                            const Context& context = {}, const RemarkListener& remark = {});

}  // namespace tafoni
