// A folder that several processes bake into. Tiles need no lock, since each appears whole, and has the same
// bytes whoever writes it.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/output/bake.h>

#include <functional>
#include <set>

namespace tafoni::bake {

inline constexpr const char* mark_file = "bake.txt";

class Folder {
public:
    /// Throws an Error of kind `bad_value` if it holds anything but tiles of this format and fingerprint.
    Folder(std::filesystem::path path, TileFormat format, std::uint64_t fingerprint);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Whether the file is there, and not cut short.
    [[nodiscard]] bool holds(const std::string& file) const;

    /// Marks it as this bake's, and saves the recipe in it.
    void claim(const Recipe& recipe, const Context& context) const;

    /// Calls `change` while no other process claims the folder or writes its index.
    void while_locked(const Context& context, const std::function<void()>& change) const;

    /// Throws an Error of kind `bad_output` unless its disk has so many bytes free.
    void require_space(double bytes) const;

    /// Removes what killed processes had half written, at its top and in these levels, which must be
    /// finished.
    void sweep(const std::set<int>& levels) const;

private:
    void check() const;

    std::filesystem::path path_;
    std::string mark_;
};

/// From the bake's folder.
std::string level_folder(int level);
std::string tile_file(const TileKey& key, std::string_view extension);

/// Calls `write(path)`. It is no failure if another process has finished the bake, and swept the file from
/// under it.
void write_shared(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write);

}  // namespace tafoni::bake
