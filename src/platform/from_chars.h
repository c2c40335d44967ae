// Parsing a double whatever the locale, which libc++ can only from version 20.
#pragma once

#include <charconv>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
#include <fast_float/fast_float.h>

namespace tafoni::platform {
using fast_float::from_chars;
}
#else
namespace tafoni::platform {
using std::from_chars;
}
#endif
