// Decodes a JPEG to RGBA with libjpeg-turbo.
#include "io/figure_readers.h"
#include "io/input_file.h"

#include <turbojpeg.h>

#include <memory>

namespace tafoni::io {

Image read_jpeg(std::string_view bytes, ReadState& state) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    if (!decoder) throw std::bad_alloc();
    const auto require_success = [&](int status) {
        if (status != 0)
            reject("It is a JPEG that cannot be read ({}). Save it as a PNG.", tjGetErrorStr2(decoder.get()));
    };
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    int width = 0;
    int height = 0;
    int ignored = 0;  // The chroma subsampling and the colour space.
    require_success(
        tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &ignored, &ignored));
    Image image = allocate_image(width, height, state);
    require_success(tjDecompress2(decoder.get(), data, bytes.size(),
                                  reinterpret_cast<unsigned char*>(image.data()), width, 0, height, TJPF_RGBA,
                                  TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    return image;
}

}  // namespace tafoni::io
