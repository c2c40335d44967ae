#include "capi/lent_tiles.h"

namespace tafoni::capi {
namespace {

/// A tile is kept for this many frames that do not name it, so that a glance back needs no upload.
constexpr int frames_lent = 120;

}  // namespace

void LentTiles::lend(const std::shared_ptr<const TileMesh>& tile) {
    const auto [loan, is_new] = loans_.try_emplace(tile->key);
    if (is_new) added.push_back(tile.get());
    if (loan->second.last_frame != frame_) loan->second = {tile, frame_};
}

void LentTiles::follow(const Frame& frame) {
    ++frame_;
    added.clear();
    dropped.clear();
    for (const Piece& piece : frame.pieces) {
        if (piece.parent) lend(piece.parent);
        lend(piece.tile);
    }
    std::erase_if(loans_, [&](const auto& entry) {
        const auto& [key, loan] = entry;
        const bool ends = loan.tile.expired() || loan.last_frame < frame_ - frames_lent;
        if (ends) dropped.push_back({key.level, key.x, key.z});
        return ends;
    });
}

}  // namespace tafoni::capi
