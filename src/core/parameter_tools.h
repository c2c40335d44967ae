// What recipes and front ends need of `Parameters`, beyond its public face.
#pragma once

#include <tafoni/core/parameters.h>

#include <filesystem>

namespace tafoni {

/// What `word` stands for in the group or list element at `path`, whose parameter must have a shorthand.
std::vector<Setting> spelled_out(const Parameter& parameter, std::string_view path, std::string_view word);

/// Those of the parameters that are inputs, whether or not they name a file.
std::vector<std::string> input_paths(const Parameters& parameters);

/// Its own path, if it has one, and those of any more tiles.
std::vector<std::filesystem::path> paths_of(const InputFile& file);

bool same_values(const Parameters& a, const Parameters& b);

template <Described T>
bool is_default(const T& params) {
    return same_values(Parameters(params), Parameters(T{}));
}

}  // namespace tafoni
