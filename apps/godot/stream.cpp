#include "godot/stream.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tafoni::godot {
namespace {

constexpr std::size_t tile_piece_count = 16;
constexpr std::size_t piece_floats = 20;
constexpr std::array<float, 12> no_transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

template <class Key>
std::string name_of(const Key& key) {
    return std::to_string(key.level) + '_' + std::to_string(key.x) + '_' + std::to_string(key.z);
}

/// Appends four of a grid's channels from `first` on, with zeros for those that it lacks.
template <class T>
void append_rgba(const tafoni_grid& grid, int first, std::vector<T>& texels) {
    const std::size_t count = static_cast<std::size_t>(grid.width) * grid.height;
    const std::size_t start = texels.size();
    texels.resize(start + 4 * count);
    for (std::size_t i = 0; i < count; ++i)
        std::copy_n(static_cast<const T*>(grid.samples) + i * grid.channels + first,
                    std::min(grid.channels, 4), &texels[start + 4 * i]);
}

/// Grids of one size are stacked in one texture, as ground.gdshader reads them.
Variant tile_value(const tafoni_tile_mesh& tile) {
    std::vector<float> shape;
    append_rgba(*tile.positions, 0, shape);
    append_rgba(*tile.targets, 0, shape);
    std::vector<std::uint8_t> look;
    append_rgba(*tile.color, 0, look);
    append_rgba(*tile.normal, 0, look);
    std::vector<std::uint8_t> cover;
    if (!tile.materials) throw std::invalid_argument("The streamer needs the setting 'materials'.");
    append_rgba(*tile.materials, 0, cover);
    append_rgba(*tile.materials, 4, cover);
    if (tile.water) {
        append_rgba(*tile.water, 0, cover);
    } else {
        cover.resize(cover.size() / 2 * 3);
    }
    return Variant::dictionary({{"key", name_of(tile)},
                                {"level", tile.level},
                                {"origin", Variant::array(tile.origin, 3)},
                                {"shape", Variant::bytes(shape)},
                                {"look", Variant::bytes(look)},
                                {"cover", Variant::bytes(cover)}});
}

}  // namespace

Stream::Stream(const tafoni_ground& ground, const Settings& settings)
    : streamer_(obtain<tafoni_streamer>(tafoni_streamer_new, &ground, settings.data(), settings.size())) {}

std::map<std::string, Stream::Pieces> Stream::pieces_by_tile() const {
    std::map<const tafoni_tile_mesh*, Pieces> by_address;
    for (std::size_t i = 0; const tafoni_piece* piece = tafoni_streamer_piece(handle(), i); ++i) {
        auto& [instances, parent, bounds] = by_address[piece->tile];
        if (instances.empty()) bounds = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};
        if (piece->parent && parent.empty()) parent = name_of(*piece->parent);
        instances.insert(instances.end(), no_transform.begin(), no_transform.end());
        instances.insert(instances.end(),
                         {static_cast<float>(piece->first[0]), static_cast<float>(piece->first[1]),
                          static_cast<float>(piece->tile->x & 1), static_cast<float>(piece->tile->z & 1)});
        instances.insert(instances.end(), std::begin(piece->weights), std::end(piece->weights));
        for (int axis = 0; axis < 3; ++axis) {
            bounds[axis] = std::min(bounds[axis], piece->low[axis] - piece->tile->origin[axis]);
            bounds[3 + axis] = std::max(bounds[3 + axis], piece->high[axis] - piece->tile->origin[axis]);
        }
    }
    std::map<std::string, Pieces> by_name;
    for (auto& [tile, pieces] : by_address) by_name[name_of(*tile)] = std::move(pieces);
    return by_name;
}

Variant Stream::changed_tiles() {
    std::map<std::string, Pieces> now = pieces_by_tile();
    Variant changed = Variant::array();
    for (const auto& [key, pieces] : now) {
        if (const auto before = drawn_.extract(key); before && before.mapped() == pieces) continue;
        std::vector<float> buffer = pieces.instances;
        buffer.resize(tile_piece_count * piece_floats);
        changed.append(Variant::dictionary({{"key", key},
                                            {"count", pieces.instances.size() / piece_floats},
                                            {"buffer", Variant::bytes(buffer)},
                                            {"parent", pieces.parent},
                                            {"bounds", Variant::bytes(pieces.bounds.data(), 6)}}));
    }
    for (const auto& [key, pieces] : std::exchange(drawn_, std::move(now)))
        changed.append(Variant::dictionary({{"key", key}, {"count", 0}}));
    return changed;
}

Variant Stream::update(std::span<const double> numbers) {
    constexpr std::array limits = {"error", "texel", "jump"};
    constexpr std::size_t camera_numbers = 12;
    if (numbers.size() != camera_numbers + limits.size()) throw std::invalid_argument("That is no view.");
    for (std::size_t i = 0; i < limits.size(); ++i)
        check(tafoni_streamer_set(streamer_.get(), limits[i], numbers[camera_numbers + i]));
    const tafoni_camera camera = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                                  {numbers[6], numbers[7], numbers[8]}, numbers[9],
                                  static_cast<int>(numbers[10]),        static_cast<int>(numbers[11])};
    const tafoni_frame* frame = nullptr;
    check(tafoni_streamer_update(streamer_.get(), &camera, &frame));

    Variant added = Variant::array();
    Variant dropped = Variant::array();
    for (std::size_t i = 0; const auto* tile = tafoni_streamer_added(handle(), i); ++i)
        added.append(tile_value(*tile));
    for (std::size_t i = 0; const auto* key = tafoni_streamer_dropped(handle(), i); ++i)
        dropped.append(name_of(*key));
    return Variant::dictionary({{"added", added},
                                {"changed", changed_tiles()},
                                {"dropped", dropped},
                                {"coarseness", frame->coarseness},
                                {"is_settled", frame->is_settled},
                                {"bytes", frame->bytes}});
}

}  // namespace tafoni::godot
