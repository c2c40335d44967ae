#include "platform/null_file.h"

namespace tafoni::platform {

UniqueFile open_null_file() {
#ifdef _WIN32
    return {std::fopen("NUL", "w"), std::fclose};
#else
    // A small buffer of its own costs no system call.
    return {fmemopen(nullptr, 64, "w+"), std::fclose};
#endif
}

}  // namespace tafoni::platform
