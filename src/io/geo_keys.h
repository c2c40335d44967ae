// GeoTIFF's key directory, whose values lie in itself and in two more tags.
#pragma once

#include "io/map_frame.h"

#include <span>
#include <string_view>

namespace tafoni::io {

struct KeyTags {
    std::vector<std::uint16_t> directory;
    std::vector<double> doubles;
    std::string text;
};

/// Keys that point outside their tag are dropped.
MapFrame::Keys unpack_keys(std::span<const std::uint16_t> directory, std::span<const double> doubles,
                           std::string_view text);

KeyTags pack_keys(const MapFrame::Keys& keys);

}  // namespace tafoni::io
