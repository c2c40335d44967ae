#include <tafoni/output/save.h>

#include "core/float_mode.h"
#include "core/text.h"
#include "core/work.h"
#include "io/formats.h"
#include "output/check_paths.h"
#include "output/export.h"
#include "output/layer_files.h"
#include "output/plan.h"
#include "output/recipe_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

/// Finds a seed or path that TOML cannot hold before the work, and not after it.
void rehearse_recipes(const Recipe& recipe, const std::vector<PlannedFile>& files) {
    for (const PlannedFile& file : files) {
        if (file.content == recipe_layer) recipe_text(recipe, file.path.parent_path());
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

SavedFile save_layer(const PlannedFile& file, const Layer& layer, const Context& context,
                     const RemarkListener& remark) {
    LayerRequest request = {naming_file(context, file.path), file.vertex_cap};
    if (remark) request.remark = remark;
    request.wants_textures = extension_of(file.path) == ".glb";
    std::optional<Quantization> quantization;
    if (file.is_legend) {
        write_legend_of(file.path, layer, request);
    } else {
        quantization = write_layer(file.path, layer, request);
    }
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

/// Takes the files that hold layers, which come first, out of `files`. Each layer is let go once written,
/// with whatever it had kept.
std::vector<SavedFile> save_layers(std::vector<PlannedFile>& files, const Context& context,
                                   const RemarkListener& remark) {
    std::vector<SavedFile> saved(
        std::ranges::count_if(files, [](const PlannedFile& file) { return file.layer.has_value(); }));
    // A mesh may be refused for want of memory. It goes first, so that a refusal leaves no half of a set.
    for (const bool meshes_only : {true, false}) {
        for (std::size_t i = 0; i < saved.size(); ++i) {
            std::optional<Layer>& layer = files[i].layer;
            if (!layer || (meshes_only && !makes<Scene>(*layer))) continue;
            throw_if_stopped(context);
            saved[i] = save_layer(files[i], *layer, context, remark);
            layer.reset();
        }
    }
    files.erase(files.begin(), files.begin() + std::ssize(saved));
    return saved;
}

/// `engine` may be null.
Delivery deliver(Export* engine, const Recipe& recipe, const Product& product, std::vector<PlannedFile> files,
                 const Context& context, const RemarkListener& remark) {
    check_paths(recipe, files);
    rehearse_recipes(recipe, files);
    Delivery delivery = {save_layers(files, context, remark)};
    if (engine) delivery.guide = engine->guide(context);
    for (const PlannedFile& file : files) {
        throw_if_stopped(context);
        if (file.content == recipe_layer) {
            const Recipe settled = {recipe.generator, product.settled(context)};
            std::ranges::move(write_recipe_files(file.path, settled, context),
                              std::back_inserter(delivery.files));
        } else if (delivery.guide) {
            const std::string text = guide_text(*delivery.guide);
            write_text(file.path, text);
            delivery.files.push_back({std::string(guide_layer), file.path, text.size()});
        }
    }
    return delivery;
}

}  // namespace

std::vector<SavedFile> save(const Recipe& recipe, const Product& product, const std::vector<Output>& outputs,
                            const Context& context, const RemarkListener& remark) {
    const std::vector<UsualFile> usual_set = usual_set_of(*recipe.generator, product);
    return deliver(nullptr, recipe, product, plan_files(product, usual_set, false, outputs), context, remark)
        .files;
}

Delivery save_for(const Target& target, const Recipe& recipe, const Product& product,
                  const std::vector<Output>& outputs, const Context& context, const RemarkListener& remark) {
    validate(target);
    if (remark && target.engine != Engine::print && target.print_size != Target{}.print_size)
        remark("--print-size changes nothing without --target print.");
    if (target.engine == Engine::none) return {save(recipe, product, outputs, context, remark)};

    const StandardFloatMode mode;
    Export engine(target, recipe, product, context);
    std::vector<PlannedFile> files;
    for (PlannedFile& file : plan_files(product, engine.usual_set(*recipe.generator, product), true, outputs))
        std::ranges::move(engine.adapted(std::move(file), context, remark), std::back_inserter(files));
    return deliver(&engine, recipe, product, std::move(files), context, remark);
}

}  // namespace tafoni
