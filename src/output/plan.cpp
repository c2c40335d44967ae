#include "output/plan.h"

#include "core/fail.h"
#include "core/text.h"
#include "output/layer_files.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Keeps the mesh of the usual set light enough for any editor to open.
constexpr std::size_t usual_vertex_cap = 1025 * 1025;

constexpr std::array<std::string_view, 1> recipe_formats = {".toml"};
constexpr std::array<std::string_view, 1> guide_formats = {".txt"};

/// Something that can be written: a layer, the recipe or a guide.
struct Content {
    std::string_view name;
    const Layer* layer = nullptr;
    std::span<const std::string_view> formats;
    UsualFile usual;

    [[nodiscard]] bool fits(std::string_view format) const {
        return std::find(formats.begin(), formats.end(), format) != formats.end();
    }
    [[nodiscard]] std::string_view refusal() const { return layer ? layer->refusal : std::string_view(); }
    [[nodiscard]] std::optional<Layer> own_layer() const {
        return layer ? std::optional(*layer) : std::nullopt;
    }
    [[nodiscard]] const Content& or_refuse() const {
        if (!refusal().empty()) fail(ErrorKind::bad_value, "{}", refusal());
        return *this;
    }
};

using Contents = std::vector<Content>;

Contents contents_of(const Product& product, std::span<const UsualFile> usual_set, bool has_guide) {
    Contents contents;
    for (const Layer& layer : product.layers)
        contents.push_back({layer.name, &layer, formats_of(layer), usual_set[contents.size()]});
    contents.push_back({recipe_layer, nullptr, recipe_formats, {recipe_name, true}});
    if (has_guide) contents.push_back({guide_layer, nullptr, guide_formats, {guide_name, true}});
    return contents;
}

const Content& content_named(const Contents& contents, std::string_view name) {
    std::vector<std::string_view> names(contents.size());
    std::transform(contents.begin(), contents.end(), names.begin(),
                   [](const Content& content) { return content.name; });
    const Content& content = contents[choose(name, names, "layer")];
    return content.or_refuse();
}

std::string format_of(const fs::path& path) {
    if (!path.has_extension()) {
        fail(ErrorKind::bad_value,
             "{0} has no extension. Add one to pick a format, or write {0}/ for a folder.", path.string());
    }
    return extension_of(path);
}

const Content& natural_content(const Contents& contents, const fs::path& path) {
    const std::string format = format_of(path);
    std::vector<std::string_view> known;
    for (const Content& content : contents) {
        if (content.fits(format)) return content.or_refuse();
        for (const std::string_view other : content.formats) {
            if (std::find(known.begin(), known.end(), other) == known.end()) known.push_back(other);
        }
    }
    fail(ErrorKind::bad_value, "{}: unknown format '{}'. {}", path.string(), format,
         suggestion(format, known));
}

PlannedFile plan_file(const Contents& contents, const Output& output) {
    const Content& content =
        output.layer.empty() ? natural_content(contents, output.path) : content_named(contents, output.layer);
    const std::string format = format_of(output.path);
    if (!content.fits(format)) {
        fail(ErrorKind::bad_value, "{}: a {} file cannot hold '{}'. Use {}.", output.path.string(), format,
             content.name, list_text(content.formats));
    }
    return {.path = output.path,
            .layer = content.own_layer(),
            .content = content.name,
            .origin = {output, false, output.path.filename().string()}};
}

/// The files that a folder gets of one content.
std::vector<PlannedFile> files_of(const Content& content, const Output& output,
                                  std::optional<std::size_t> vertex_cap) {
    const fs::path name = content.usual.name;
    PlannedFile file = {output.path / name, content.own_layer(), vertex_cap, content.name};
    file.origin = {output, true, name.string()};
    if (!content.layer || content.layer->parts.empty()) return {file};
    file.origin.family = fmt::format("{}={}", content.name, content.layer->parts.front().name);
    file.layer.reset();
    std::vector<PlannedFile> files;
    for (const Layer& part : content.layer->parts) {
        files.emplace_back(file).path = output.path / (part.name + name.extension().string());
        files.back().layer = part;
    }
    return files;
}

std::vector<PlannedFile> plan_folder(const Contents& contents, const Output& output) {
    if (!output.layer.empty()) return files_of(content_named(contents, output.layer), output, {});
    std::vector<PlannedFile> files;
    for (const Content& content : contents) {
        if (content.usual.is_in_set && content.refusal().empty())
            std::ranges::move(files_of(content, output, usual_vertex_cap), std::back_inserter(files));
    }
    return files;
}

std::vector<PlannedFile> sidecars_of(const PlannedFile& file) {
    std::vector<PlannedFile> sidecars;
    const auto add = [&](const fs::path& path, std::string_view content) {
        sidecars.push_back({.path = path,
                            .layer = file.layer,
                            .content = content,
                            .is_legend = content == "legend",
                            .origin = file.origin});
    };
    if (file.layer && has_legend(*file.layer)) {
        add(legend_beside(file.path), "legend");
        // It may serve other files too, and so must not go with this one.
        sidecars.back().origin.family = sidecars.back().path.filename().string();
    }
    if (extension_of(file.path) == ".asc")
        add(fs::path(file.path).replace_extension(".prj"), projection_layer);
    return sidecars;
}

/// Puts each legend and .prj after its file. Files that differ only in format share a legend.
void add_sidecars(std::vector<PlannedFile>& files) {
    std::set<fs::path> taken;
    for (PlannedFile& file : std::exchange(files, {})) {
        const std::vector<PlannedFile> sidecars = sidecars_of(file);
        files.push_back(std::move(file));
        std::ranges::copy_if(sidecars, std::back_inserter(files),
                             [&](const PlannedFile& sidecar) { return taken.insert(sidecar.path).second; });
    }
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return !path.has_filename() || fs::is_directory(path, ignored);
}

}  // namespace

fs::path legend_beside(fs::path path) {
    return path.replace_extension(".legend.json");
}

std::vector<UsualFile> usual_set_of(const Generator& generator, const Product& product) {
    std::vector<UsualFile> set;
    for (const Layer& layer : product.layers) {
        const auto info = std::ranges::find(generator.layers, layer.name, &LayerInfo::name);
        const bool is_in_set = info != generator.layers.end() && !info->usual_file.empty();
        set.push_back(
            {is_in_set ? std::string(info->usual_file) : layer.name + std::string(formats_of(layer).front()),
             is_in_set});
    }
    return set;
}

std::vector<PlannedFile> plan_files(const Product& product, std::span<const UsualFile> usual_set,
                                    bool has_guide, const std::vector<Output>& outputs) {
    const Contents contents = contents_of(product, usual_set, has_guide);
    std::vector<PlannedFile> files;
    for (const Output& output : outputs) {
        if (output.path.empty())
            fail(ErrorKind::bad_value, "An output has no path. Name a file or a folder.");
        if (is_folder(output.path)) {
            const std::vector<PlannedFile> set = plan_folder(contents, output);
            files.insert(files.end(), set.begin(), set.end());
        } else {
            files.push_back(plan_file(contents, output));
        }
    }
    add_sidecars(files);
    return files;
}

}  // namespace tafoni
