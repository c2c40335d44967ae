#pragma once

#include <memory>
#include <string>

namespace tafoni {

/// Where an input came from.
struct InputFile {
    std::string path;  ///< Empty if there is no input, or if it came from memory.
    std::string hash;  ///< Of the file's bytes. Empty until the file has been read.
};

/// A parameter that is a decoded file. Generators look only at `value`; the rest lets a recipe read it again.
template <class T, class ReadingOptions>
struct Input {
    std::shared_ptr<const T> value;
    InputFile file;
    ReadingOptions options;
};

}  // namespace tafoni
