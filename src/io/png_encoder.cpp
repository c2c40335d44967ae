// libpng compresses on one thread. Here, as in Mark Adler's pigz, segments of rows are compressed
// independently. Each ends on a byte boundary, so that together they form one zlib stream.
#include "io/png_encoder.h"

#include "core/work.h"
#include "io/fast_deflate.h"
#include "io/kernels.h"

#include <libdeflate.h>

#include <algorithm>
#include <cassert>
#include <string>
#include <vector>

namespace tafoni::io {
namespace {

using namespace std::string_view_literals;

/// Large enough that building a Huffman code costs little, and small enough to stay in a core's cache.
constexpr int png_segment_bytes = 1 << 18;
constexpr int png_segments_per_thread = 8;
constexpr int max_png_segments_per_batch = 64;

constexpr std::string_view full_png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view zlib_header = "\x78\x01";
constexpr std::string_view empty_final_block = "\x03\x00"sv;
constexpr std::uint8_t paeth_filter_type = 4;

/// Bytes per pixel, and the bit depth and colour type codes of the IHDR chunk.
struct PngPixelFormat {
    int bytes;
    char bit_depth;
    char color_type;
};

PngPixelFormat png_format_of(PngPixel pixel) {
    if (pixel == PngPixel::indexed) return {1, 8, 3};
    if (pixel == PngPixel::grey8) return {1, 8, 0};
    if (pixel == PngPixel::grey16) return {2, 16, 0};
    return pixel == PngPixel::rgb ? PngPixelFormat{3, 8, 2} : PngPixelFormat{4, 8, 6};
}

std::string big_endian(std::uint32_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

/// A PNG chunk: length, type, data and CRC.
std::string png_chunk(std::string_view type, std::string_view data) {
    constexpr std::size_t word = 4;
    std::string bytes = big_endian(data.size());
    bytes.reserve(data.size() + 3 * word);
    bytes.append(type).append(data);
    bytes += big_endian(libdeflate_crc32(0, &bytes[word], bytes.size() - word));
    return bytes;
}

/// Applies the Paeth filter to every row but the first, which only serves as the predictor.
Grid<std::uint8_t> filter_rows(GridView<const std::uint8_t> rows, int pixel_bytes) {
    Grid<std::uint8_t> filtered(1 + rows.width, rows.height - 1);
    for (int row = 0; row < filtered.height(); ++row) {
        filtered(0, row) = paeth_filter_type;
        paeth_filter(rows.row(row + 1), rows.row(row).data(), pixel_bytes, &filtered(1, row));
    }
    return filtered;
}

/// The Adler-32 checksum (RFC 1950) of two concatenated byte strings, from the checksum of each.
std::uint32_t combine_adler32(std::uint32_t first, std::uint32_t second, std::uint64_t second_bytes) {
    constexpr std::uint64_t modulus = 65521;
    // The low half of a checksum is 1 plus the sum of the bytes, and the high half is the sum of those
    // running sums. The second string's running sums started from 1, but should start from the first string's
    // sum.
    const std::uint64_t first_byte_sum = (first & 0xFFFF) + modulus - 1;
    const std::uint64_t sum = ((second & 0xFFFF) + first_byte_sum) % modulus;
    const std::uint64_t sum_of_sums =
        ((first >> 16) + (second >> 16) + second_bytes * first_byte_sum) % modulus;
    return sum_of_sums << 16 | sum;
}

struct PngSegment {
    std::string chunk;
    std::uint32_t checksum = 0;  ///< Adler-32 of the filtered bytes.
    std::size_t filtered_bytes = 0;
};

PngSegment compress_segment(GridView<const std::uint8_t> rows, int pixel_bytes) {
    const Grid<std::uint8_t> filtered = filter_rows(rows, pixel_bytes);
    return {png_chunk("IDAT", fast_deflate(filtered)),
            libdeflate_adler32(1, filtered.data(), filtered.size()), filtered.size()};
}

}  // namespace

PngEncoder::PngEncoder(Sink sink, Extent<int> size, PngPixel pixel, Context context, std::string_view palette)
    : sink_(std::move(sink)),
      context_(std::move(context)),
      pixel_bytes_(png_format_of(pixel).bytes),
      rows_left_(size.height),
      segment_rows_(std::max(png_segment_bytes / (size.width * pixel_bytes_), 1)) {
    assert(size.width > 0 && size.height > 0);
    const int segments =
        std::clamp(png_segments_per_thread * context_.executor->concurrency(), 1, max_png_segments_per_batch);
    batch_ =
        Grid<std::uint8_t>(size.width * pixel_bytes_, 1 + std::min(segments * segment_rows_, size.height), 0);

    assert(pixel != PngPixel::indexed || (!palette.empty() && palette.size() % 3 == 0));
    const PngPixelFormat pixel_format = png_format_of(pixel);
    // The zeros are the compression, filter and interlace methods.
    const std::string format = {pixel_format.bit_depth, pixel_format.color_type, 0, 0, 0};
    sink_(full_png_signature);
    sink_(png_chunk("IHDR", big_endian(size.width) + big_endian(size.height) + format));
    if (pixel == PngPixel::indexed) sink_(png_chunk("PLTE", palette));
    sink_(png_chunk("IDAT", zlib_header));
}

void PngEncoder::add_rows(int count, const RowPacker& pack) {
    assert(count <= rows_left_);
    const int capacity = batch_.height() - 1;
    for (int done = 0; done < count;) {
        const int rows = std::min(count - done, capacity - batch_rows_);
        parallel_for(context_, rows, [&](int row) { pack(done + row, &batch_(0, 1 + batch_rows_ + row)); });
        done += rows;
        batch_rows_ += rows;
        rows_left_ -= rows;
        if (batch_rows_ == capacity || rows_left_ == 0) compress_batch();
    }
    if (rows_left_ > 0) return;
    sink_(png_chunk("IDAT", std::string(empty_final_block) + big_endian(checksum_)));
    sink_(png_chunk("IEND", ""));
}

void PngEncoder::compress_batch() {
    assert(batch_rows_ > 0 && batch_rows_ < batch_.height());
    std::vector<PngSegment> segments((batch_rows_ + segment_rows_ - 1) / segment_rows_);
    parallel_for(context_, segments.size(), [&](int index) {
        const int row_above = index * segment_rows_;
        const int rows = std::min(segment_rows_, batch_rows_ - row_above);
        segments[index] =
            compress_segment(batch_.view().part(0, row_above, batch_.width(), 1 + rows), pixel_bytes_);
    });
    for (const PngSegment& segment : segments) {
        sink_(segment.chunk);
        checksum_ = combine_adler32(checksum_, segment.checksum, segment.filtered_bytes);
    }
    // Keep the last row, for filtering the next batch's first.
    std::copy_n(&batch_(0, batch_rows_), batch_.width(), batch_.data());
    batch_rows_ = 0;
}

}  // namespace tafoni::io
