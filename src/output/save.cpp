#include <tafoni/output/save.h>

#include "core/float_mode.h"
#include "core/text.h"
#include "core/work.h"
#include "io/formats.h"
#include "io/output_file.h"
#include "output/arrivals.h"
#include "output/check_paths.h"
#include "output/choices/choices.h"
#include "output/clipping.h"
#include "output/export.h"
#include "output/layer_files.h"
#include "output/recipe_files.h"
#include "output/revision_1.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Finds a seed or path that TOML cannot hold before the work, and not after it.
void rehearse_recipes(const Recipe& recipe, const std::vector<PlannedFile>& files) {
    for (const PlannedFile& file : files) {
        if (file.content == recipe_layer) recipe_text(recipe, file.path.parent_path());
    }
}

/// Puts the file's name in front of each stage, since every file passes through the same few.
Context naming_file(Context context, const fs::path& path) {
    if (!context.progress) return context;
    context.progress = [report = context.progress, name = path.filename().string()](std::string_view stage,
                                                                                    double done) {
        report(fmt::format("{}: {}", name, stage), done);
    };
    return context;
}

/// Computes a run's files, and writes them into its transaction.
class Saver {
public:
    Saver(const Recipe& recipe, const Product& product, const folder::Transaction& transaction,
          const Context& context, const RemarkListener& remark)
        : recipe_(recipe), product_(product), transaction_(transaction), context_(context), remark_(remark) {}

    /// The files that hold layers. Each layer is let go once written, with whatever it had kept.
    std::vector<SavedFile> save_layers(std::span<PlannedFile> files) {
        std::vector<SavedFile> saved(files.size());
        // A mesh may be refused for want of memory. It goes first, so that no other work is wasted.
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
        std::erase_if(saved, [](const SavedFile& file) { return file.bytes == 0; });
        return saved;
    }

    [[nodiscard]] std::vector<SavedFile> save_recipe(const fs::path& path) const {
        return write_recipe_files(path, settled_recipe(recipe_, product_.settled(context_)), context_,
                                  std::bind_front(&Saver::write, this));
    }

    [[nodiscard]] SavedFile save_text(const PlannedFile& file, const std::string& text) const {
        write(file.path, [&](const fs::path& staged) { write_text(staged, text); });
        return {std::string(file.content), file.path, text.size()};
    }

private:
    /// Has `writer` write the file that will become `path`.
    void write(const fs::path& path, const FileWriter& writer) const {
        throw_if_stopped(context_);
        const fs::path& staged = transaction_.staged(path);
        io::naming_as(staged, path, [&] { writer(staged); });
    }

    SavedFile save_layer(const PlannedFile& file, const Layer& layer) {
        LayerRequest request = {naming_file(context_, file.path), file.vertex_cap};
        if (remark_) request.remark = remark_;
        request.wants_textures = extension_of(file.path) == ".glb";
        SavedFile saved = {std::string(file.content), file.path};
        write(file.path, [&](const fs::path& staged) {
            if (file.is_legend) {
                write_legend_of(staged, layer, request);
            } else if (file.content == projection_layer) {
                if (!write_projection_of({file.path, staged}, layer, context_)) return;
            } else if (const auto quantization = write_layer({file.path, staged}, layer, request)) {
                saved.range = quantization->range;
                note_clipping(file, *quantization);
            }
            saved.bytes = fs::file_size(staged);
        });
        return saved;
    }

    void note_clipping(const PlannedFile& file, const Quantization& quantization) {
        if (quantization.clipped == 0) return;
        if (file.content == "height") clipped_heights_ += static_cast<std::int64_t>(quantization.clipped);
        clipping_remarks_.push_back(fmt::format(
            "{}: {} samples lay outside {:g}..{:g} and were clipped. Widen --output-range, or set it to "
            "auto.",
            file.path.string(), quantization.clipped, quantization.range.low, quantization.range.high));
    }

    const Recipe& recipe_;
    const Product& product_;
    const folder::Transaction& transaction_;
    const Context& context_;
    const RemarkListener& remark_;
    std::int64_t clipped_heights_ = 0;
    std::vector<std::string> clipping_remarks_;
};

/// `engine` may be null.
Delivery deliver(const Target& target, Export* engine, const Recipe& recipe, const Product& product,
                 std::vector<PlannedFile> files, const Context& context, const RemarkListener& remark) {
    const std::vector<folder::Arrival> arrivals = arrivals_of(recipe, files);
    const std::vector<fs::path> inputs = paths_read(recipe);
    check_paths(arrivals, inputs);
    rehearse_recipes(recipe, files);
    folder::Transaction transaction(arrivals, inputs, identity_of(recipe, product, target, files, context),
                                    context);
    remark_on_stones_of_revision_1(recipe, files, remark);

    // Recipes and guides come last, since they use what the layers have measured.
    const auto texts = std::stable_partition(files.begin(), files.end(),
                                             [](const PlannedFile& file) { return file.layer.has_value(); });
    Saver saver(recipe, product, transaction, context, remark);
    Delivery delivery = {saver.save_layers({files.begin(), texts})};
    if (engine) delivery.guide = engine->guide(context);
    for (const PlannedFile& file : std::span(texts, files.end())) {
        if (file.content == recipe_layer) {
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
    const std::vector<UsualFile> usual_set = usual_set_of(*recipe.generator, product);
    return deliver({}, nullptr, recipe, product, plan_files(product, usual_set, false, outputs), context,
                   remark)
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
    return deliver(target, &engine, recipe, product, std::move(files), context, remark);
}

}  // namespace tafoni
