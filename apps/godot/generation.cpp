#include "godot/generation.h"

#include "godot/stone_batches.h"
#include "platform/plug_in.h"

#include <glm/gtc/type_ptr.hpp>

namespace tafoni::godot {
namespace {

template <class Function, class... Arguments>
Variant data_from(Function function, Arguments... arguments) {
    return data_value(*obtain<tafoni_data>(function, arguments...));
}

const char* unless_empty(const std::string& text) {
    return text.empty() ? nullptr : text.c_str();
}

Owned<tafoni_recipe> recipe_from(const std::string& generator, const std::string& start,
                                 const std::string& folder) {
    if (!generator.empty())
        return obtain<tafoni_recipe>(tafoni_recipe_new, generator.c_str(), unless_empty(start));
    if (folder.empty()) return obtain<tafoni_recipe>(tafoni_recipe_load, start.c_str());
    return obtain<tafoni_recipe>(tafoni_recipe_parse, start.c_str(), folder.c_str());
}

std::vector<double> doubles_in(const Variant& bytes, std::size_t count) {
    std::vector<double> numbers = bytes.values<double>();
    if (numbers.size() != count) throw std::invalid_argument("An argument has the wrong length.");
    return numbers;
}

}  // namespace

Generation::Generation() : context_(obtain<tafoni_context>(tafoni_context_new)) {}

Variant Generation::open(Arguments arguments) {
    if (recipe_) throw std::logic_error("It is open already.");
    const Settings settings(arguments.at(3));
    Owned<tafoni_recipe> recipe =
        recipe_from(arguments.at(0).text(), arguments.at(1).text(), arguments.at(2).text());
    check(tafoni_recipe_apply(recipe.get(), settings.data(), settings.size()));
    recipe_ = std::move(recipe);
    return Variant::dictionary({{"generator", tafoni_recipe_generator(recipe_.get())}});
}

Variant Generation::text(Arguments arguments) {
    const auto data = obtain<tafoni_data>(tafoni_recipe_text, recipe_.get(), arguments.at(0).text().c_str());
    return Variant::dictionary({{"text", tafoni_data_text(data.get())}});
}

Variant Generation::describe(Arguments /*arguments*/) {
    return data_from(tafoni_recipe_describe, recipe_.get());
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): Godot calls every method in one way.
Variant Generation::presets(Arguments arguments) {
    Variant presets = Variant::dictionary();
    const std::string generator = arguments.at(0).text();
    for (std::size_t i = 0; const tafoni_entry* preset = tafoni_preset_at(generator.c_str(), i); ++i)
        presets.set(preset->name, preset->help);
    return presets;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as above.
Variant Generation::give_way(Arguments /*arguments*/) {
    platform::make_background_thread();
    return Variant::dictionary();
}

Variant Generation::set_memory(Arguments arguments) {
    check(tafoni_context_set(context_.get(), "memory", arguments.at(0).text().c_str()));
    return Variant::dictionary();
}

Variant Generation::cancel(Arguments /*arguments*/) {
    tafoni_context_cancel(context_.get());
    return Variant::dictionary();
}

const tafoni_result* Generation::result() {
    const std::lock_guard lock(making_mutex_);
    if (!result_ && failure_.empty()) {
        const auto keep = [](void* remarks, const char* remark) {
            static_cast<std::vector<std::string>*>(remarks)->emplace_back(remark);
        };
        tafoni_result* made = nullptr;
        tafoni_context_on_remark(context_.get(), keep, &remarks_);
        if (tafoni_make(recipe_.get(), context_.get(), &made) != TAFONI_OK) failure_ = tafoni_last_error();
        tafoni_context_on_remark(context_.get(), nullptr, nullptr);
        result_.reset(made);
    }
    if (!result_) throw std::runtime_error(failure_);
    return result_.get();
}

const tafoni_ground* Generation::ground() {
    const std::lock_guard lock(making_mutex_);
    if (!ground_) ground_ = obtain<tafoni_ground>(tafoni_result_ground, result());
    return ground_.get();
}

Variant Generation::make(Arguments /*arguments*/) {
    result();
    return Variant::dictionary({{"remarks", Variant::array(remarks_.data(), remarks_.size())}});
}

Variant Generation::facts(Arguments /*arguments*/) {
    return data_from(tafoni_result_facts, result(), context_.get());
}

Variant Generation::layer(Arguments arguments) {
    return data_from(tafoni_result_layer, result(), arguments.at(0).text().c_str(),
                     unless_empty(arguments.at(1).text()), context_.get());
}

Variant Generation::parts(Arguments arguments) {
    Variant parts = Variant::array();
    const std::string layer = arguments.at(0).text();
    for (std::size_t i = 0; const char* part = tafoni_result_part_at(result(), layer.c_str(), i); ++i)
        parts.append(part);
    return Variant::dictionary({{"parts", parts}});
}

Variant Generation::break_mesh(Arguments arguments) {
    const std::vector<float> positions = arguments.at(0).values<float>();
    const std::size_t count = positions.size() / 3;
    std::array<std::vector<float>, 3> attributes;
    const auto attribute = [&](std::size_t index, std::size_t components) -> const float* {
        attributes[index] = arguments.at(1 + index).values<float>();
        return attributes[index].size() == components * count ? attributes[index].data() : nullptr;
    };
    const std::vector<std::uint32_t> triangles = with_other_winding(arguments.at(4).values<std::uint32_t>());
    const tafoni_mesh mesh = {count,           triangles.size() / 3, positions.data(), attribute(0, 3),
                              attribute(1, 2), attribute(2, 4),      triangles.data()};
    const Settings settings(arguments.at(5));
    return data_from(tafoni_break_mesh, &mesh, settings.data(), settings.size(), context_.get());
}

Variant Generation::ground_info(Arguments /*arguments*/) {
    const tafoni_ground_info& info = *tafoni_ground_describe(ground());
    return Variant::dictionary({{"radius", info.radius},
                                {"finest_level", info.finest_level},
                                {"spacing", info.spacing},
                                {"place", Variant::array(info.place, 3)},
                                {"model_count", info.model_count}});
}

Variant Generation::sample(Arguments arguments) {
    const std::vector<double> points = arguments.at(0).values<double>();
    std::vector<float> heights(points.size() / 3);
    std::vector<float> normals(3 * heights.size());
    check(tafoni_ground_sample(ground(), points.data(), heights.size(), arguments.at(1).number(),
                               context_.get(), heights.data(), normals.data()));
    return Variant::dictionary({{"heights", Variant::bytes(heights)}, {"normals", Variant::bytes(normals)}});
}

Variant Generation::survey(Arguments arguments) {
    const std::vector<double> points = arguments.at(0).values<double>();
    return data_from(tafoni_ground_survey, ground(), points.data(), points.size() / 3,
                     arguments.at(1).number(), context_.get());
}

Variant Generation::stones(Arguments arguments) {
    return data_from(tafoni_ground_seated_stones, ground(), doubles_in(arguments.at(0), 3).data(),
                     arguments.at(1).number(), arguments.at(2).number(), INFINITY, arguments.at(3).number(),
                     context_.get());
}

Variant Generation::model(Arguments arguments) {
    return data_from(tafoni_ground_model, ground(), static_cast<std::size_t>(arguments.at(0).number()),
                     context_.get());
}

Variant Generation::textures(Arguments /*arguments*/) {
    return data_from(tafoni_ground_textures, ground(), context_.get());
}

Stream& Generation::stream() {
    if (!stream_) throw std::logic_error("Nothing is being streamed.");
    return *stream_;
}

Variant Generation::start_stream(Arguments arguments) {
    const tafoni_ground& made = *ground();
    const std::lock_guard lock(stream_mutex_);
    stream_.emplace(made, Settings(arguments.at(0)));
    return Variant::dictionary();
}

Variant Generation::stop_stream(Arguments /*arguments*/) {
    const std::lock_guard lock(stream_mutex_);
    stream_.reset();
    return Variant::dictionary();
}

Variant Generation::update(Arguments arguments) {
    const std::lock_guard lock(stream_mutex_);
    return stream().update(arguments.at(0).values<double>());
}

Variant Generation::batch_stones(Arguments arguments) {
    StoneView view = {
        glm::make_vec3(doubles_in(arguments.at(0), 3).data()), {}, arguments.at(2).values<std::int64_t>()};
    for (const Variant& reaches : arguments.at(1).items()) view.reaches.push_back(reaches.values<double>());
    std::unique_lock lock(stream_mutex_);
    const auto stones = obtain<tafoni_data>(tafoni_streamer_stones, stream().handle());
    lock.unlock();
    return Variant::dictionary(
        {{"models", stone_batches(*tafoni_data_placements(stones.get()), std::move(view))}});
}

Variant Generation::cast_ray(Arguments arguments) {
    const std::vector<double> ray = doubles_in(arguments.at(0), 6);
    double distance = 0;
    const std::lock_guard lock(stream_mutex_);
    check(tafoni_streamer_cast_ray(stream().handle(), &ray[0], &ray[3], &distance));
    return Variant::dictionary({{"distance", distance}});
}

}  // namespace tafoni::godot
