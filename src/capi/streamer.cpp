// C API: the `tafoni_streamer` handle, which streams terrain LODs for a moving camera. Each update gives a
// frame: the list of pieces to draw. A piece is a square part of one tile's mesh, with the weights that
// geomorph it from the parent tile's shape. This file mirrors those C++ objects as C structs.
#include <tafoni/stream/streamer.h>

#include "capi/context.h"
#include "capi/ground.h"
#include "capi/guard.h"
#include "capi/lent_tiles.h"
#include "capi/settings.h"
#include "capi/views.h"
#include "core/describe.h"
#include "core/resources.h"
#include "core/text.h"

#include <cmath>
#include <unordered_map>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// The settings of `tafoni_streamer_new`. `Streamer` itself checks their limits.
struct StreamSettings {
    /// The memory budget, such as "500MB". Empty for the default.
    std::string memory;
    int workers = StreamOptions{}.workers;                   ///< Threads that make tiles.
    double horizon = StreamOptions{}.horizon;                ///< The view distance on a plane, in metres.
    double finest_spacing = StreamOptions{}.finest_spacing;  ///< The least sample spacing to use, in metres.
    bool has_stones = true;  ///< Whether tiles carry the stones scattered on the ground.
    bool has_materials = false;

    static const Schema& schema() {
        using Self = StreamSettings;
        static const Schema table = {{
            describe(&Self::memory, {.name = "memory"}),
            describe(&Self::workers, {.name = "workers", .limits = {0, 4096}}),
            describe(&Self::horizon, {.name = "horizon", .unit = Unit::metres}),
            describe(&Self::finest_spacing, {.name = "finest-spacing", .unit = Unit::metres}),
            describe(&Self::has_stones, {.name = "stones"}),
            describe(&Self::has_materials, {.name = "materials"}),
        }};
        return table;
    }

    [[nodiscard]] StreamOptions options(const Land& land) const {
        return {memory.empty() ? StreamOptions{}.memory_budget : parse_memory(memory, "memory"),
                workers,
                horizon,
                finest_spacing,
                has_stones ? land.scatter : std::nullopt,
                has_materials};
    }
};

/// A tile's mesh as C structs. The grid "targets" holds the positions that its vertices geomorph to. `mesh`
/// points into `grids`, so the object cannot be copied or moved.
struct CTileMesh {
    explicit CTileMesh(const TileMesh& tile)
        : grids{grid_view("positions", tile.positions), grid_view("targets", tile.targets),
                grid_view("color", tile.color),         grid_view("normal", tile.normals),
                grid_view("materials", tile.materials), grid_view("water", tile.water)},
          mesh{tile.key.level,
               tile.key.x,
               tile.key.z,
               {tile.origin.x, tile.origin.y, tile.origin.z},
               &grids[0],
               &grids[1],
               &grids[2],
               &grids[3],
               tile.materials.size() > 0 ? &grids[4] : nullptr,
               tile.water.size() > 0 ? &grids[5] : nullptr} {}
    CTileMesh(const CTileMesh&) = delete;
    CTileMesh& operator=(const CTileMesh&) = delete;

    std::array<tafoni_grid, 6> grids;
    tafoni_tile_mesh mesh;
};

}  // namespace

struct tafoni_streamer {
    Streamer streamer;
    Placements empty_placements;  ///< An instance list with only the names of the stones' models.
    View view;                    ///< The latest camera, and the LOD tolerances in pixels.
    /// The latest frame, if any.
    const Frame* frame = nullptr;
    /// The C forms of the latest frame, which the caller reads until the next update.
    tafoni_frame summary = {};
    std::vector<tafoni_piece> pieces;
    std::unordered_map<const TileMesh*, CTileMesh> tiles;
    LentTiles lent;

    const tafoni_tile_mesh* to_c_struct(const TileMesh* tile) {
        return tile ? &tiles.try_emplace(tile, *tile).first->second.mesh : nullptr;
    }

    tafoni_piece to_c_struct(const Piece& piece) {
        // The geomorph weights at the piece's four corners.
        const auto& [a, b, c, d] = piece.weights;
        return {to_c_struct(piece.tile.get()),
                to_c_struct(piece.parent.get()),
                {piece.first.x, piece.first.y},
                {a, b, c, d},
                {piece.low.x, piece.low.y, piece.low.z},
                {piece.high.x, piece.high.y, piece.high.z},
                piece.in_view,
                piece.stands_in};
    }

    /// Computes the next frame. If `stop` is given, first waits until the view's tiles are all loaded.
    const tafoni_frame* advance(const tafoni_camera& camera,
                                const std::optional<std::stop_token>& stop = {}) {
        frame = nullptr;
        pieces.clear();
        tiles.clear();
        lent.added.clear();
        lent.dropped.clear();
        view.eye = required_vector(camera.eye, "eye");
        view.forward = required_vector(camera.forward, "forward");
        view.up = required_vector(camera.up, "up");
        view.field_of_view = camera.field_of_view;
        view.width = camera.width;
        view.height = camera.height;
        frame = stop ? &streamer.settle(view, *stop) : &streamer.update(view);
        for (const Piece& piece : frame->pieces) pieces.push_back(to_c_struct(piece));
        lent.follow(*frame);
        summary = {pieces.size(), frame->coarseness, frame->is_settled,
                   frame->tiles,  frame->pending,    frame->bytes};
        return &summary;
    }

    [[nodiscard]] const Frame& latest_frame() const {
        if (!frame) fail(ErrorKind::bad_value, "The streamer has no frame. Update it first.");
        return *frame;
    }
};

tafoni_status tafoni_streamer_new(const tafoni_ground* ground, const tafoni_setting* settings, size_t count,
                                  tafoni_streamer** streamer) {
    return return_handle(streamer, [&] {
        const Land& land = required(ground, "ground")->land;
        return tafoni_streamer{
            Streamer(land.surface, options_from<StreamSettings>(settings, count).options(land)),
            ground->empty_placements()};
    });
}

void tafoni_streamer_free(tafoni_streamer* streamer) {
    delete streamer;
}

tafoni_status tafoni_streamer_set(tafoni_streamer* streamer, const char* name, double number) {
    return guarded([&] {
        // Limits in pixels: the geometric error, the size of a texel, and how far a vertex moves in a frame.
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
        *frame = required(streamer, "streamer")
                     ->advance(*required(camera, "camera"), CallContext(context).context.stop);
    });
}

const tafoni_piece* tafoni_streamer_piece(const tafoni_streamer* streamer, size_t index) {
    return streamer ? element_or_null(streamer->pieces, index) : nullptr;
}

const tafoni_tile_mesh* tafoni_streamer_added(const tafoni_streamer* streamer, size_t index) {
    const TileMesh* const* tile = streamer ? element_or_null(streamer->lent.added, index) : nullptr;
    return tile ? &streamer->tiles.at(*tile).mesh : nullptr;
}

const tafoni_tile_key* tafoni_streamer_dropped(const tafoni_streamer* streamer, size_t index) {
    return streamer ? element_or_null(streamer->lent.dropped, index) : nullptr;
}

tafoni_status tafoni_streamer_stones(const tafoni_streamer* streamer, tafoni_data** data) {
    return return_handle(data, [&] {
        Placements placements = required(streamer, "streamer")->empty_placements;
        for (const Piece& piece : streamer->latest_frame().pieces) {
            for (const TileStone& tile_stone : piece.stones()) {
                const Transform transform = piece.transform_of(tile_stone);
                // A stone that has not begun to grow in has a scale of 0.
                if (transform.scale > 0)
                    placements.add(tile_stone.stone.model, transform, tile_stone.stone.id);
            }
        }
        return data_of(std::move(placements));
    });
}

tafoni_status tafoni_streamer_cast_ray(const tafoni_streamer* streamer, const double origin[3],
                                       const double direction[3], double* distance) {
    return guarded([&] {
        *required(distance, "distance") =
            cast_ray(required(streamer, "streamer")->latest_frame(), required_vector(origin, "origin"),
                     required_vector(direction, "direction"))
                .value_or(INFINITY);
    });
}

/// Makes one waiting tile on the calling thread, for callers that supply their own threads.
tafoni_status tafoni_streamer_work(tafoni_streamer* streamer, bool* has_worked) {
    return guarded(
        [&] { *required(has_worked, "has_worked") = required(streamer, "streamer")->streamer.work(); });
}
