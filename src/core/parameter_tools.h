// Internal helpers for `Parameters`, the type-erased parameter struct whose members are addressed by dotted
// paths such as "landmarks.0.height".
#pragma once

#include <tafoni/core/parameters.h>

#include <filesystem>

namespace tafoni {

/// Expands a shorthand (one word that sets several parameters, such as "star:2") into settings of the group
/// or list element at `path`. `parameter` must have a shorthand.
std::vector<Setting> expand_shorthand(const Parameter& parameter, std::string_view path,
                                      std::string_view word);

/// The parameter paths, such as "elevation", of the inputs that name a file.
std::vector<std::string> input_paths(const Parameters& parameters);

/// The file paths of an input: none, one, or one for each tile of an elevation grid.
std::vector<std::filesystem::path> paths_of(const InputFile& file);

bool same_values(const Parameters& a, const Parameters& b);

template <Described T>
bool is_default(const T& params) {
    return same_values(Parameters(params), Parameters(T{}));
}

}  // namespace tafoni
