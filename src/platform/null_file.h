// A C stream for libraries that insist on printing.
#pragma once

#include <cstdio>
#include <memory>

namespace tafoni::platform {

using UniqueFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Nobody sees what is written to it. Null if the system has no stream to spare.
UniqueFile open_null_file();

}  // namespace tafoni::platform
