#include "output/plan.h"

#include "core/fail.h"
#include "core/text.h"
#include "output/layer_files.h"

#include <algorithm>
#include <array>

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
    contents.push_back({recipe_layer, nullptr, recipe_formats, {"recipe.toml", true}});
    if (has_guide) contents.push_back({guide_layer, nullptr, guide_formats, {"IMPORT.txt", true}});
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
    return {output.path, content.own_layer(), {}, content.name};
}

/// The files that a folder gets of one content.
std::vector<PlannedFile> files_of(const Content& content, const fs::path& folder,
                                  std::optional<std::size_t> vertex_cap) {
    const fs::path name = content.usual.name;
    if (!content.layer || content.layer->parts.empty())
        return {{folder / name, content.own_layer(), vertex_cap, content.name}};
    std::vector<PlannedFile> files;
    files.reserve(content.layer->parts.size());
    for (const Layer& part : content.layer->parts)
        files.push_back({folder / (part.name + name.extension().string()), part, vertex_cap, content.name});
    return files;
}

std::vector<PlannedFile> plan_folder(const Contents& contents, const Output& output) {
    if (!output.layer.empty()) return files_of(content_named(contents, output.layer), output.path, {});
    std::vector<PlannedFile> files;
    for (const Content& content : contents) {
        if (content.usual.is_in_set && content.refusal().empty())
            std::ranges::move(files_of(content, output.path, usual_vertex_cap), std::back_inserter(files));
    }
    return files;
}

/// Puts NAME.legend.json beside each file that needs one. Files that differ only in format share it.
void add_legends(std::vector<PlannedFile>& files) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!files[i].layer || files[i].is_legend || !has_legend(*files[i].layer)) continue;
        const PlannedFile legend = {
            fs::path(files[i].path).replace_extension(".legend.json"), files[i].layer, {}, "legend", true};
        const auto is_same = [&](const PlannedFile& file) {
            return file.is_legend && file.path == legend.path;
        };
        if (std::ranges::none_of(files, is_same))
            files.insert(files.begin() + static_cast<std::ptrdiff_t>(i) + 1, legend);
    }
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return !path.has_filename() || fs::is_directory(path, ignored);
}

}  // namespace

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
    add_legends(files);
    std::stable_partition(files.begin(), files.end(),
                          [](const PlannedFile& file) { return file.layer.has_value(); });
    return files;
}

}  // namespace tafoni
