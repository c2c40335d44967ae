// libpng compresses on one thread. Here, as in Mark Adler's pigz, pieces are deflated apart, each ending on a
// byte boundary, so that end to end they form one zlib stream.
#include "io/png_encoder.h"

#include "core/work.h"
#include "io/fast_deflate.h"
#include "io/kernels.h"

#include <libdeflate.h>

#include <algorithm>
#include <string>
#include <vector>

namespace tafoni::io {
namespace {

using namespace std::string_view_literals;

/// Large enough that building a code is a trifle, and small enough to stay in a core's cache.
constexpr int piece_bytes = 1 << 18;
constexpr int pieces_per_thread = 8;
constexpr int most_pieces_in_batch = 64;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view zlib_header = "\x78\x01";
constexpr std::string_view empty_final_block = "\x03\x00"sv;
constexpr std::uint8_t paeth_filter_type = 4;

struct PixelLayout {
    int bytes;
    char bit_depth;
    char color_type;
};

PixelLayout layout_of(PngPixel pixel) {
    if (pixel == PngPixel::indexed) return {1, 8, 3};
    if (pixel == PngPixel::grey8) return {1, 8, 0};
    if (pixel == PngPixel::grey16) return {2, 16, 0};
    return pixel == PngPixel::rgb ? PixelLayout{3, 8, 2} : PixelLayout{4, 8, 6};
}

std::string big_endian(std::uint32_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

std::string chunk(std::string_view type, std::string_view data) {
    constexpr std::size_t word = 4;
    std::string bytes = big_endian(data.size());
    bytes.reserve(data.size() + 3 * word);
    bytes.append(type).append(data);
    bytes += big_endian(libdeflate_crc32(0, &bytes[word], bytes.size() - word));
    return bytes;
}

/// Filters every row but the first, which is there to predict from.
Grid<std::uint8_t> filter(GridView<const std::uint8_t> rows, int pixel_bytes) {
    Grid<std::uint8_t> filtered(1 + rows.width, rows.height - 1);
    for (int row = 0; row < filtered.height(); ++row) {
        filtered(0, row) = paeth_filter_type;
        paeth_filter(rows.row(row + 1), rows.row(row).data(), pixel_bytes, &filtered(1, row));
    }
    return filtered;
}

/// The Adler-32 of two stretches of bytes end to end, from that of each (RFC 1950).
std::uint32_t join_checksums(std::uint32_t first, std::uint32_t second, std::uint64_t second_bytes) {
    constexpr std::uint64_t modulus = 65521;
    // Each of the second stretch's running sums starts from 1, and should start from the first's sum.
    const std::uint64_t head_start = (first & 0xFFFF) + modulus - 1;
    const std::uint64_t sum = ((second & 0xFFFF) + head_start) % modulus;
    const std::uint64_t sum_of_sums = ((first >> 16) + (second >> 16) + second_bytes * head_start) % modulus;
    return sum_of_sums << 16 | sum;
}

struct Piece {
    std::string chunk;
    std::uint32_t checksum = 0;  ///< Adler-32 of the filtered bytes.
    std::size_t filtered_bytes = 0;
};

Piece compress_piece(GridView<const std::uint8_t> rows, int pixel_bytes) {
    const Grid<std::uint8_t> filtered = filter(rows, pixel_bytes);
    return {chunk("IDAT", fast_deflate(filtered)), libdeflate_adler32(1, filtered.data(), filtered.size()),
            filtered.size()};
}

}  // namespace

PngEncoder::PngEncoder(Sink sink, Extent<int> size, PngPixel pixel, Context context, std::string_view palette)
    : sink_(std::move(sink)),
      context_(std::move(context)),
      pixel_bytes_(layout_of(pixel).bytes),
      rows_to_come_(size.height),
      piece_rows_(std::max(piece_bytes / (size.width * pixel_bytes_), 1)) {
    const int pieces =
        std::clamp(pieces_per_thread * context_.executor->concurrency(), 1, most_pieces_in_batch);
    batch_ =
        Grid<std::uint8_t>(size.width * pixel_bytes_, 1 + std::min(pieces * piece_rows_, size.height), 0);

    const PixelLayout layout = layout_of(pixel);
    const std::string format = {layout.bit_depth, layout.color_type, 0, 0, 0};
    sink_(signature);
    sink_(chunk("IHDR", big_endian(size.width) + big_endian(size.height) + format));
    if (pixel == PngPixel::indexed) sink_(chunk("PLTE", palette));
    sink_(chunk("IDAT", zlib_header));
}

void PngEncoder::add_rows(int count, const RowPacker& pack) {
    const int capacity = batch_.height() - 1;
    for (int done = 0; done < count;) {
        const int rows = std::min(count - done, capacity - batch_rows_);
        parallel_for(context_, rows, [&](int row) { pack(done + row, &batch_(0, 1 + batch_rows_ + row)); });
        done += rows;
        batch_rows_ += rows;
        rows_to_come_ -= rows;
        if (batch_rows_ == capacity || rows_to_come_ == 0) compress_batch();
    }
    if (rows_to_come_ > 0) return;
    sink_(chunk("IDAT", std::string(empty_final_block) + big_endian(checksum_)));
    sink_(chunk("IEND", ""));
}

void PngEncoder::compress_batch() {
    std::vector<Piece> pieces((batch_rows_ + piece_rows_ - 1) / piece_rows_);
    parallel_for(context_, pieces.size(), [&](int index) {
        const int above = index * piece_rows_;
        const int rows = std::min(piece_rows_, batch_rows_ - above);
        pieces[index] = compress_piece(batch_.view().part(0, above, batch_.width(), 1 + rows), pixel_bytes_);
    });
    for (const Piece& piece : pieces) {
        sink_(piece.chunk);
        checksum_ = join_checksums(checksum_, piece.checksum, piece.filtered_bytes);
    }
    std::copy_n(&batch_(0, batch_rows_), batch_.width(), batch_.data());
    batch_rows_ = 0;
}

}  // namespace tafoni::io
