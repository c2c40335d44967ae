#include "godot/data.h"

#include <map>

namespace tafoni::godot {
namespace {

/// By `tafoni_type`.
constexpr std::array<std::size_t, 4> type_bytes = {1, 8, 4, 8};

/// An array of what `convert` makes of each view that `view_at` gives.
template <class ViewAt, class Convert>
Variant array_of(const tafoni_data& data, ViewAt view_at, const Convert& convert) {
    Variant array = Variant::array();
    for (std::size_t i = 0; const auto* view = view_at(&data, i); ++i) array.append(convert(*view));
    return array;
}

Variant value_of(const tafoni_value& value) {
    if (value.kind == TAFONI_NUMBERS) return Variant::array(value.numbers, value.count);
    if (value.kind == TAFONI_FLAG) return value.numbers[0] != 0;
    return value.count == 1 ? Variant(value.numbers[0]) : Variant(value.text);
}

/// A dictionary for the whole result, and then one for each item.
Variant facts_of(const tafoni_data& data) {
    std::vector<Variant> items = {Variant::dictionary()};
    for (std::size_t i = 0; const tafoni_fact* fact = tafoni_data_fact(&data, i); ++i) {
        while (items.size() <= fact->item) items.push_back(Variant::dictionary());
        items[fact->item].set(fact->name, value_of(*fact->value));
    }
    return Variant::array(items.data(), items.size());
}

Variant parameter_value(const tafoni_parameter& own) {
    return Variant::dictionary({{"path", own.path},
                                {"help", own.help},
                                {"section", own.section},
                                {"kind", own.kind},
                                {"unit", own.unit},
                                {"value", value_of(*own.value)},
                                {"text", own.value->text},
                                {"low", own.low},
                                {"high", own.high},
                                {"is_optional", own.is_optional},
                                {"choices", Variant::array(own.choices, own.choice_count)}});
}

Variant placements_value(const tafoni_placements* own) {
    if (!own) return Variant::dictionary();
    return Variant::dictionary({{"positions", Variant::bytes(own->positions, 3 * own->count)},
                                {"rotations", Variant::bytes(own->rotations, 4 * own->count)},
                                {"scales", Variant::bytes(own->scales, own->count)},
                                {"prototypes", Variant::bytes(own->prototypes, own->count)},
                                {"ids", Variant::bytes(own->ids, own->count)},
                                {"names", Variant::array(own->prototype_names, own->prototype_count)}});
}

/// Copies each map once, however many materials have it.
class NodeConverter {
public:
    Variant node_value(const tafoni_node& node) {
        const tafoni_mesh& mesh = *node.mesh;
        const std::size_t count = mesh.vertex_count;
        return Variant::dictionary({{"name", node.name},
                                    {"translation", Variant::array(node.translation, 3)},
                                    {"positions", Variant::bytes(mesh.positions, 3 * count)},
                                    {"normals", Variant::bytes(mesh.normals, 3 * count)},
                                    {"uvs", Variant::bytes(mesh.uvs, 2 * count)},
                                    {"tangents", Variant::bytes(mesh.tangents, 4 * count)},
                                    {"colors", Variant::bytes(node.colors, 3 * count)},
                                    {"wind", Variant::bytes(node.wind, 2 * count)},
                                    {"surfaces", surfaces_of(node)}});
    }

    Variant maps = Variant::array();

private:
    /// The "triangles" and the "material" of each submesh that has any.
    Variant surfaces_of(const tafoni_node& node) {
        Variant surfaces = Variant::array();
        for (std::size_t i = 0; i <= node.submesh_start_count; ++i) {
            const std::size_t first = i == 0 ? 0 : node.submesh_starts[i - 1];
            const std::size_t end =
                i < node.submesh_start_count ? node.submesh_starts[i] : node.mesh->triangle_count;
            const bool has_own = i > 0 && node.material && i <= node.material->submaterial_count;
            if (first == end) continue;
            surfaces.append(Variant::dictionary(
                {{"triangles",
                  Variant::bytes(with_other_winding({node.mesh->triangles + 3 * first, 3 * (end - first)}))},
                 {"material",
                  material_value(has_own ? node.material->submaterials[i - 1] : node.material)}}));
        }
        return surfaces;
    }

    Variant material_value(const tafoni_material* own) {
        if (!own) return Variant::dictionary();
        return Variant::dictionary({{"color", Variant::array(own->color, 3)},
                                    {"roughness", own->roughness},
                                    {"metalness", own->metalness},
                                    {"albedo", index_of(own->albedo)},
                                    {"normal", index_of(own->normal)},
                                    {"orm", index_of(own->orm)},
                                    {"is_two_sided", own->is_two_sided},
                                    {"alpha_cutoff", own->alpha_cutoff},
                                    {"translucency", own->translucency}});
    }

    int index_of(const tafoni_grid* map) {
        if (!map) return -1;
        const auto [entry, is_new] = indices_.try_emplace(map, static_cast<int>(indices_.size()));
        if (is_new) maps.append(grid_value(*map));
        return entry->second;
    }

    std::map<const tafoni_grid*, int> indices_;
};

}  // namespace

Settings::Settings(const Variant& words) {
    for (const Variant& word : words.items()) words_.push_back(word.text());
    for (std::size_t i = 0; i + 1 < words_.size(); i += 2)
        settings_.push_back({words_[i].c_str(), words_[i + 1].c_str()});
}

std::vector<std::uint32_t> with_other_winding(std::span<const std::uint32_t> triangles) {
    std::vector<std::uint32_t> turned(triangles.begin(), triangles.end());
    for (std::size_t i = 0; i + 2 < turned.size(); i += 3) std::swap(turned[i + 1], turned[i + 2]);
    return turned;
}

Variant grid_value(const tafoni_grid& grid) {
    const std::size_t bytes = type_bytes[grid.type] * grid.channels * grid.width * grid.height;
    return Variant::dictionary({{"width", grid.width},
                                {"height", grid.height},
                                {"bytes", Variant::bytes(static_cast<const char*>(grid.samples), bytes)}});
}

Variant data_value(const tafoni_data& data) {
    Variant columns = Variant::dictionary();
    for (std::size_t i = 0; const tafoni_column* column = tafoni_data_column(&data, i); ++i)
        columns.set(column->name, Variant::bytes(static_cast<const char*>(column->values),
                                                 type_bytes[column->type] * column->count));
    NodeConverter converter;
    const auto node_value = [&](const tafoni_node& node) { return converter.node_value(node); };
    return Variant::dictionary({{"grids", array_of(data, tafoni_data_grid, grid_value)},
                                {"nodes", array_of(data, tafoni_data_node, node_value)},
                                {"maps", converter.maps},
                                {"facts", facts_of(data)},
                                {"parameters", array_of(data, tafoni_data_parameter, parameter_value)},
                                {"columns", columns},
                                {"placements", placements_value(tafoni_data_placements(&data))}});
}

}  // namespace tafoni::godot
