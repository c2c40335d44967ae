// A streaming, multithreaded PNG encoder.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace tafoni::io {

enum class PngPixel { indexed, grey8, grey16, rgb, rgba };

/// Writes a PNG with only the critical chunks, compressing on all of the context's threads. The bytes depend
/// only on the pixels, not on the thread count or on how many rows are added at a time.
class PngEncoder {
public:
    using Sink = std::function<void(std::string_view bytes)>;
    /// Stores one row's samples in PNG's byte order. Called from several threads at once.
    using RowPacker = std::function<void(int row, std::uint8_t* bytes)>;

    /// `sink` receives the file's bytes in order. `palette` holds the red, green and blue of each index.
    PngEncoder(Sink sink, Extent<int> size, PngPixel pixel, Context context, std::string_view palette = {});

    /// Appends `count` rows, packed by pack(0) to pack(count - 1). The image's last row ends the file.
    void add_rows(int count, const RowPacker& pack);

private:
    void compress_batch();

    Sink sink_;
    Context context_;
    int pixel_bytes_;
    int rows_left_;     ///< Rows of the image not yet added.
    int segment_rows_;  ///< Rows per segment, the unit that one thread compresses.
    /// A batch is the packed rows that are compressed together, in parallel. Row 0 is the last row of the
    /// previous batch, which the filter needs.
    Grid<std::uint8_t> batch_;
    int batch_rows_ = 0;          ///< Rows waiting in `batch_`, not counting row 0.
    std::uint32_t checksum_ = 1;  ///< The running Adler-32 of the zlib stream.
};

}  // namespace tafoni::io
