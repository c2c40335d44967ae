// Content hashes (XXH3, 128 bits) of files and bytes.
#pragma once

#include <tafoni/core/context.h>

#include <filesystem>
#include <span>
#include <string>

namespace tafoni {

/// Hashes a file's bytes, as "xxh3:" and 32 hexadecimal digits. Throws an Error of kind `bad_input` if the
/// file cannot be read.
std::string file_hash(const std::filesystem::path& path, const Context& context = {});

std::string bytes_hash(std::span<const std::byte> bytes);

/// Hashes an input's files together with their sidecars (.prj, .aux.xml and the like) and the sources of any
/// VRT (GDAL's virtual mosaic). A recipe, the saved settings of a run, stores this hash to detect changes.
std::string input_hash(std::span<const std::filesystem::path> paths, const Context& context = {});

}  // namespace tafoni
