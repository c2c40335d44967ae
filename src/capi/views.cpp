#include "capi/views.h"

#include "geometry/hull.h"

#include <tafoni/core/parameters.h>

#include "core/codecs.h"
#include "core/vector_math.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>

namespace tafoni::capi {
namespace {

static_assert(sizeof(glm::vec3) == 12 && sizeof(glm::dvec3) == 24 && sizeof(Triangle) == 12,
              "Views are packed.");
static_assert(offsetof(glm::dquat, w) == 24, "Views of rotations end with W.");

/// The vector as a flat array of components, or null if it is empty.
template <class Component, class T>
const Component* as_flat_array(const std::vector<T>& elements) {
    return elements.empty() ? nullptr : reinterpret_cast<const Component*>(elements.data());
}

/// Creates one view of each mesh, material and image, however many nodes share it.
class SharedViews {
public:
    explicit SharedViews(ViewStore& store) : store_(store) {}

    const tafoni_mesh* get_view(const Mesh* mesh) {
        return cached_view(mesh, [&] {
            return tafoni_mesh{mesh->positions.size(),
                               mesh->triangles.size(),
                               as_flat_array<float>(mesh->positions),
                               as_flat_array<float>(mesh->normals),
                               as_flat_array<float>(mesh->uvs),
                               as_flat_array<float>(mesh->tangents),
                               as_flat_array<std::uint32_t>(mesh->triangles)};
        });
    }

    const tafoni_material* get_view(const Material* material) {
        return cached_view(material, [&] {
            const glm::vec4 color = material->color;
            std::vector<const tafoni_material*> submaterials(material->submaterials.size());
            std::ranges::transform(material->submaterials, submaterials.begin(),
                                   [&](const auto& each) { return get_view(each.get()); });
            return tafoni_material{material->name.c_str(),
                                   {color.r, color.g, color.b, color.a},
                                   material->roughness,
                                   material->metalness,
                                   get_view("albedo", material->albedo.get()),
                                   get_view("normal", material->normal.get()),
                                   get_view("orm", material->orm.get()),
                                   material->wraps,
                                   material->is_tileable,
                                   material->is_two_sided,
                                   material->alpha_cutoff,
                                   material->translucency,
                                   material->submaterials.size(),
                                   store_.keep(std::move(submaterials)).data()};
        });
    }

private:
    const tafoni_grid* get_view(const char* name, const Image* image) {
        return cached_view(image, [&] { return grid_view(name, *image); });
    }

    /// The view of `source`, which `make` builds on first use. Null if `source` is.
    template <class Make, class View = std::invoke_result_t<Make>>
    const View* cached_view(const void* source, const Make& make) {
        if (!source) return nullptr;
        const void*& view = views_[source];
        if (!view) view = &store_.keep(make());
        return static_cast<const View*>(view);
    }

    ViewStore& store_;
    std::map<const void*, const void*> views_;  ///< From each C++ object to its C struct.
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

const tafoni_value* value_view(ViewStore& store, const Value& value, std::string_view text) {
    static_assert(std::variant_size_v<Value> == TAFONI_NUMBERS + 1, "The kinds follow Value's alternatives.");
    const std::vector<double>& numbers = store.keep(numbers_in(value));
    return &store.keep(tafoni_value{static_cast<tafoni_value_kind>(value.index()), store.text(text),
                                    as_flat_array<double>(numbers), numbers.size()});
}

void add_fact(tafoni_data& data, std::string_view name, const Value& value, std::size_t item) {
    // Formatting as a vector parameter puts commas between the numbers.
    const Parameter vector_parameter = {{}, &value_type<glm::dvec3>};
    data.facts.push_back(
        {data.store.text(name), value_view(data.store, value, to_text(vector_parameter, value)), item});
}

void add_collider_fact(tafoni_data& data, const Mesh& mesh, std::size_t item) {
    constexpr std::size_t most_corners = 48;
    const Mesh hull = mesh.triangles.empty() ? Mesh() : convex_hull(mesh.positions, most_corners);
    std::vector<double> numbers;
    for (const glm::vec3& corner : hull.positions)
        numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
    add_fact(data, "collider", numbers, item);
}

tafoni_data data_of(Scene scene) {
    tafoni_data data = {.kind = "scene", .origin = scene.origin};
    SharedViews views(data.store);
    for (const Node& node : data.store.keep(std::move(scene)).nodes) {
        const auto& [position, rotation, scale] = node.transform;
        data.nodes.push_back({node.name.c_str(),
                              views.get_view(node.mesh.get()),
                              views.get_view(node.material.get()),
                              {position.x, position.y, position.z},
                              {rotation.x, rotation.y, rotation.z, rotation.w},
                              scale});
        if (!node.mesh) continue;
        tafoni_node& view = data.nodes.back();
        view.colors = as_flat_array<float>(node.mesh->colors);
        view.wind = as_flat_array<float>(node.mesh->wind);
        view.submesh_start_count = node.mesh->submesh_starts.size();
        view.submesh_starts = as_flat_array<std::uint32_t>(node.mesh->submesh_starts);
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
    // Rotations and model indices are optional in C++, but C callers always get them.
    placements.rotations.resize(placements.size(), Transform{}.rotation);
    placements.prototypes.resize(placements.size(), 0);
    tafoni_data data = {"placements"};
    const Placements& stored = data.store.keep(std::move(placements));
    // An empty array of ids must not be null, which would mean that the placements have no ids.
    static constexpr std::int64_t empty_array = 0;
    const std::int64_t* ids = !stored.ids ? nullptr : stored.ids->empty() ? &empty_array : stored.ids->data();
    data.placements = &data.store.keep(tafoni_placements{
        stored.size(), as_flat_array<double>(stored.positions), as_flat_array<double>(stored.rotations),
        stored.scales.data(), stored.prototypes.data(), ids, stored.prototype_names.size(),
        data.store.texts(stored.prototype_names)});
    return data;
}

tafoni_data data_of(Table table) {
    tafoni_data data = {"table"};
    add_columns(data, std::move(table));
    return data;
}

tafoni_data data_of(LineSet lines) {
    tafoni_data data = {"lines"};
    const LineSet& stored = data.store.keep(std::move(lines));
    for (const Polyline& line : stored.lines)
        data.lines.push_back({line.points.size(), as_flat_array<double>(line.points)});
    Table attributes;
    for (std::size_t i = 0; i < stored.attribute_names.size(); ++i) {
        std::vector<double> values;
        values.reserve(stored.lines.size());
        for (const Polyline& line : stored.lines) values.push_back(line.attributes[i]);
        attributes.columns.push_back({stored.attribute_names[i], std::move(values)});
    }
    add_columns(data, std::move(attributes));
    return data;
}

}  // namespace tafoni::capi
