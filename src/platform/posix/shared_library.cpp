#include "platform/shared_library.h"

#include "platform/float_mode.h"

#include <dlfcn.h>

namespace tafoni::platform {

void* load_library(const char* name, std::string& error) {
    // Some libraries turn on flush-to-zero as they load.
    const StandardFloatMode mode;
    void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) error = dlerror();
    return library;
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

}  // namespace tafoni::platform
