// Shared libraries that are loaded at run time, and stay loaded.
#pragma once

#include <string>

namespace tafoni::platform {

/// A handle to the library, or null with the system's reason in `error`.
void* load_library(const char* name, std::string& error);

/// The address of a function that `library` exports, or null.
void* find_symbol(void* library, const char* name);

}  // namespace tafoni::platform
