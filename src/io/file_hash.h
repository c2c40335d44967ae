#pragma once

#include <tafoni/core/context.h>

#include <filesystem>
#include <span>
#include <string>

namespace tafoni {

/// A fingerprint of a file's bytes, such as "xxh3:" and 32 hexadecimal digits. Throws an Error of kind
/// `bad_input` if the file cannot be read.
std::string file_hash(const std::filesystem::path& path, const Context& context = {});

std::string bytes_hash(std::span<const std::byte> bytes);

/// That by which a recipe notices that an input has changed: of its files with their sidecars and sources.
std::string input_hash(std::span<const std::filesystem::path> paths, const Context& context = {});

}  // namespace tafoni
