// The quadtree's parts. A node is a piece of a tile, and its four children are pieces of one finer tile.
//
// How far a level has been blended in is a weight at each corner of the coarser level's nodes, which all
// the nodes around that corner share. Three rules then rule out gaps, whenever tiles arrive:
//   1. A node is split just when one of its corners is above 0. So next to an unsplit node, children lie on
//      their parent's edge.
//   2. A corner rises only once every node around it has its finer tile, and is itself blended in fully.
//   3. A corner falls only while no node around it has a child that is split.
#pragma once

#include "stream/eye.h"
#include "stream/tile_store.h"

namespace tafoni::stream {

struct Corner {
    float weight = 0;
    /// The nodes that meet here once all are there, and those that are.
    int valence = 4;
    int users = 0;

    // What the nodes around say of it in one frame.
    int ready = 0;
    bool pinned = false;
    bool visited = false;
    double need = 0;
    float goal = 0;
    double step = 1;
};

struct Node {
    TilePointer tile;
    /// Which of its tile's pieces it is.
    glm::ivec2 piece = {0, 0};
    Node* parent = nullptr;
    /// In the order of `Piece::weights`, as are the children.
    std::array<Corner*, 4> corners = {};
    std::unique_ptr<std::array<Node, 4>> children;
    /// Its children's tile. It is held a little before they are needed, and a little after.
    TilePointer finer;
    /// A copy of its tile's, since every frame reads it. What is foretold there of its children is corrected
    /// once their tile has been seen.
    PieceShape shape;

    /// The most error that is foretold of its children in their turn, once their tile has been seen.
    float deep_error = 0;

    // Of one frame. A need is how many times too coarse it is.
    double own_need = 0;
    /// What its children will need, so that a gorge which only they show is no surprise.
    double deep_need = 0;
    double children_need = 0;
    bool in_view = false;
    bool pinned = false;

    /// It holds the children too.
    [[nodiscard]] Box reach() const { return shape.bounds.grown(shape.of_children.shift); }
    [[nodiscard]] Sighting seen_by(const Eye& eye) const {
        return eye.sight(reach(), shape.top + shape.of_children.shift);
    }
    /// Of a corner, a child or a child's piece, from that of the first.
    [[nodiscard]] static glm::ivec2 offset_of(int index) { return {index & 1, index >> 1}; }
    [[nodiscard]] glm::ivec2 first_child_piece() const { return piece * 2 % tile_pieces; }
    [[nodiscard]] TileKey finer_key() const {
        const glm::ivec2 half = piece * 2 / tile_pieces;
        return {tile->key.level + 1, 2 * tile->key.x + half.x, 2 * tile->key.z + half.y};
    }
};

}  // namespace tafoni::stream
