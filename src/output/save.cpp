// The entry points for saving a product (a generator's result, as named layers that are computed on request)
// and its recipe (its parameters, as TOML). Saving plans the files, checks their paths, writes each at a
// temporary "staged" path, and commits them all in one transaction. `save_for` also adapts them to a game
// engine, and adds a guide to importing them. Notes for the user go to `remark`.
#include <tafoni/output/save.h>

#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/formats.h"
#include "io/output_file.h"
#include "output/check_paths.h"
#include "output/choices/choices.h"
#include "output/clipping.h"
#include "output/export.h"
#include "output/layer_files.h"
#include "output/pending_files.h"
#include "output/recipe_files.h"
#include "output/revision_1.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Formats each recipe in advance, so that a seed or path that TOML cannot hold fails before the work.
void check_recipes_can_be_saved(const Recipe& recipe, const std::vector<PlannedFile>& files) {
    for (const PlannedFile& file : files) {
        if (file.layer_name == recipe_layer) recipe_text(recipe, file.path.parent_path());
    }
}

/// Prefixes each progress stage with the file's name, since every file passes through the same few stages.
Context with_file_name_in_progress(Context context, const fs::path& path) {
    return with_stage_prefix(std::move(context), to_utf8(path.filename()));
}

/// Computes a run's files, and writes them at their staged paths in the transaction.
class Saver {
public:
    Saver(const Recipe& recipe, const Product& product, const folder::Transaction& transaction,
          const Context& context, const RemarkListener& remark)
        : recipe_(recipe), product_(product), transaction_(transaction), context_(context), remark_(remark) {}

    /// Writes the files that hold layers. Each layer is released once written, which frees its cached data.
    std::vector<SavedFile> save_layers(std::span<PlannedFile> files) {
        std::vector<SavedFile> saved(files.size());
        for (const PlannedFile& file : files) wanted_layers_.emplace(file.layer_name);
        // Meshes go first: one may be refused for lack of memory, and then no other work is wasted.
        for (const bool meshes_only : {true, false}) {
            for (std::size_t i = 0; i < files.size(); ++i) {
                std::optional<Layer>& layer = files[i].layer;
                if (!layer || (meshes_only && !makes<Scene>(*layer))) continue;
                saved[i] = save_layer(files[i], *layer);
                layer.reset();
            }
        }
        check_clipping(recipe_, product_, clipped_heights_, context_);
        if (remark_) std::ranges::for_each(clipping_remarks_, remark_);
        // Drop the entries of sidecars that turned out not to be needed.
        std::erase_if(saved, [](const SavedFile& file) { return file.bytes == 0; });
        return saved;
    }

    /// Writes the recipe, with every automatic value filled in, and any inputs that are stored beside it.
    [[nodiscard]] std::vector<SavedFile> save_recipe(const fs::path& path) const {
        return write_recipe_files(path, settled_recipe(recipe_, product_.settled(context_)), context_,
                                  std::bind_front(&Saver::write, this));
    }

    [[nodiscard]] SavedFile save_text(const PlannedFile& file, const std::string& text) const {
        write(file.path, [&](const fs::path& staged) { write_text(staged, text); });
        return {std::string(file.layer_name), file.path, text.size()};
    }

private:
    /// Has `writer` write the file that will become `path`.
    void write(const fs::path& path, const FileWriter& writer) const {
        throw_if_stopped(context_);
        const fs::path& staged = transaction_.staged(path);
        const io::DeferredSync until_commit;
        io::with_displayed_path(staged, path, [&] { writer(staged); });
    }

    SavedFile save_layer(const PlannedFile& file, const Layer& layer) {
        LayerRequest request = {with_file_name_in_progress(context_, file.path), file.vertex_cap};
        if (remark_) request.remark = remark_;
        request.wants_textures = extension_of(file.path) == ".glb";
        request.wanted_layers.assign(wanted_layers_.begin(), wanted_layers_.end());
        SavedFile saved = {std::string(file.layer_name), file.path};
        write(file.path, [&](const fs::path& staged) {
            if (file.layer_name == legend_layer) {
                write_legend_of(staged, layer, request);
            } else if (file.layer_name == projection_layer) {
                if (!write_projection_of({file.path, staged}, layer, context_)) return;
            } else if (const auto quantization = write_layer({file.path, staged}, layer, request)) {
                saved.range = quantization->range;
                record_clipping(file, *quantization);
            }
            saved.bytes = fs::file_size(staged);
        });
        return saved;
    }

    /// Records the samples that fell outside the range of a 16-bit file.
    void record_clipping(const PlannedFile& file, const Quantization& quantization) {
        if (quantization.clipped == 0) return;
        if (file.layer_name == "height") clipped_heights_ += static_cast<std::int64_t>(quantization.clipped);
        clipping_remarks_.push_back(fmt::format(
            "{}: {} samples lay outside {:g}..{:g} and were clipped. Widen --output-range, or set it to "
            "auto.",
            to_utf8(file.path), quantization.clipped, quantization.range.low, quantization.range.high));
    }

    const Recipe& recipe_;
    const Product& product_;
    const folder::Transaction& transaction_;
    const Context& context_;
    const RemarkListener& remark_;
    std::set<std::string> wanted_layers_;
    std::int64_t clipped_heights_ = 0;  ///< Height samples clipped so far, in all files.
    std::vector<std::string> clipping_remarks_;
};

/// Writes and commits the planned files. `engine` is null if they are for no particular engine.
Delivery write_planned_files(const Target& target, EngineExport* engine, const Recipe& recipe,
                             const Product& product, std::vector<PlannedFile> files, const Context& context,
                             const RemarkListener& remark) {
    const std::vector<folder::PendingFile> pending_files = pending_files_of(recipe, files);
    const std::vector<fs::path> inputs = paths_read(recipe);
    check_paths(pending_files, inputs);
    check_recipes_can_be_saved(recipe, files);
    folder::Transaction transaction(pending_files, inputs,
                                    run_identity_of(recipe, product, target, files, context), context);
    warn_of_moved_stones(recipe, files, remark);

    // Recipes and guides come last, since they use what the layers have measured.
    const auto first_text_file = std::stable_partition(
        files.begin(), files.end(), [](const PlannedFile& file) { return file.layer.has_value(); });
    Saver saver(recipe, product, transaction, context, remark);
    Delivery delivery = {saver.save_layers({files.begin(), first_text_file})};
    if (engine) delivery.guide = engine->guide(context);
    for (const PlannedFile& file : std::span(first_text_file, files.end())) {
        if (file.layer_name == recipe_layer) {
            std::ranges::move(saver.save_recipe(file.path), std::back_inserter(delivery.files));
        } else {
            delivery.files.push_back(
                saver.save_text(file, file.text ? *file.text : guide_text(delivery.guide.value())));
        }
    }
    transaction.commit(context, remark);
    return delivery;
}

}  // namespace

std::vector<SavedFile> save(const Recipe& recipe, const Product& product, const std::vector<Output>& outputs,
                            const Context& context, const RemarkListener& remark) {
    const std::vector<DefaultFile> default_set = default_set_of(*recipe.generator, product);
    return write_planned_files({}, nullptr, recipe, product, plan_files(product, default_set, false, outputs),
                               context, remark)
        .files;
}

Delivery save_for(const Target& target, const Recipe& recipe, const Product& product,
                  const std::vector<Output>& outputs, const Context& context, const RemarkListener& remark) {
    validate(target);
    if (remark && target.engine != Engine::print && target.print_size != Target{}.print_size)
        remark("--print-size changes nothing without --target print.");
    if (target.engine == Engine::none) return {save(recipe, product, outputs, context, remark)};

    const StandardFloatMode mode;
    EngineExport engine(target, recipe, product, context);
    const Product packed = engine.packed(product);
    std::vector<PlannedFile> files;
    for (PlannedFile& file :
         plan_files(packed, engine.default_set(*recipe.generator, product), true, outputs))
        std::ranges::move(engine.adapted(std::move(file), context, remark), std::back_inserter(files));
    return write_planned_files(target, &engine, recipe, product, std::move(files), context, remark);
}

}  // namespace tafoni
