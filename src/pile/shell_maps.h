// Bakes a pile's rocks into the maps of its shell.
#pragma once

#include "pile/rock_tracer.h"

namespace tafoni::pile {

/// Albedo, normal and ORM maps, `pixels` wide, that make `shell` look like the rocks textured with
/// `swatches`.
Material bake_shell(const Mesh& shell, const RockTracer& tracer, const Material& swatches, int pixels,
                    bool has_ground, const Context& context);

}  // namespace tafoni::pile
