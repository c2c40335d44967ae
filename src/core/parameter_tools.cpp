#include "core/parameter_tools.h"

#include "platform/utf8.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {

std::vector<Setting> expand_shorthand(const Parameter& parameter, std::string_view path,
                                      std::string_view word) {
    std::vector<Setting> settings;
    for (auto& [part, text] : parameter.shorthand.expand(word))
        settings.push_back({fmt::format("{}.{}", path, part), std::move(text)});
    return settings;
}

std::vector<std::string> input_paths(const Parameters& parameters) {
    std::vector<std::string> paths;
    parameters.visit([&](const std::string& path, const Parameter& parameter, void* member) {
        if (parameter.type->kind == Kind::input && !parameter.type->file(member)->path.empty())
            paths.push_back(path);
    });
    return paths;
}

std::vector<std::filesystem::path> paths_of(const InputFile& file) {
    if (file.path.empty()) return {};
    std::vector<std::filesystem::path> paths = {path_from_utf8(file.path)};
    std::ranges::transform(file.more_paths, std::back_inserter(paths), path_from_utf8);
    return paths;
}

bool same_values(const Parameters& a, const Parameters& b) {
    return std::ranges::equal(a.entries(), b.entries(), {}, &Entry::value, &Entry::value);
}

}  // namespace tafoni
