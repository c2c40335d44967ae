// Stands in for the ray tracer on the web, where Embree would double the download.
#include <tafoni/render/perspective.h>

#include "core/fail.h"

namespace tafoni {

Image render_perspective(const Shot& /*shot*/, const Context& /*context*/) {
    fail(ErrorKind::bad_value, "Only the desktop program draws ray-traced pictures.");
}

}  // namespace tafoni
