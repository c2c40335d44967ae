#include "output/bake/folder.h"

#include <tafoni/io/write.h>

#include "core/fail.h"
#include "core/text.h"
#include "io/file_lock.h"
#include "io/formats.h"
#include "io/output_file.h"
#include "output/bake/whole_files.h"
#include "output/folder/staging.h"
#include "output/plan.h"
#include "output/recipe_files.h"

#include <fstream>
#include <iterator>
#include <sstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;

/// Each process sweeps once, so only several that end together can spoil a second try.
constexpr int most_tries = 4;

bool has_visible_files(const fs::path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(fs::directory_iterator(folder, ignored), [](const fs::directory_entry& entry) {
        const std::string name = entry.path().filename();
        return !name.starts_with('.') && name != "lost+found";
    });
}

/// Without white space, which an editor or a checkout may change.
std::string words_in(std::istream&& text) {
    return {std::istream_iterator<char>(text), {}};
}

}  // namespace

Folder::Folder(fs::path path, TileFormat format, std::uint64_t fingerprint)
    : path_(std::move(path)),
      mark_(fmt::format("Tafoni {} {:016x}\n",
                        BakeOptions::schema().parameters.front().choices[static_cast<int>(format)],
                        fingerprint)) {
    check();
}

void Folder::check() const {
    std::error_code ignored;
    if (path_.empty() || (fs::exists(path_, ignored) && !fs::is_directory(path_, ignored)))
        fail(ErrorKind::bad_value, "'{}' is not a folder. Name one for the tiles, such as tiles/.",
             path_.string());
    // In this order, since another process may be marking it and then filling it.
    if (!has_visible_files(path_)) return;
    if (!holds(mark_file))
        fail(ErrorKind::bad_value,
             "{} holds other files, and no {} that names a bake. Use a new or empty folder.", path_.string(),
             mark_file);
    if (words_in(std::ifstream(path_ / mark_file)) == words_in(std::istringstream(mark_))) return;
    fail(ErrorKind::bad_value,
         "{} holds the tiles of another recipe or format.\nBake into a new folder, or go on with {} and the "
         "format in {}.",
         path_.string(), (path_ / recipe_name).string(), mark_file);
}

bool Folder::holds(const std::string& file) const {
    return is_whole_file(path_ / file);
}

void Folder::while_locked(const Context& context, const std::function<void()>& change) const {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) io::cannot_write(path_, error);
    io::FileLock lock(path_ / io::folder_lock_name);
    lock.lock(context);
    change();
}

void Folder::claim(const Recipe& recipe, const Context& context) const {
    const auto in_place = [](const fs::path& path, const FileWriter& writer) { writer(path); };
    while_locked(context, [&] {
        folder::sweep_workspaces(path_, true);
        check();
        if (!holds(mark_file)) write_text(path_ / mark_file, mark_);
        if (!holds(recipe_name)) write_recipe_files(path_ / recipe_name, recipe, context, in_place);
    });
}

void Folder::require_space(double bytes) const {
    std::error_code error;
    fs::path existing = fs::absolute(path_, error);
    while (existing.has_relative_path() && !fs::exists(existing, error)) existing = existing.parent_path();
    const double free = io::free_bytes(existing);
    if (bytes <= free) return;
    fail(ErrorKind::bad_output,
         "The tiles need about {}, and the disk has {}. Free some space, or give fewer --levels.",
         bytes_text(bytes), bytes_text(free));
}

void Folder::sweep(const std::set<int>& levels) const {
    std::error_code ignored;
    const auto sweep_all = [&](auto entry) {
        for (; entry != end(entry); entry.increment(ignored)) {
            if (io::is_unfinished(*entry)) fs::remove(*entry, ignored);
        }
    };
    sweep_all(fs::directory_iterator(path_, ignored));
    for (const int level : levels)
        sweep_all(fs::recursive_directory_iterator(path_ / level_folder(level), ignored));
}

std::string level_folder(int level) {
    return fmt::format("tiles/{}", level);
}

std::string tile_file(const TileKey& key, std::string_view extension) {
    return fmt::format("{}/{}/{}.{}", level_folder(key.level), key.x, key.z, extension);
}

void write_shared(const fs::path& path, const std::function<void(const fs::path&)>& write) {
    for (int tries = 1;; ++tries) {
        try {
            return write(path);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::bad_output || tries == most_tries) throw;
        }
    }
}

}  // namespace tafoni::bake
