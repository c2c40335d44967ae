// Walks through a boulder field. Each frame gets the ground and the stones that a renderer would draw.
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/terrain.h>

#include <cstdio>

namespace {

constexpr int frames = 120;
constexpr double stride = 0.05;
constexpr double eye_height = 1.7;

/// In place of a renderer, it counts.
void draw(int number, const tafoni::Frame& frame, std::span<const tafoni::Model> models) {
    int pieces = 0;
    int stones = 0;
    std::size_t triangles = 0;
    for (const tafoni::Piece& piece : frame.pieces) {
        if (!piece.in_view) continue;
        ++pieces;  // Draw piece.vertex(column, row), coloured by piece.tile->color.
        for (const tafoni::TileStone& stone : piece.stones()) {
            const tafoni::Transform placed = piece.transform_of(stone);
            if (placed.scale == 0) continue;
            ++stones;  // Draw an instance of the model, at the level that its distance calls for.
            triangles += models[stone.stone.model].levels.back().mesh->triangles.size();
        }
    }
    if (number % 30 == 29)
        std::printf("frame %d: %d pieces, %d stones of %zu triangles\n", number, pieces, stones, triangles);
}

void play() {
    const auto terrain = std::make_shared<const tafoni::Terrain>(
        tafoni::TerrainParams{.seed = "driftwood", .method = tafoni::TerrainMethod::fractal});
    const tafoni::Scatter scatter({"driftwood", {tafoni::scatter_layer("boulders")}}, terrain);
    tafoni::Streamer streamer(terrain, {.horizon = 5000, .finest_spacing = 0.05, .scatter = scatter});

    const glm::dvec2 scenic = terrain->choose_window({}).origin;
    tafoni::View view = {
        .eye = scatter.stony_place({scenic.x, 0, scenic.y}, 50), .width = 320, .height = 180};
    for (int number = 0; number < frames; ++number) {
        view.eye.z -= stride;
        view.eye.y = terrain->sample(view.eye, 0.25).height + eye_height;
        // Only the first frame waits, as a loading screen would.
        draw(number, number == 0 ? streamer.settle(view) : streamer.update(view), scatter.models());
    }
    // Physics asks for what it needs, and gets the same stones.
    for (const tafoni::Stone& stone : scatter.stones_near(view.eye, 10, {1.5, 100}))
        std::printf("nearby: boulder %lld, %.1f m across\n", static_cast<long long>(stone.id),
                    2 * stone.transform.scale);
}

}  // namespace

int main() {
    try {
        play();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
