// Rasterises an SVG with librsvg. The result is traced like any image, so that strokes, transforms, clips and
// text all count.
#include "core/text.h"
#include "io/figure_readers.h"
#include "io/svg/page.h"

#include <librsvg/rsvg.h>

#include <cstring>
#include <memory>

namespace tafoni::io {
namespace {

template <class T, auto release>
using UniqueHandle = std::unique_ptr<T, decltype([](T* object) { release(object); })>;

[[noreturn]] void reject_svg(GError* error) {
    const UniqueHandle<GError, g_error_free> owned(error);
    reject_invalid_svg(trim(error ? error->message : "no cause"));
}

/// The page's size in any unit, since only its aspect ratio is used.
glm::dvec2 svg_page_size(RsvgHandle* svg) {
    glm::dvec2 size = {0, 0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.x, &size.y) && size.x > 0 && size.y > 0)
        return size;
    gboolean has_view = FALSE;
    RsvgRectangle view = {};
    rsvg_handle_get_intrinsic_dimensions(svg, nullptr, nullptr, nullptr, nullptr, &has_view, &view);
    return has_view ? glm::dvec2(view.width, view.height) : glm::dvec2(0);
}

/// Converts cairo's native-endian, premultiplied ARGB to straight RGBA.
Pixel unpremultiplied(const Pixel& stored) {
    std::uint32_t word = 0;
    std::memcpy(&word, &stored, sizeof word);
    const auto alpha = static_cast<std::uint8_t>(word >> 24);
    const auto channel = [&](int shift) {
        return static_cast<std::uint8_t>(alpha > 0 ? (word >> shift & 255) * 255 / alpha : 0);
    };
    return {channel(16), channel(8), channel(0), alpha};
}

}  // namespace

Image render_svg(std::string_view bytes) {
    // An SVG loaded from memory has no base URL, so it cannot refer to other files.
    GError* error = nullptr;
    const UniqueHandle<RsvgHandle, g_object_unref> svg(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &error));
    if (!svg) reject_svg(error);
    rsvg_handle_set_dpi(svg.get(), css_pixels_per_inch);
    Image image = blank_svg_page(svg_page_size(svg.get()));
    {
        const UniqueHandle<cairo_surface_t, cairo_surface_destroy> surface(
            cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.data()),
                                                CAIRO_FORMAT_ARGB32, image.width(), image.height(),
                                                4 * image.width()));
        const UniqueHandle<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
        const RsvgRectangle viewport = {0, 0, static_cast<double>(image.width()),
                                        static_cast<double>(image.height())};
        if (!rsvg_handle_render_document(svg.get(), cairo.get(), &viewport, &error)) reject_svg(error);
    }
    for (Pixel& pixel : image) pixel = unpremultiplied(pixel);
    return image;
}

}  // namespace tafoni::io
