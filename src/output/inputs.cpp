#include <tafoni/output/inputs.h>

#include <tafoni/io/elevation.h>
#include <tafoni/io/file_hash.h>

#include "core/fail.h"

namespace tafoni {
namespace {

/// Hashes the file, and holds it to the hash that a recipe saved, if there is one.
std::string checked_hash(const InputFile& file, std::string_view parameter) {
    if (file.hash.empty()) return file_hash(file.path);
    std::error_code ignored;
    if (!std::filesystem::exists(file.path, ignored)) {
        fail(ErrorKind::bad_input,
             "The recipe's input {} is missing.\nPut it back, or correct the path under [{}], which is "
             "relative "
             "to the recipe.",
             file.path, parameter);
    }
    if (file_hash(file.path) != file.hash) {
        fail(ErrorKind::bad_input,
             "{} has changed since the recipe was saved.\nRestore it, or accept it as it is by deleting the "
             "hash "
             "under [{}] in the recipe.",
             file.path, parameter);
    }
    return file.hash;
}

void read_input(ElevationInput& input, std::string_view parameter, const RemarkListener& remark) {
    if (input.value || input.file.path.empty()) return;
    std::string hash = checked_hash(input.file, parameter);
    Elevation elevation = read_elevation(input.file.path, input.options);
    input.value = std::make_shared<const Heightfield>(std::move(elevation.field));
    input.file.hash = std::move(hash);
    if (!remark) return;
    const std::string name = std::filesystem::path(input.file.path).filename().string();
    for (const std::string& note : elevation.notes) remark(fmt::format("{}: {}", name, note));
}

}  // namespace

void read_inputs(Parameters& parameters, const RemarkListener& remark) {
    for (const Entry& entry : parameters.entries()) {
        if (entry.parameter->type->kind != Kind::input) continue;
        auto* elevation = parameters.find<ElevationInput>(entry.path);
        if (!elevation)
            throw std::logic_error("The input " + entry.path + " is of a type that has no reader.");
        read_input(*elevation, entry.path, remark);
    }
}

}  // namespace tafoni
