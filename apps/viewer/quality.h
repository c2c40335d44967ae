// What each step of the viewer's one quality setting costs and shows.
#pragma once

#include "cli/view_request.h"

#include <array>

namespace tafoni::viewer {

struct RenderQuality {
    int pixel_samples;    ///< For multisampling, or 0.
    float pixel_error;    ///< The screen-space error that the ground's LOD selection tolerates.
    double model_detail;  ///< Multiplies the size on screen by which a stone's or plant's LOD is chosen.
    int cascade_count;
    int cascade_pixels;
    double cascade_growth;  ///< A cascade's width over that of the one before.
    int blended_materials;
    float anisotropy;  ///< Of the materials' filter, where the driver has one.
    int reflection_steps;
    int cloud_steps;
};

inline const RenderQuality& render_quality(cli::Quality quality) {
    static constexpr std::array<RenderQuality, 4> steps = {{{0, 6, 0.5, 4, 1024, 9, 2, 1, 0, 8},
                                                            {4, 2, 1, 6, 2048, 5, 3, 1, 20, 28},
                                                            {4, 1.4F, 1.6, 6, 2048, 5, 3, 8, 32, 56},
                                                            {8, 1, 2.5, 6, 4096, 6, 4, 16, 48, 112}}};
    return steps[static_cast<int>(quality)];
}

}  // namespace tafoni::viewer
