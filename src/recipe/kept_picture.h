#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/raster_source.h>

#include "recipe/lazy.h"

namespace tafoni {

/// A picture that several layers want. It is made once, if it is small enough to keep.
class KeptPicture {
public:
    explicit KeptPicture(const RasterSource<Pixel>& source)
        : source_(source), whole_([source](const Context& context) {
              return std::make_shared<const Image>(read_whole(source, context));
          }) {}

    /// Null if it is too large.
    [[nodiscard]] std::shared_ptr<const Image> whole(const Context& context) const {
        const double pixels = static_cast<double>(source_.width) * source_.height;
        const double room = most_share * static_cast<double>(context.memory_budget);
        return pixels <= most_pixels && pixels * sizeof(Pixel) <= room ? whole_(context) : nullptr;
    }

    [[nodiscard]] RasterSource<Pixel> raster() const {
        RasterSource<Pixel> shared = source_;
        shared.read = [self = *this](int first_row, GridView<Pixel> strip, const Context& context) {
            const std::shared_ptr<const Image> kept = self.whole(context);
            if (!kept) return self.source_.read(first_row, strip, context);
            copy(kept->view().part(0, first_row, strip.width, strip.height), strip);
        };
        return shared;
    }

private:
    /// Past these it streams, with progress and in little memory.
    static constexpr double most_pixels = 2049 * 2049;
    static constexpr double most_share = 1.0 / 32;

    RasterSource<Pixel> source_;
    Lazy<std::shared_ptr<const Image>> whole_;
};

}  // namespace tafoni
