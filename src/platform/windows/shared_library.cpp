#include "platform/shared_library.h"

#include "platform/float_mode.h"
#include "platform/utf8.h"
#include "platform/windows/win32.h"

namespace tafoni::platform {
namespace {

/// The program or the DLL that holds this code.
HMODULE this_module() {
    static const wchar_t inside = 0;
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &inside, &module);
    return module;
}

}  // namespace

void* load_library(const char* name, std::string& error) {
    // Some libraries turn on flush-to-zero as they load.
    const StandardFloatMode mode;
    // A bare name would be sought beside the host program and in the current folder, which may be a download.
    const std::filesystem::path path = folder_of(this_module()) / path_from_utf8(name);
    HMODULE library = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!library) error = to_utf8(path) + ": Windows error " + std::to_string(GetLastError());
    return library;
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace tafoni::platform
