#include "io/read_state.h"

#include "core/work.h"

namespace tafoni::io {

void ReadState::check_budget(double bytes) const {
    require_memory(context, held_bytes + bytes, "It");  // In the error message, "It" is the file.
}

void ReadState::reserve_memory(double bytes) {
    check_budget(bytes);
    held_bytes += bytes;
}

std::string ReadState::load_file(const std::filesystem::path& path, std::size_t max_bytes) {
    constexpr std::size_t block_bytes = 1 << 20;
    InputStream file(path);
    file.require_max_size(max_bytes);
    reserve_memory(static_cast<double>(file.size()));
    std::string bytes;
    bytes.reserve(file.size());
    while (bytes.size() < file.size()) {
        report_progress(context, reading_stage, 0);
        bytes += file.read(block_bytes);
    }
    return bytes;
}

}  // namespace tafoni::io
