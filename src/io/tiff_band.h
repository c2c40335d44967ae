#pragma once

#include <tafoni/asset/grid.h>

#include "io/tiff_file.h"

#include <optional>

namespace tafoni::io {

/// One band of the current image, counted from 0, whatever its layout and sample type. Samples that equal
/// `mark`, and blocks that a sparse file leaves out, are NaN.
Grid<float> read_band(const TiffFile& tiff, std::uint64_t file_bytes, int band, std::optional<double> mark);

}  // namespace tafoni::io
