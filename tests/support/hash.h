// FNV-1a, for golden hashes.
#pragma once

#include <tafoni/asset/scene.h>

#include <algorithm>
#include <cstdint>
#include <span>

namespace tafoni::test {

inline constexpr std::uint64_t empty_hash = 0xcbf29ce484222325;

/// Of the first `most` values.
template <class Values>
void add_bytes(std::uint64_t& hash, const Values& values, std::size_t most = -1) {
    const std::span all(values.data(), std::min<std::size_t>(values.size(), most));
    for (const std::byte byte : std::as_bytes(all))
        hash = (hash ^ static_cast<unsigned>(byte)) * 0x100000001b3;
}

inline void add_mesh(std::uint64_t& hash, const Mesh& mesh) {
    add_bytes(hash, mesh.positions);
    add_bytes(hash, mesh.normals);
    add_bytes(hash, mesh.uvs);
    add_bytes(hash, mesh.tangents);
    add_bytes(hash, mesh.triangles);
}

}  // namespace tafoni::test
