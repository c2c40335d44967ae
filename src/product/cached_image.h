// Shares one rendering of a colour or normal map among the layers that need it.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/raster_source.h>

#include "core/lazy.h"

namespace tafoni {

/// An image that is rendered once if it is small enough to keep, and otherwise streamed each time.
class CachedImage {
public:
    explicit CachedImage(const RasterSource<Pixel>& source)
        : source_(source), whole_([source](const Context& context) {
              return std::make_shared<const Image>(read_whole(source, context));
          }) {}

    /// The whole image, or null if it is too large.
    [[nodiscard]] std::shared_ptr<const Image> whole(const Context& context) const {
        const double pixels = static_cast<double>(source_.width) * source_.height;
        const double max_bytes = max_budget_fraction * static_cast<double>(context.memory_budget);
        return pixels <= max_pixels && pixels * sizeof(Pixel) <= max_bytes ? whole_(context) : nullptr;
    }

    /// A source that reads from the cached image if there is one, and otherwise from the original.
    [[nodiscard]] RasterSource<Pixel> raster() const {
        RasterSource<Pixel> shared = source_;
        shared.read = [self = *this](int first_row, GridView<Pixel> strip, const Context& context) {
            const std::shared_ptr<const Image> cached = self.whole(context);
            if (!cached) return self.source_.read(first_row, strip, context);
            copy(cached->view().part(0, first_row, strip.width, strip.height), strip);
        };
        return shared;
    }

private:
    /// Limits on the cached image: in pixels, and as a fraction of the memory budget.
    static constexpr double max_pixels = 2049 * 2049;
    static constexpr double max_budget_fraction = 1.0 / 32;

    RasterSource<Pixel> source_;
    Lazy<std::shared_ptr<const Image>> whole_;
};

}  // namespace tafoni
