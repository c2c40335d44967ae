// One function a format. Each reports what the file says, for elevation.cpp and world_map.cpp to interpret.
#pragma once

#include <tafoni/asset/image.h>

#include "io/survey.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace tafoni::io {

/// Picks the reader. `range_given` says that the user takes the file for an image.
Survey read_survey(const std::filesystem::path& path, bool range_given, const GridCoding& coding);

Survey read_geotiff(const std::filesystem::path& path, std::uint64_t file_bytes, bool range_given);
Survey read_png(std::string_view bytes);
Survey read_exr(std::string_view bytes);
/// Headerless little-endian samples: 16-bit shades, or 32-bit floats.
Survey read_raw(std::string_view bytes, bool floats, std::optional<Extent<int>> samples);

bool is_hgt_size(std::size_t bytes);
/// The bytes are of such a size.
Survey read_hgt(std::string_view bytes, std::string_view file_name);

bool is_ascii_grid(std::string_view text);
Survey read_ascii_grid(std::string_view text);
Survey read_csv(std::string_view text);

/// The heights that a picture's colours stand for, by a legend or an encoding other than shades.
Survey decode_colors(const Image& picture, const GridCoding& coding);
/// The encoding, other than shades, in which every pixel would be a height that the Earth has.
std::optional<ColorEncoding> likely_encoding(const Image& picture);
[[noreturn]] void reject_for_encoding(ColorEncoding likely);

}  // namespace tafoni::io
