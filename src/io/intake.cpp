#include "io/intake.h"

#include "core/work.h"

namespace tafoni::io {

void Intake::require_room(double bytes) const {
    require_memory(context, held_bytes + bytes, "It");
}

void Intake::claim(double bytes) {
    require_room(bytes);
    held_bytes += bytes;
}

std::string Intake::claimed_file(const std::filesystem::path& path, std::size_t most) {
    constexpr std::size_t block_bytes = 1 << 20;
    InputStream file(path);
    file.require_at_most(most);
    claim(static_cast<double>(file.size()));
    std::string bytes;
    bytes.reserve(file.size());
    while (bytes.size() < file.size()) {
        report_progress(context, reading_stage, 0);
        bytes += file.read(block_bytes);
    }
    return bytes;
}

}  // namespace tafoni::io
