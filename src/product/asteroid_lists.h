// Asteroids as instance lists and tables.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/table.h>
#include <tafoni/belt/belt.h>

#include <span>

namespace tafoni {

/// The prototype name that all asteroids of one shape share.
std::string shape_name(const Belt& belt, std::int64_t id);

/// An instance list, with prototypes numbered in order of first use.
Placements placements_of(const Belt& belt, std::span<const Asteroid> asteroids);

/// Each asteroid's id, and its angular velocity about X, Y and Z in radians a second.
Table spins_of(std::span<const Asteroid> asteroids);

}  // namespace tafoni
