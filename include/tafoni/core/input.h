// `Input`: a parameter that names a file, such as a heightmap. It holds the decoded contents, and also what a
// recipe (a saved parameter file) needs to load the same data again.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// Where an input came from.
struct InputFile {
    std::string path;  ///< Empty if there is no input, or if it came from memory.
    /// The hash of all of the input's files, sidecars included. Empty until they have been read.
    std::string hash;
    /// For elevation in several tiles: the paths of those after the first.
    std::vector<std::string> more_paths;
    /// Four numbers that GDAL derived from the files: a cell's width, height and skew, and the unit of
    /// heights. A recipe saves them, since another version of GDAL might not repeat them to the last bit.
    std::vector<double> measured;
    /// The file-format version of the saved recipe that supplied `hash`. Unset once the files have been read.
    std::optional<int> revision;
    /// Whether another system would decode the files to the same bits. If not, the decoded value is saved
    /// beside the recipe.
    bool is_portable = true;
};

/// Generators use only `value`. `file` and `options` record where it came from and how it was decoded.
template <class T, class ReadingOptions>
struct Input {
    std::shared_ptr<const T> value;
    InputFile file;
    ReadingOptions options;
};

}  // namespace tafoni
