#include "capi/views.h"

#include <tafoni/core/parameters.h>

#include <fmt/core.h>

#include <cstddef>
#include <map>

namespace tafoni::capi {
namespace {

static_assert(sizeof(glm::vec3) == 12 && sizeof(glm::dvec3) == 24 && sizeof(Triangle) == 12,
              "Views are packed.");
static_assert(offsetof(glm::dquat, w) == 24, "Views of rotations end with W.");

/// The components of all the elements, or null if there are none.
template <class Component, class T>
const Component* flat(const std::vector<T>& elements) {
    return elements.empty() ? nullptr : reinterpret_cast<const Component*>(elements.data());
}

/// Gives one view of each mesh, material and image, however many nodes share it.
class SharedViews {
public:
    explicit SharedViews(Store& store) : store_(store) {}

    const tafoni_mesh* of(const Mesh* mesh) {
        return once(mesh, [&] {
            return tafoni_mesh{mesh->positions.size(),
                               mesh->triangles.size(),
                               flat<float>(mesh->positions),
                               flat<float>(mesh->normals),
                               flat<float>(mesh->uvs),
                               flat<float>(mesh->tangents),
                               flat<std::uint32_t>(mesh->triangles)};
        });
    }

    const tafoni_material* of(const Material* material) {
        return once(material, [&] {
            const glm::vec4 color = material->color;
            return tafoni_material{material->name.c_str(),
                                   {color.r, color.g, color.b, color.a},
                                   material->roughness,
                                   material->metalness,
                                   of("albedo", material->albedo.get()),
                                   of("normal", material->normal.get()),
                                   of("orm", material->orm.get()),
                                   material->wraps};
        });
    }

private:
    const tafoni_grid* of(const char* name, const Image* image) {
        return once(image, [&] { return grid_view(name, *image); });
    }

    template <class Make, class View = std::invoke_result_t<Make>>
    const View* once(const void* source, const Make& make) {
        if (!source) return nullptr;
        const void*& view = views_[source];
        if (!view) view = &store_.keep(make());
        return static_cast<const View*>(view);
    }

    Store& store_;
    std::map<const void*, const void*> views_;
};

std::vector<double> numbers_in(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return {*flag ? 1.0 : 0.0};
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return {static_cast<double>(*whole)};
    if (const auto* real = std::get_if<double>(&value)) return {*real};
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    return numbers ? *numbers : std::vector<double>{};
}

}  // namespace

void add_columns(tafoni_data& data, Table table) {
    for (const Table::Column& column : data.store.keep(std::move(table)).columns) {
        const auto add = [&]<class T>(const std::vector<T>& values) {
            data.columns.push_back({column.name.c_str(),
                                    std::is_integral_v<T> ? TAFONI_INT64 : TAFONI_FLOAT64, values.size(),
                                    values.data()});
        };
        std::visit(add, column.values);
    }
}

const tafoni_value* value_view(Store& store, const Value& value, std::string_view text) {
    static_assert(std::variant_size_v<Value> == TAFONI_NUMBERS + 1, "The kinds follow Value's alternatives.");
    const std::vector<double>& numbers = store.keep(numbers_in(value));
    return &store.keep(tafoni_value{static_cast<tafoni_value_kind>(value.index()), store.text(text),
                                    flat<double>(numbers), numbers.size()});
}

void add_fact(tafoni_data& data, std::string_view name, const Value& value, std::size_t item) {
    const Parameter with_commas = {{}, &value_type<glm::dvec3>};
    data.facts.push_back(
        {data.store.text(name), value_view(data.store, value, to_text(with_commas, value)), item});
}

tafoni_data data_of(Scene scene) {
    tafoni_data data = {.kind = "scene", .origin = scene.origin};
    SharedViews views(data.store);
    for (const Node& node : data.store.keep(std::move(scene)).nodes) {
        const auto& [at, turn, scale] = node.transform;
        data.nodes.push_back({node.name.c_str(),
                              views.of(node.mesh.get()),
                              views.of(node.material.get()),
                              {at.x, at.y, at.z},
                              {turn.x, turn.y, turn.z, turn.w},
                              scale});
    }
    return data;
}

tafoni_data data_of(const Model& model) {
    Scene scene;
    for (const Model::Level& level : model.levels)
        scene.nodes.push_back(
            {fmt::format("{}_LOD{}", model.name, scene.nodes.size()), level.mesh, level.material});
    return data_of(std::move(scene));
}

tafoni_data data_of(Placements placements) {
    placements.rotations.resize(placements.size(), Transform{}.rotation);
    placements.prototypes.resize(placements.size(), 0);
    tafoni_data data = {"placements"};
    const Placements& kept = data.store.keep(std::move(placements));
    // An empty array of ids is still not a missing one.
    static constexpr std::int64_t no_ids = 0;
    const std::int64_t* ids = !kept.ids ? nullptr : kept.ids->empty() ? &no_ids : kept.ids->data();
    data.placements = &data.store.keep(tafoni_placements{
        kept.size(), flat<double>(kept.positions), flat<double>(kept.rotations), kept.scales.data(),
        kept.prototypes.data(), ids, kept.prototype_names.size(), data.store.texts(kept.prototype_names)});
    return data;
}

tafoni_data data_of(Table table) {
    tafoni_data data = {"table"};
    add_columns(data, std::move(table));
    return data;
}

tafoni_data data_of(LineSet lines) {
    tafoni_data data = {"lines"};
    const LineSet& kept = data.store.keep(std::move(lines));
    for (const Polyline& line : kept.lines)
        data.lines.push_back({line.points.size(), flat<double>(line.points)});
    Table attributes;
    for (std::size_t i = 0; i < kept.attribute_names.size(); ++i) {
        std::vector<double> values;
        values.reserve(kept.lines.size());
        for (const Polyline& line : kept.lines) values.push_back(line.attributes[i]);
        attributes.columns.push_back({kept.attribute_names[i], std::move(values)});
    }
    add_columns(data, std::move(attributes));
    return data;
}

}  // namespace tafoni::capi
