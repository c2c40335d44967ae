#include "io/file_hash.h"

#include "io/input_file.h"

#include <xxhash.h>

#include <memory>
#include <new>

namespace tafoni {

std::string file_hash(const std::filesystem::path& path) {
    constexpr std::size_t block_bytes = 1 << 16;
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    io::naming_file(path, [&] {
        io::InputStream file(path);
        for (std::string block = file.read(block_bytes); !block.empty(); block = file.read(block_bytes)) {
            XXH3_128bits_update(state.get(), block.data(), block.size());
        }
    });
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return fmt::format("xxh3:{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace tafoni
