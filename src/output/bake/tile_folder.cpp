#include "output/bake/tile_folder.h"

#include <tafoni/io/write.h>

#include "core/fail.h"
#include "core/text.h"
#include "io/file_lock.h"
#include "io/formats.h"
#include "io/output_file.h"
#include "output/bake/complete_files.h"
#include "output/folder/file_system.h"
#include "output/folder/staging.h"
#include "output/plan.h"
#include "output/recipe_files.h"
#include "platform/paths.h"
#include "platform/utf8.h"

#include <fstream>
#include <iterator>
#include <sstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;

/// A write fails if another process finishes the bake and deletes the temporary files. Each process does that
/// only once, so a few attempts suffice.
constexpr int max_write_attempts = 4;

bool has_visible_files(const fs::path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(fs::directory_iterator(folder, ignored), [](const fs::directory_entry& entry) {
        const std::string name = to_utf8(entry.path().filename());
        return !name.starts_with('.') && name != "lost+found";
    });
}

/// The text with its white space removed, since an editor or a checkout may change that.
std::string without_white_space(std::istream&& text) {
    return {std::istream_iterator<char>(text), {}};
}

}  // namespace

TileFolder::TileFolder(fs::path path, TileFormat format, std::uint64_t fingerprint)
    : path_(std::move(path)),
      marker_text_(fmt::format("Tafoni {} {:016x}\n",
                               // The format's name, as the option --format spells it.
                               BakeOptions::schema().parameters.front().choices[static_cast<int>(format)],
                               fingerprint)) {
    check();
}

void TileFolder::check() const {
    std::error_code ignored;
    if (path_.empty() || (fs::exists(path_, ignored) && !fs::is_directory(path_, ignored)))
        fail(ErrorKind::bad_value, "'{}' is not a folder. Name one for the tiles, such as tiles/.",
             to_utf8(path_));
    // Check for files first and for the marker second. Another process writes its marker before its tiles, so
    // in this order its tiles are never seen without their marker.
    if (!has_visible_files(path_)) return;
    if (!has_file(marker_file))
        fail(ErrorKind::bad_value,
             "{} holds other files, and no {} that names a bake. Use a new or empty folder.", to_utf8(path_),
             marker_file);
    if (without_white_space(std::ifstream(path_ / marker_file)) ==
        without_white_space(std::istringstream(marker_text_)))
        return;
    fail(ErrorKind::bad_value,
         "{} holds the tiles of another recipe or format.\nBake into a new folder, or go on with {} and the "
         "format in {}.",
         to_utf8(path_), to_utf8(path_ / recipe_name), marker_file);
}

bool TileFolder::has_file(const std::string& file) const {
    return is_complete_file(path_ / path_from_utf8(file));
}

void TileFolder::while_locked(const Context& context, const std::function<void()>& change) const {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) io::cannot_write(path_, error);
    io::FileLock lock(path_ / io::folder_lock_name);
    lock.lock(context);
    change();
}

void TileFolder::claim(const Recipe& recipe, const Context& context) const {
    const auto in_place = [](const fs::path& path, const FileWriter& writer) { writer(path); };
    while_locked(context, [&] {
        folder::remove_abandoned_workspaces(path_, true);
        check();
        if (!has_file(marker_file)) write_text(path_ / marker_file, marker_text_);
        if (!has_file(recipe_name)) write_recipe_files(path_ / recipe_name, recipe, context, in_place);
    });
}

void TileFolder::require_space(double bytes) const {
    const double free = io::free_bytes(folder::nearest_existing_folder(platform::absolute_path(path_)));
    if (bytes <= free) return;
    fail(ErrorKind::bad_output,
         "The tiles need about {}, and the disk has {}. Free some space, or give fewer --levels.",
         bytes_text(bytes), bytes_text(free));
}

void TileFolder::remove_temporary_files(const std::set<int>& levels) const {
    std::error_code ignored;
    folder::remove_unfinished_files(fs::directory_iterator(path_, ignored));
    for (const int level : levels)
        folder::remove_unfinished_files(
            fs::recursive_directory_iterator(path_ / path_from_utf8(level_folder(level)), ignored));
}

std::string level_folder(int level) {
    return fmt::format("tiles/{}", level);
}

std::string tile_file(const TileKey& key, std::string_view extension) {
    return fmt::format("{}/{}/{}.{}", level_folder(key.level), key.x, key.z, extension);
}

void write_with_retries(const fs::path& path, const std::function<void(const fs::path&)>& write) {
    for (int attempt = 1;; ++attempt) {
        try {
            return write(path);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::bad_output || attempt == max_write_attempts) throw;
        }
    }
}

}  // namespace tafoni::bake
