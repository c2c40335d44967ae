#include <tafoni/stream/streamer.h>

#include "capi/context.h"
#include "capi/ground.h"
#include "capi/guard.h"
#include "capi/settings.h"
#include "capi/views.h"
#include "core/resources.h"
#include "core/text.h"

#include <cmath>
#include <unordered_map>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// The streamer itself checks their limits.
struct StreamSettings {
    /// Empty for the usual budget.
    std::string memory;
    int workers = StreamOptions{}.workers;
    double horizon = StreamOptions{}.horizon;
    double finest_spacing = StreamOptions{}.finest_spacing;
    bool has_stones = true;

    static const Schema& schema() {
        using Self = StreamSettings;
        static const Schema table = {{
            describe(&Self::memory, {.name = "memory"}),
            describe(&Self::workers, {.name = "workers", .limits = {0, 4096}}),
            describe(&Self::horizon, {.name = "horizon", .unit = Unit::metres}),
            describe(&Self::finest_spacing, {.name = "finest-spacing", .unit = Unit::metres}),
            describe(&Self::has_stones, {.name = "stones"}),
        }};
        return table;
    }

    [[nodiscard]] StreamOptions options(const Land& land) const {
        return {memory.empty() ? StreamOptions{}.memory_budget : parse_memory(memory, "memory"), workers,
                horizon, finest_spacing, has_stones ? land.scatter : std::nullopt};
    }
};

/// It points into itself, so it stays where it is made.
struct TileView {
    explicit TileView(const TileMesh& tile)
        : grids{grid_view("positions", tile.positions), grid_view("targets", tile.targets),
                grid_view("color", tile.color), grid_view("normal", tile.normals)},
          mesh{tile.key.level, tile.key.x, tile.key.z, {tile.origin.x, tile.origin.y, tile.origin.z},
               &grids[0],      &grids[1],  &grids[2],  &grids[3]} {}
    TileView(const TileView&) = delete;
    TileView& operator=(const TileView&) = delete;

    std::array<tafoni_grid, 4> grids;
    tafoni_tile_mesh mesh;
};

}  // namespace

struct tafoni_streamer {
    Streamer streamer;
    Placements no_stones;
    View view;
    /// The latest, if any.
    const Frame* frame = nullptr;
    tafoni_frame summary = {};
    std::vector<tafoni_piece> pieces;
    std::unordered_map<const TileMesh*, TileView> tiles;

    const tafoni_tile_mesh* view_of(const TileMesh* tile) {
        return tile ? &tiles.try_emplace(tile, *tile).first->second.mesh : nullptr;
    }

    tafoni_piece view_of(const Piece& piece) {
        const auto& [a, b, c, d] = piece.weights;
        return {view_of(piece.tile.get()),
                view_of(piece.parent.get()),
                {piece.first.x, piece.first.y},
                {a, b, c, d},
                {piece.low.x, piece.low.y, piece.low.z},
                {piece.high.x, piece.high.y, piece.high.z},
                piece.in_view,
                piece.stands_in};
    }

    /// Given `stop`, it settles.
    const tafoni_frame* advance(const tafoni_camera& camera,
                                const std::optional<std::stop_token>& stop = {}) {
        frame = nullptr;
        pieces.clear();
        tiles.clear();
        view.eye = required_vector(camera.eye, "eye");
        view.forward = required_vector(camera.forward, "forward");
        view.up = required_vector(camera.up, "up");
        view.field_of_view = camera.field_of_view;
        view.width = camera.width;
        view.height = camera.height;
        frame = stop ? &streamer.settle(view, *stop) : &streamer.update(view);
        for (const Piece& piece : frame->pieces) pieces.push_back(view_of(piece));
        summary = {pieces.size(), frame->coarseness, frame->is_settled,
                   frame->tiles,  frame->pending,    frame->bytes};
        return &summary;
    }

    [[nodiscard]] const Frame& latest() const {
        if (!frame) fail(ErrorKind::bad_value, "The streamer has no frame. Update it first.");
        return *frame;
    }
};

tafoni_status tafoni_streamer_new(const tafoni_ground* ground, const tafoni_setting* settings, size_t count,
                                  tafoni_streamer** streamer) {
    return hand_over(streamer, [&] {
        const Land& land = required(ground, "ground")->land;
        return tafoni_streamer{
            Streamer(land.surface, options_from<StreamSettings>(settings, count).options(land)),
            ground->no_stones()};
    });
}

void tafoni_streamer_free(tafoni_streamer* streamer) {
    delete streamer;
}

tafoni_status tafoni_streamer_set(tafoni_streamer* streamer, const char* name, double number) {
    return guarded([&] {
        constexpr std::array<std::string_view, 3> names = {"error", "texel", "jump"};
        constexpr std::array members = {&View::error, &View::texel, &View::jump};
        const auto member = members[choose(required(name, "name"), names, "streamer setting")];
        if (!(number > 0))
            fail(ErrorKind::bad_value, "{}: {} will not do. Give pixels above 0.", name, number);
        required(streamer, "streamer")->view.*member = number;
    });
}

tafoni_status tafoni_streamer_update(tafoni_streamer* streamer, const tafoni_camera* camera,
                                     const tafoni_frame** frame) {
    return guarded([&] {
        *required(frame, "frame") = nullptr;
        *frame = required(streamer, "streamer")->advance(*required(camera, "camera"));
    });
}

tafoni_status tafoni_streamer_settle(tafoni_streamer* streamer, const tafoni_camera* camera,
                                     const tafoni_context* context, const tafoni_frame** frame) {
    return guarded([&] {
        *required(frame, "frame") = nullptr;
        *frame =
            required(streamer, "streamer")->advance(*required(camera, "camera"), Call(context).context.stop);
    });
}

const tafoni_piece* tafoni_streamer_piece(const tafoni_streamer* streamer, size_t index) {
    return streamer ? element(streamer->pieces, index) : nullptr;
}

tafoni_status tafoni_streamer_stones(const tafoni_streamer* streamer, tafoni_data** data) {
    return hand_over(data, [&] {
        Placements placements = required(streamer, "streamer")->no_stones;
        for (const Piece& piece : streamer->latest().pieces) {
            for (const TileStone& shown : piece.stones()) {
                const Transform transform = piece.transform_of(shown);
                if (transform.scale > 0) placements.add(shown.stone.model, transform, shown.stone.id);
            }
        }
        return data_of(std::move(placements));
    });
}

tafoni_status tafoni_streamer_cast_ray(const tafoni_streamer* streamer, const double origin[3],
                                       const double direction[3], double* distance) {
    return guarded([&] {
        *required(distance, "distance") =
            cast_ray(required(streamer, "streamer")->latest(), required_vector(origin, "origin"),
                     required_vector(direction, "direction"))
                .value_or(INFINITY);
    });
}

tafoni_status tafoni_streamer_work(tafoni_streamer* streamer, bool* has_worked) {
    return guarded(
        [&] { *required(has_worked, "has_worked") = required(streamer, "streamer")->streamer.work(); });
}
