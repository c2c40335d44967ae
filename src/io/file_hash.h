#pragma once

#include <filesystem>
#include <string>

namespace tafoni {

/// A fingerprint of a file's bytes, such as "xxh3:" and 32 hexadecimal digits, by which a recipe notices that
/// an input has changed. Throws an Error of kind `bad_input` if the file cannot be read.
std::string file_hash(const std::filesystem::path& path);

}  // namespace tafoni
