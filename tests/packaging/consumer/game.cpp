// Prints the bytes of a window's heights.
#include <tafoni/terrain/terrain.h>

#include <cstdio>

int main() {
    const tafoni::Terrain terrain({.seed = "driftwood"});
    const tafoni::Heightfield field = terrain.heights({{0, 0}, 64, 65, 65});
    std::fwrite(field.heights.data(), sizeof(float), field.heights.size(), stdout);
}
