// Applies an image's EXIF orientation tag.
#include "io/figure_readers.h"

#include <libexif/exif-data.h>

#include <memory>

namespace tafoni::io {
namespace {

/// The orientation tag, from 1 to 8. Returns 1, upright, if there is none.
int exif_orientation(std::string_view exif) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()), exif.size()),
        exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

bool apply_exif_orientation(Image& picture, std::string_view exif) {
    const int orientation = exif_orientation(exif);
    if (orientation < 2 || orientation > 8) return false;
    // 2: mirror. 3: turn by 180 degrees. 4: flip. 5: transpose. 6: turn clockwise. 7: transpose and turn by
    // 180 degrees. 8: turn anticlockwise. Each is done as reversals of the stored axes, then a transposition.
    const bool is_transposed = orientation > 4;
    const bool reverses_columns =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool reverses_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image upright =
        is_transposed ? Image(picture.height(), picture.width()) : Image(picture.width(), picture.height());
    for (int row = 0; row < picture.height(); ++row) {
        for (int column = 0; column < picture.width(); ++column) {
            const int x = reverses_columns ? picture.width() - 1 - column : column;
            const int y = reverses_rows ? picture.height() - 1 - row : row;
            (is_transposed ? upright(y, x) : upright(x, y)) = picture(column, row);
        }
    }
    picture = std::move(upright);
    return true;
}

}  // namespace tafoni::io
