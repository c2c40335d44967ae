// The output folder of a bake (an export of a tile pyramid), which several processes may write to at once.
// Tiles need no lock, since each appears atomically and has the same bytes whichever process writes it.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/output/bake.h>

#include <functional>
#include <set>

namespace tafoni::bake {

/// The file that marks a folder as a bake. It records the tile format and the fingerprint, a hash that
/// identifies the terrain or planet.
inline constexpr const char* marker_file = "bake.txt";

class TileFolder {
public:
    /// Throws an Error of kind `bad_value` if the folder holds anything but tiles of this format and
    /// fingerprint.
    TileFolder(std::filesystem::path path, TileFormat format, std::uint64_t fingerprint);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Whether the file exists and is not truncated.
    [[nodiscard]] bool has_file(const std::string& file) const;

    /// Writes the marker file and the recipe, unless they are there already.
    void claim(const Recipe& recipe, const Context& context) const;

    /// Calls `change` while no other process claims the folder or writes its index.
    void while_locked(const Context& context, const std::function<void()>& change) const;

    /// Throws an Error of kind `bad_output` unless the folder's disk has `bytes` free.
    void require_space(double bytes) const;

    /// Removes the temporary files of killed processes from the top of the folder and from `levels`, which
    /// must be finished.
    void remove_temporary_files(const std::set<int>& levels) const;

private:
    /// Throws unless the folder is missing, is empty, or has a marker file with `marker_text_`.
    void check() const;

    std::filesystem::path path_;
    std::string marker_text_;
};

/// Paths relative to the bake's folder: "tiles/LEVEL" and "tiles/LEVEL/X/Z.EXTENSION".
std::string level_folder(int level);
std::string tile_file(const TileKey& key, std::string_view extension);

/// Calls `write(path)`, and retries on failure: another process may have finished the bake and removed the
/// temporary file while it was being written.
void write_with_retries(const std::filesystem::path& path,
                        const std::function<void(const std::filesystem::path&)>& write);

}  // namespace tafoni::bake
