#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace tafoni::io {

enum class PngPixel { indexed, grey8, grey16, rgb, rgba };

/// Streams a PNG with no chunks but the essential ones, compressing on all of the context's threads. The
/// bytes depend on the pixels alone: not on the threads, nor on how many rows are added at a time.
class PngEncoder {
public:
    using Sink = std::function<void(std::string_view bytes)>;
    /// Stores one row's samples as PNG orders them. Several threads call it at once.
    using RowPacker = std::function<void(int row, std::uint8_t* bytes)>;

    /// `palette` holds the red, green and blue of each index.
    PngEncoder(Sink sink, Extent<int> size, PngPixel pixel, Context context, std::string_view palette = {});

    /// Appends pack(0) to pack(count - 1). The image's last row ends the file.
    void add_rows(int count, const RowPacker& pack);

private:
    void compress_batch();

    Sink sink_;
    Context context_;
    int pixel_bytes_;
    int rows_to_come_;
    int piece_rows_;
    /// The rows waiting to be compressed, under the last row of the batch before.
    Grid<std::uint8_t> batch_;
    int batch_rows_ = 0;
    std::uint32_t checksum_ = 1;
};

}  // namespace tafoni::io
