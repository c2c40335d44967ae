#include "output/seed_sheet.h"

#include <tafoni/output/choices.h>

#include "core/fail.h"
#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/formats.h"
#include "output/layer_pictures.h"
#include "output/names.h"
#include "output/plan.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"
#include "render/captioned_grid.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>

namespace tafoni {
namespace {

/// A longer seed is cut short in its caption. Any 64-bit number fits.
constexpr std::size_t max_caption_seed_bytes = 24;

std::string seed_caption(const std::string& seed) {
    if (seed.size() <= max_caption_seed_bytes) return "seed " + seed;
    return fmt::format("seed {}...", seed.substr(0, max_caption_seed_bytes - 3));
}

/// Gathers remarks, so that one which holds for many seeds is made once.
class SeedRemarks {
public:
    void add(const std::string& seed, const std::string& text) {
        auto remark = std::ranges::find(remarks_, text, &Remark::text);
        if (remark == remarks_.end()) remark = remarks_.insert(remark, {text, {}});
        if (std::ranges::count(remark->seeds, seed) == 0) remark->seeds.push_back(seed);
    }

    /// Names the seeds of each remark that does not hold for all.
    void tell(const RemarkListener& listener, std::size_t seed_count) const {
        for (const auto& [text, seeds] : remarks_) {
            listener(seeds.size() == seed_count ? text
                                                : fmt::format("Seed{} {}: {}", seeds.size() > 1 ? "s" : "",
                                                              fmt::join(seeds, ", "), text));
        }
    }

private:
    struct Remark {
        std::string text;
        std::vector<std::string> seeds;
    };

    std::vector<Remark> remarks_;
};

/// The product's layer of that name, which must be an available picture.
const Layer& picture_layer(const Product& product, std::string_view name) {
    std::vector<std::string_view> names = {recipe_layer};
    std::vector<std::string_view> pictures;
    for (const Layer& layer : product.layers) {
        names.push_back(layer.name);
        if (is_picture(layer) && layer.refusal.empty()) pictures.push_back(layer.name);
    }
    const std::string_view chosen = names[choose(name, names, "layer")];
    const auto layer = std::ranges::find(product.layers, chosen, &Layer::name);
    if (layer == product.layers.end() || !is_picture(*layer)) {
        fail(ErrorKind::bad_value, "--seeds makes a sheet of pictures, and '{}' is not one. Use {}.", chosen,
             list_text(pictures));
    }
    if (!layer->refusal.empty()) fail(ErrorKind::bad_value, "{}", layer->refusal);
    return *layer;
}

void check_names_a_picture_file(const Output& output) {
    if (!names_folder(output.path) && std::ranges::count(image_formats(), extension_of(output.path)) > 0)
        return;
    fail(ErrorKind::bad_value,
         "--seeds writes one picture, which '{}' cannot be. Name a {} file, as in -o sheet.png.",
         to_utf8(output.path), list_text(image_formats()));
}

/// Makes one seed's product at a time, and keeps only its thumbnails and facts.
class SeedSheetMaker {
public:
    SeedSheetMaker(const Recipe& recipe, std::span<const std::string> seeds, const Target& target,
                   const Context& context)
        : recipe_(recipe), seeds_(seeds), target_(target), context_(context), product_(product_of(0)) {}

    /// Adds a sheet of the layer of that name, unless there is one. Returns the layer's own spelling of it.
    std::string add_sheet(std::string_view name) {
        const std::string& layer = picture_layer(product_, name).name;
        if (std::ranges::count(sheets_, layer, &Sheet::layer) == 0) sheets_.push_back({layer, {}});
        return layer;
    }

    /// A layer for each sheet. The first that is computed renders the cells of all.
    std::vector<Layer> layers() {
        std::vector<Layer> layers;
        layers.reserve(sheets_.size());
        for (const Sheet& sheet : sheets_) {
            layers.push_back({sheet.layer, [this, &sheet](const LayerRequest& /*request*/) {
                                  const StandardFloatMode mode;
                                  while (outcome_.items.size() < seeds_.size()) add_next_seed();
                                  return raster_of(render::captioned_grid(sheet.cells));
                              }});
        }
        return layers;
    }

    [[nodiscard]] const Outcome& outcome() const { return outcome_; }
    [[nodiscard]] const SeedRemarks& remarks() const { return remarks_; }

private:
    struct Sheet {
        std::string layer;
        std::vector<render::CaptionedPicture> cells;
    };

    /// Its progress says which seed is being made.
    [[nodiscard]] Context context_of(std::size_t index) const {
        return with_stage_prefix(context_, fmt::format("{} of {}", index + 1, seeds_.size()));
    }

    RemarkListener listener_of(std::size_t index) {
        return std::bind_front(&SeedRemarks::add, &remarks_, seeds_[index]);
    }

    Product product_of(std::size_t index) {
        const Context context = context_of(index);
        const RemarkListener remark = listener_of(index);
        report_progress(context, "starting", 0);
        Recipe recipe = recipe_;
        recipe.parameters.set(seed_path_of(recipe), seeds_[index]);
        choose_again(recipe, remark, context);
        fit_window(recipe, target_, remark);
        Product product = recipe.generator->make(recipe.parameters, context);
        std::ranges::for_each(product.remarks, remark);
        return product;
    }

    void add_cells(std::size_t index) {
        LayerRequest request = {context_of(index)};
        request.remark = listener_of(index);
        request.thumbnail_side = render::grid_picture_side(seeds_.size());
        for (Sheet& sheet : sheets_)
            sheet.cells.push_back({render_thumbnail(picture_layer(product_, sheet.layer), request),
                                   seed_caption(seeds_[index])});
    }

    void add_outcome(std::size_t index) {
        Outcome own = product_.outcome(context_of(index));
        std::erase_if(own.facts, [](const Fact& fact) { return fact.name == "name"; });
        own.facts.insert(own.facts.begin(), {"name", seeds_[index]});
        outcome_.items.push_back(std::move(own.facts));
        if (own.shortfall.empty()) return;
        if (outcome_.shortfall.empty()) {
            outcome_.shortfall = fmt::format("Seed {}: {}", seeds_[index], own.shortfall);
        } else {
            remarks_.add(seeds_[index], own.shortfall);
        }
    }

    void add_next_seed() {
        const std::size_t index = outcome_.items.size();
        try {
            if (index > 0) product_ = product_of(index);
            add_cells(index);
            add_outcome(index);
            // The memory budget is for one product.
            product_ = {};
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::cancelled) throw;
            fail(error.kind(), "Seed {}: {}", seeds_[index], error.what());
        }
    }

    const Recipe& recipe_;
    std::span<const std::string> seeds_;
    const Target& target_;
    const Context& context_;
    SeedRemarks remarks_;
    Product product_;
    std::vector<Sheet> sheets_;
    Outcome outcome_ = {.facts = {{"seeds", std::ssize(seeds_)}}};
};

}  // namespace

SeedSheets save_seed_sheets(const Recipe& recipe, std::span<const std::string> seeds, const Target& target,
                            std::vector<Output> outputs, const Context& context,
                            const RemarkListener& remark) {
    assert(!seeds.empty());
    validate(target);
    std::ranges::for_each(outputs, check_names_a_picture_file);
    SeedSheetMaker maker(recipe, seeds, target, context);
    for (Output& output : outputs)
        output.layer = maker.add_sheet(output.layer.empty() ? "preview" : output.layer);
    std::vector<SavedFile> files = save(recipe, {maker.layers()}, outputs, context, remark);
    if (remark) maker.remarks().tell(remark, seeds.size());
    return {std::move(files), maker.outcome()};
}

}  // namespace tafoni
