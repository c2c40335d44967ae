#include <tafoni/output/save.h>

#include "core/text.h"
#include "core/work.h"
#include "output/check_paths.h"
#include "output/layer_files.h"
#include "output/plan.h"
#include "output/recipe_files.h"

#include <fmt/core.h>

#include <map>

namespace tafoni {
namespace {

/// Finds a seed or path that TOML cannot hold before the work, and not after it.
void rehearse_recipes(const Recipe& recipe, const std::vector<PlannedFile>& files) {
    for (const PlannedFile& file : files) {
        if (!file.layer) recipe_text(recipe, file.path.parent_path());
    }
}

/// Puts the file's name in front of each stage, since every file passes through the same few.
Context naming_file(Context context, const std::filesystem::path& path) {
    if (!context.progress) return context;
    context.progress = [report = context.progress, name = path.filename().string()](std::string_view stage,
                                                                                    double done) {
        report(fmt::format("{}: {}", name, stage), done);
    };
    return context;
}

SavedFile save_layer(const PlannedFile& file, const Context& context, const RemarkListener& remark) {
    LayerRequest request = {naming_file(context, file.path), file.vertex_cap};
    if (remark) request.remark = remark;
    request.wants_textures = extension_of(file.path) == ".glb";
    if (file.is_legend) {
        write_legend_of(file.path, *file.layer, request);
        return {std::string(file.content), file.path, std::filesystem::file_size(file.path)};
    }
    const std::optional<Quantization> quantization = write_layer(file.path, *file.layer, request);
    SavedFile saved = {std::string(file.content), file.path, std::filesystem::file_size(file.path)};
    if (!quantization) return saved;
    saved.range = quantization->range;
    if (quantization->clipped > 0) {
        request.remark(fmt::format(
            "{}: {} samples lay outside {:g}..{:g} and were clipped. Widen --output-range, or set it "
            "to auto.",
            file.path.string(), quantization->clipped, saved.range->low, saved.range->high));
    }
    return saved;
}

}  // namespace

std::vector<SavedFile> save(const Recipe& recipe, const Product& product, const std::vector<Output>& outputs,
                            const Context& context, const RemarkListener& remark) {
    const std::vector<PlannedFile> files = plan_files(*recipe.generator, product, outputs);
    check_paths(recipe, files);
    rehearse_recipes(recipe, files);

    // A mesh may be refused for want of memory. It goes first, so that a refusal leaves no half of a set.
    std::map<const PlannedFile*, SavedFile> meshes;
    for (const PlannedFile& file : files) {
        if (!file.layer || !std::holds_alternative<LayerMaker<Scene>>(file.layer->make)) continue;
        throw_if_stopped(context);
        meshes[&file] = save_layer(file, context, remark);
    }
    std::vector<SavedFile> saved;
    for (const PlannedFile& file : files) {
        throw_if_stopped(context);
        if (file.layer) {
            saved.push_back(meshes.contains(&file) ? meshes[&file] : save_layer(file, context, remark));
        } else {
            const Recipe settled = {recipe.generator, product.settled(context)};
            const std::vector<SavedFile> written = write_recipe_files(file.path, settled, context);
            saved.insert(saved.end(), written.begin(), written.end());
        }
    }
    return saved;
}

}  // namespace tafoni
