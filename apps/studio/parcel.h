// Subjects and tiles as bytes. A parcel is only ever read by another instance of the program that packed it.
#pragma once

#include "capi/data.h"
#include "stream/tile_store.h"
#include "viewer/subject.h"

namespace tafoni::studio {

/// How land follows on from what the stage was given before.
struct Lineage {
    int version = 0;
    /// The version from which it differs only in `LandSubject::changed`, if there is one.
    std::optional<int> edited_from;
    bool has_stones = false;  ///< Whether its tiles carry any.
};

struct Order {
    stream::TileJob job;
    bool has_stones = false;
};

std::string pack_subject(const viewer::Subject& subject, const Lineage& lineage);
/// Land comes with no scatter, and with a surface that knows its levels but no heights.
std::pair<viewer::Subject, Lineage> unpack_subject(std::string_view parcel);

std::string pack_order(const Order& order);
Order unpack_order(std::string_view parcel);

std::string pack_tile(const stream::SharedTile& tile);
stream::SharedTile unpack_tile(std::string_view parcel);

/// Holds the parcel as its one column.
tafoni_data data_of_parcel(std::string parcel);

}  // namespace tafoni::studio
