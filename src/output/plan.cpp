#include "output/plan.h"

#include "core/fail.h"
#include "core/text.h"
#include "output/layer_files.h"
#include "platform/compiler.h"
#include "platform/utf8.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <set>
#include <utility>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Keeps the default set's mesh light enough for any editor to open.
constexpr std::size_t default_vertex_cap = 1025 * 1025;

constexpr std::array<std::string_view, 1> recipe_formats = {".toml"};
constexpr std::array<std::string_view, 1> guide_formats = {".txt"};

/// One thing that the user can ask to have written: a layer, the recipe or the import guide.
struct OutputContent {
    std::string_view name;
    const Layer* layer = nullptr;
    std::span<const std::string_view> formats;
    DefaultFile default_file;

    [[nodiscard]] bool supports_format(std::string_view format) const {
        return std::find(formats.begin(), formats.end(), format) != formats.end();
    }
    /// An error message if the layer cannot be made with the current parameters. Otherwise empty.
    [[nodiscard]] std::string_view refusal() const { return layer ? layer->refusal : std::string_view(); }
    [[nodiscard]] std::optional<Layer> optional_layer() const {
        return layer ? std::optional(*layer) : std::nullopt;
    }
    /// Throws the refusal if there is one. Otherwise returns `*this`.
    [[nodiscard]] const OutputContent& require_available() const {
        if (!refusal().empty()) fail(ErrorKind::bad_value, "{}", refusal());
        return *this;
    }
};

using OutputContents = std::vector<OutputContent>;

OutputContents contents_of(const Product& product, std::span<const DefaultFile> default_set, bool has_guide) {
    assert(default_set.size() == product.layers.size());
    OutputContents contents;
    for (const Layer& layer : product.layers)
        contents.push_back({layer.name, &layer, formats_of(layer), default_set[contents.size()]});
    contents.push_back({recipe_layer, nullptr, recipe_formats, {recipe_name, true}});
    if (has_guide) contents.push_back({guide_layer, nullptr, guide_formats, {guide_name, true}});
    return contents;
}

const OutputContent& content_named(const OutputContents& contents, std::string_view name) {
    std::vector<std::string_view> names(contents.size());
    std::transform(contents.begin(), contents.end(), names.begin(),
                   [](const OutputContent& content) { return content.name; });
    const OutputContent& content = contents[choose(name, names, "layer")];
    return content.require_available();
}

std::string required_extension(const fs::path& path) {
    if (!path.has_extension()) {
        fail(ErrorKind::bad_value,
             "{0} has no extension. Add one to pick a format, or write {0}/ for a folder.", to_utf8(path));
    }
    return extension_of(path);
}

/// The first content that the path's format can hold.
const OutputContent& content_for_format(const OutputContents& contents, const fs::path& path) {
    const std::string format = required_extension(path);
    std::vector<std::string_view> known_formats;
    for (const OutputContent& content : contents) {
        if (content.supports_format(format)) return content.require_available();
        for (const std::string_view other : content.formats) {
            if (std::find(known_formats.begin(), known_formats.end(), other) == known_formats.end())
                known_formats.push_back(other);
        }
    }
    fail(ErrorKind::bad_value, "{}: unknown format '{}'. {}", to_utf8(path), format,
         suggestion(format, known_formats));
}

PlannedFile plan_named_file(const OutputContents& contents, const Output& output) {
    const OutputContent& content = output.layer.empty() ? content_for_format(contents, output.path)
                                                        : content_named(contents, output.layer);
    const std::string format = required_extension(output.path);
    if (!content.supports_format(format)) {
        fail(ErrorKind::bad_value, "{}: a {} file cannot hold '{}'. Use {}.", to_utf8(output.path), format,
             content.name, list_text(content.formats));
    }
    return {.path = output.path,
            .layer = content.optional_layer(),
            .layer_name = content.name,
            .origin = {output, false, to_utf8(output.path.filename())}};
}

/// Plans one file in the folder `output.path` or, for a layer that has parts (such as the rocks of a set),
/// one file for each part.
std::vector<PlannedFile> plan_files_in_folder(const OutputContent& content, const Output& output,
                                              std::optional<std::size_t> vertex_cap) {
    const fs::path name = path_from_utf8(content.default_file.name);
    PlannedFile file = {output.path / name, content.optional_layer(), vertex_cap, content.name};
    file.origin = {output, true, to_utf8(name)};
    if (!content.layer || content.layer->parts.empty()) return {file};
    file.origin.family = fmt::format("{}={}", content.name, content.layer->parts.front().name);
    file.layer.reset();
    std::vector<PlannedFile> files;
    for (const Layer& part : content.layer->parts) {
        files.emplace_back(file).path =
            output.path /
            path_from_utf8(part.name + (part.extension.empty() ? to_utf8(name.extension()) : part.extension));
        files.back().layer = part;
    }
    return files;
}

std::vector<PlannedFile> plan_folder(const OutputContents& contents, const Output& output) {
    if (!output.layer.empty()) return plan_files_in_folder(content_named(contents, output.layer), output, {});
    std::vector<PlannedFile> files;
    for (const OutputContent& content : contents) {
        if (content.default_file.is_in_set && content.refusal().empty())
            std::ranges::move(plan_files_in_folder(content, output, default_vertex_cap),
                              std::back_inserter(files));
    }
    return files;
}

std::vector<PlannedFile> sidecars_of(const PlannedFile& file) {
    std::vector<PlannedFile> sidecars;
    const auto add = [&](const fs::path& path, std::string_view content) {
        sidecars.push_back({.path = path,
                            .layer = file.layer,
                            .layer_name = content,

                            .origin = file.origin});
    };
    if (file.layer && has_legend(*file.layer)) {
        add(legend_beside(file.path), legend_layer);
        // A legend may serve other files too, so it is in a family of its own and is not removed with this
        // one.
        sidecars.back().origin.family = to_utf8(sidecars.back().path.filename());
    }
    if (extension_of(file.path) == ".asc")
        add(fs::path(file.path).replace_extension(".prj"), projection_layer);
    return sidecars;
}

/// Inserts each legend and .prj after its file. Files that differ only in format share a legend.
void add_sidecars(std::vector<PlannedFile>& files) {
    std::set<fs::path> sidecar_paths;
    for (PlannedFile& file : std::exchange(files, {})) {
        const std::vector<PlannedFile> sidecars = sidecars_of(file);
        files.push_back(std::move(file));
        std::ranges::copy_if(sidecars, std::back_inserter(files), [&](const PlannedFile& sidecar) {
            return sidecar_paths.insert(sidecar.path).second;
        });
    }
}

}  // namespace

bool names_folder(const fs::path& path) {
    std::error_code ignored;
    return !path.has_filename() || fs::is_directory(path, ignored);
}

fs::path legend_beside(fs::path path) {
    return path.replace_extension(".legend.json");
}

std::vector<DefaultFile> default_set_of(const Generator& generator, const Product& product) {
    std::vector<DefaultFile> set;
    for (const Layer& layer : product.layers) {
        const auto info = std::ranges::find(generator.layers, layer.name, &LayerInfo::name);
        const bool is_in_set = info != generator.layers.end() && !info->usual_file.empty() &&
                               !(is_web_build && makes<Shot>(layer));
        const std::string extension(layer.extension.empty() ? formats_of(layer).front() : layer.extension);
        set.push_back({is_in_set ? std::string(info->usual_file) : layer.name + extension, is_in_set});
    }
    return set;
}

std::vector<PlannedFile> plan_files(const Product& product, std::span<const DefaultFile> default_set,
                                    bool has_guide, const std::vector<Output>& outputs) {
    const OutputContents contents = contents_of(product, default_set, has_guide);
    std::vector<PlannedFile> files;
    for (const Output& output : outputs) {
        if (output.path.empty())
            fail(ErrorKind::bad_value, "An output has no path. Name a file or a folder.");
        if (names_folder(output.path)) {
            const std::vector<PlannedFile> set = plan_folder(contents, output);
            files.insert(files.end(), set.begin(), set.end());
        } else {
            files.push_back(plan_named_file(contents, output));
        }
    }
    add_sidecars(files);
    return files;
}

}  // namespace tafoni
