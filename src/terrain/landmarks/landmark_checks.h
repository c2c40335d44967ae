// Checks that a landmark has what its kind needs.
#pragma once

#include <tafoni/terrain/landmark.h>

namespace tafoni::terrain {

std::string_view name_of(LandmarkKind kind);

/// Such as "landmarks.2 (river)", to open a message.
std::string landmark_title(std::size_t index, LandmarkKind kind);

/// The landmark's `points`, or those of its `path`, without repeats. Throws if it has both.
std::vector<glm::dvec2> points_of(const Landmark& landmark, std::size_t index);

/// Throws an Error of kind `bad_value` unless it can be planned. Its places are in metres.
void check_landmark(const Landmark& landmark, std::size_t index);

}  // namespace tafoni::terrain
