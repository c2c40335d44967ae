#include "output/folder/update.h"

#include "core/fail.h"
#include "core/paths.h"
#include "core/text.h"
#include "core/work.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "output/bake/folder.h"
#include "output/folder/saved_recipe.h"
#include "output/plan.h"

#include <algorithm>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;
using enum Ownership::Verdict;

fs::path name_of(const Arrival& arrival) {
    return arrival.request == Request::named ? arrival.path.filename()
                                             : arrival.path.lexically_relative(arrival.folder);
}

bool goes_to_folder(const Arrival* arrival) {
    return arrival->request != Request::named;
}

/// A file that is named leaves no manifest in what may be anybody's folder.
bool needs_manifest(const Arrival* arrival) {
    return goes_to_folder(arrival) || arrival->is_tile;
}

void spare_hand_written_recipe(const fs::path& path) {
    std::error_code error;
    if (extension_of(path) != ".toml" || fs::file_size(path, error) == 0 || error || is_saved_recipe(path))
        return;
    fail(ErrorKind::bad_value,
         "{} is not a recipe that Tafoni saved, and is left as it is. Choose another name.", path.string());
}

std::string files_text(const std::vector<fs::path>& names) {
    const std::string first = names.front().string();
    return names.size() == 1 ? first : fmt::format("{} and {} more", first, names.size() - 1);
}

}  // namespace

Update::Update(fs::path folder, std::vector<const Arrival*> arrivals, Identity identity,
               const Context& context)
    : folder_(std::move(folder)),
      arrivals_(std::move(arrivals)),
      identity_(std::move(identity)),
      ownership_(folder_, std::ranges::any_of(arrivals_, needs_manifest)) {
    check_world();
    for (const Arrival* arrival : arrivals_) check(*arrival, false, context);
}

bool Update::has(Request request) const {
    return std::ranges::find(arrivals_, request, &Arrival::request) != arrivals_.end();
}

/// A layer may not join the usual set of another world, nor anything a bake.
void Update::check_world() const {
    const std::string& there = ownership_.manifest().world;
    const bool is_bake = fs::exists(folder_ / bake::mark_file);
    const bool is_other = !has(Request::usual_set) && !there.empty() && there != identity_.world;
    for (const Arrival* arrival : arrivals_) {
        if (!goes_to_folder(arrival) || arrival->force) continue;
        const std::string folder = arrival->folder.string();
        if (is_bake)
            fail(ErrorKind::bad_value, "{} holds a bake. Choose another folder, or give --force.", folder);
        if (!is_other) continue;
        fail(
            ErrorKind::bad_value,
            "{0} holds another world. Replace all of it with -o {0}, choose another folder, or give --force.",
            folder);
    }
}

void Update::check(const Arrival& arrival, bool is_written, const Context& context) {
    if (arrival.request == Request::named) return spare_hand_written_recipe(arrival.path);
    if (arrival.force) return;
    const fs::path name = name_of(arrival);
    const Ownership::Verdict verdict = ownership_.judge(name, context);
    if (verdict == absent || verdict == own) return;
    if (name == recipe_name && is_carried_over(folder_ / name, *identity_.parameters)) return;
    // With no manifest and no recipe, only its bytes can show that a layer is Tafoni's.
    if (arrival.request == Request::layer && !ownership_.has_manifest() && !is_written) return;
    if (is_written && ownership_.hash_of(name, context) == file_hash(arrival.staged, context)) return;
    std::string why =
        verdict == edited ? "has been changed since Tafoni wrote it" : "is not known to be Tafoni's";
    if (ownership_.manifest().is_damaged)
        why += fmt::format(", since {} beside it is damaged", manifest_name);
    fail(ErrorKind::bad_value,
         "{} {}, and would be replaced. Move it, choose another folder, or give --force.",
         arrival.path.string(), why);
}

bool Update::is_stale(const ManifestEntry& entry, const std::set<std::string>& families) const {
    if (entry.request == Request::usual_set) return has(Request::usual_set);
    if (families.contains(entry.family)) return true;
    return has(Request::usual_set) && entry.request == Request::layer &&
           entry.recipe != identity_.as_given() && entry.recipe != identity_.as_saved();
}

Manifest Update::arrivals_listed(const Context& context) const {
    const Manifest& old = ownership_.manifest();
    Manifest listed = {has(Request::usual_set) ? identity_.world : old.world};
    for (const Arrival* arrival : arrivals_) {
        throw_if_stopped(context);
        if (!fs::exists(arrival->staged)) continue;
        const fs::path name = name_of(*arrival);
        ManifestEntry entry = {file_hash(arrival->staged, context), arrival->request, arrival->family};
        if (arrival->is_input) entry = {entry.hash, Request::named, name.string()};
        // A layer that replaces a member of the usual set is a member.
        const auto before = old.files.find(name);
        const bool was_member = before != old.files.end() && before->second.request == Request::usual_set;
        if (entry.request == Request::layer && was_member && !has(Request::usual_set))
            entry.request = Request::usual_set;
        if (entry.request == Request::layer) entry.recipe = identity_.as_saved();
        listed.files[name] = entry;
    }
    return listed;
}

std::vector<Staging::Change> Update::prepare(Staging& staging, const std::set<fs::path>& spared,
                                             const Context& context) {
    ownership_.refresh();
    check_world();
    for (const Arrival* arrival : arrivals_) check(*arrival, true, context);
    if (!ownership_.has_manifest() && std::ranges::none_of(arrivals_, needs_manifest)) return {};

    Manifest next = arrivals_listed(context);
    std::set<std::string> families;
    for (const auto& [name, entry] : next.files) families.insert(entry.family);
    // The manifest leaves last and arrives first, so that it lists whatever is there.
    std::vector<Staging::Change> changes = {{manifest_name, staging.new_file(".json")}};
    for (auto [name, entry] : ownership_.manifest().files) {
        if (next.files.contains(name) || !fs::is_regular_file(folder_ / name)) continue;
        const bool is_here = resolved((folder_ / name).parent_path()) == (folder_ / name).parent_path();
        if (!is_stale(entry, families) || !is_here || spared.contains(resolved(folder_ / name))) {
            if (entry.hash.empty()) entry.hash = ownership_.hash_of(name, context);
            next.files[name] = entry;
        } else if (ownership_.judge(name, context) == own) {
            changes.push_back({removed_.emplace_back(name)});
        } else {
            edited_.push_back(name);
        }
    }
    write_text(changes.front().source, next.text());
    return changes;
}

void Update::remark_on_stale_files(const RemarkListener& remark) const {
    if (!remark) return;
    const std::string folder = arrivals_.front()->folder.string();
    if (!removed_.empty())
        remark(fmt::format("Removed from {} what an earlier run had written: {}.", folder,
                           files_text(removed_)));
    if (!edited_.empty()) {
        remark(fmt::format("Kept in {} what was changed since an earlier run, and is no part of this: {}.",
                           folder, files_text(edited_)));
    }
}

}  // namespace tafoni::folder
