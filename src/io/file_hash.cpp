#include "io/file_hash.h"

#include "core/progress.h"
#include "core/text.h"
#include "gis/source_files.h"
#include "io/input_file.h"
#include "platform/utf8.h"

#include <xxhash.h>

#include <memory>
#include <new>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

class ContentHasher {
public:
    ContentHasher() {
        if (!state_) throw std::bad_alloc();
        XXH3_128bits_reset(state_.get());
    }

    void add_text(std::string_view text) { XXH3_128bits_update(state_.get(), text.data(), text.size()); }

    void add_file(const fs::path& path, const Context& context) {
        constexpr std::size_t block_bytes = 1 << 16;
        io::InputStream file(path);
        ProgressMeter meter(context, "hashing the input", static_cast<double>(file.size()), 64 * block_bytes);
        for (std::string block = file.read(block_bytes); !block.empty(); block = file.read(block_bytes)) {
            meter.advance(block.size());
            add_text(block);
        }
    }

    /// A GIS adds statistics to an .aux.xml whenever it draws the raster, so only the lines that affect
    /// reading are hashed.
    void add_aux_xml(const fs::path& path) {
        constexpr std::size_t max_bytes = 16 << 20;
        const std::string text = io::read_bytes(path, max_bytes);
        for (const std::string_view line : split(text, "\n")) {
            for (const char* tag :
                 {"<SRS", "<GeoTransform", "<NoDataValue", "<Scale", "<Offset", "<UnitType"}) {
                if (line.find(tag) != std::string_view::npos) add_text(trim(line));
            }
        }
    }

    [[nodiscard]] std::string text() const {
        const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
        return fmt::format("xxh3:{:016x}{:016x}", hash.high64, hash.low64);
    }

private:
    std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_ = {XXH3_createState(), XXH3_freeState};
};

}  // namespace

std::string file_hash(const fs::path& path, const Context& context) {
    ContentHasher hash;
    io::with_file_in_errors(path, [&] { hash.add_file(path, context); });
    return hash.text();
}

std::string bytes_hash(std::span<const std::byte> bytes) {
    ContentHasher hash;
    hash.add_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return hash.text();
}

std::string input_hash(std::span<const fs::path> paths, const Context& context) {
    ContentHasher hash;
    for (const fs::path& path : paths) {
        io::with_file_in_errors(path, [&] {
            for (const fs::path& source : gis::source_paths(path))
                lower_case(to_utf8(source)).ends_with(".aux.xml") ? hash.add_aux_xml(source)
                                                                  : hash.add_file(source, context);
        });
    }
    return hash.text();
}

}  // namespace tafoni
