#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// Where an input came from.
struct InputFile {
    std::string path;  ///< Empty if there is no input, or if it came from memory.
    /// Of the bytes of all its files, sidecars included. Empty until they have been read.
    std::string hash;
    /// For elevation in several tiles: the paths of those after the first.
    std::vector<std::string> more_paths;
    /// What GDAL made of the files that have `hash`, which another version might not repeat to the last bit:
    /// the width, height and skew of a cell, and the unit of heights.
    std::vector<double> measured;
    /// If a recipe gave `hash`, and the files have not been read since: that recipe's revision.
    std::optional<int> revision;
    /// Whether another system would decode the files to the same bits. If not, a recipe stores the value.
    bool is_portable = true;
};

/// A parameter that is a decoded file. Generators look only at `value`; the rest lets a recipe read it again.
template <class T, class ReadingOptions>
struct Input {
    std::shared_ptr<const T> value;
    InputFile file;
    ReadingOptions options;
};

}  // namespace tafoni
