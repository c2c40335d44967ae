// Measures how well texture maps tile.
#pragma once

#include <tafoni/fill/layers.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::test {

inline Grid<float> red_channel(const Image& image) {
    Grid<float> red(image.width(), image.height());
    std::ranges::transform(image, red.begin(), &Pixel::red);
    return red;
}

/// The mean difference across a wrap-around seam, divided by that between the neighbouring rows or columns,
/// for the worse of the two seams. About 1 for a map that tiles.
inline double seam_ratio(const Grid<float>& map, bool ids = false) {
    const int side = map.width();
    const auto step = [&](int line, bool across) {
        double sum = 1e-9;
        for (int i = 0; i < side; ++i) {
            const int next = (line + 1) % side;
            const double change = across ? map(line, i) - map(next, i) : map(i, line) - map(i, next);
            sum += ids ? change != 0 : std::abs(change);
        }
        return sum;
    };
    const auto ratio = [&](bool across) {
        return 2 * step(side - 1, across) / (step(side - 2, across) + step(0, across));
    };
    return std::max(ratio(true), ratio(false));
}

inline std::vector<double> seam_ratios(const FillMaps& maps) {
    const TextureSet& set = maps.material;
    return {seam_ratio(red_channel(set.color)),     seam_ratio(set.relief.heights),
            seam_ratio(red_channel(set.normal)),    seam_ratio(red_channel(set.occlusion)),
            seam_ratio(red_channel(set.roughness)), seam_ratio(maps.ids, true)};
}

}  // namespace tafoni::test
