// Fractures a closed mesh by splitting one piece at a time, each roughly across its longest axis. That gives
// the blocky fragments of impact experiments, with axes near 1 : 0.7 : 0.5. Voronoi cells are too round, and
// have too many faces.
#include <tafoni/rock/mining.h>

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "platform/float_mode.h"
#include "rock/mining/split.h"

#include <cassert>
#include <map>

namespace tafoni {
namespace {

using namespace rock;

/// How much of a random unit vector is added to a piece's longest axis to give the fracture plane's normal.
constexpr Range fracture_tilts = {0.75, 1.2};
/// In standard deviations along that normal: how far the plane may miss the centroid, and how far it may then
/// move to avoid vertices.
constexpr double max_fracture_offset = 0.5;
constexpr double fracture_offset_tolerance = 0.06;

/// With a point of impact, nearer pieces are split first:
///   priority = volume / (impact_softening + d)^impact_falloff,
/// where d is the distance from the impact over the cube root of the whole mesh's volume.
constexpr double impact_softening = 0.2;
constexpr double impact_falloff = 4;

/// A piece gets up to `max_split_attempts` random planes. The first `strict_split_attempts` of them are
/// rejected if they make degenerate triangles, too many pieces, or an extra piece with less than
/// `min_fragment_fraction` of the volume.
constexpr double min_fragment_fraction = 0.01;
constexpr int strict_split_attempts = 24;
constexpr int max_split_attempts = 32;

/// Estimates, for checking the memory budget before starting.
constexpr double fracture_bytes_per_triangle = 400;
constexpr double bytes_per_fragment = 100000;

/// Keeps the pieces in a priority queue, and splits the first until there are enough.
class Fracturer {
public:
    Fracturer(const Mesh& mesh, const BreakParams& params, const Random& random, const Rectangle& fresh_uvs,
              const Context& context)
        : pool_(mesh, context),
          target_count_(params.fragments),
          rng_(random.fork("break")),
          length_scale_(math::cbrt(pool_.moments(pool_.whole()).volume)) {
        const Box box = bounds_of(mesh);
        if (params.impact) impact_ = glm::clamp(*params.impact, box.low, box.high) - pool_.origin();
        shared_settings_ = {
            .unevenness = params.unevenness,
            .min_spacing = 4 * length_scale_ / std::sqrt(static_cast<double>(mesh.triangles.size())),
            .uvs = fresh_uvs,
            .uvs_per_metre = math::distance(fresh_uvs.low, fresh_uvs.high) / (1.5 * length_scale_)};
        for (MeshPiece& solid : pool_.solids_of(pool_.whole())) add(std::move(solid));
    }

    [[nodiscard]] std::size_t count() const { return queue_.size() + unbreakable_.size(); }
    [[nodiscard]] bool is_done() const { return count() >= target_count_ || queue_.empty(); }

    /// Splits the piece of highest priority, or sets it aside as unbreakable if every attempt fails.
    void break_next() {
        assert(!queue_.empty());
        MeasuredPiece next = std::move(queue_.extract(queue_.begin()).mapped());
        for (int attempt = 0; attempt < max_split_attempts; ++attempt) {
            FracturePlane plane = random_plane(next.moments);
            plane.is_strict = attempt < strict_split_attempts;
            std::vector<MeshPiece> solids = split_piece(pool_, next.piece, plane, rng_);
            if (solids.empty() || (plane.is_strict && !is_acceptable(solids, next.moments.volume))) continue;
            for (MeshPiece& solid : solids) add(std::move(solid));
            return;
        }
        unbreakable_.push_back(std::move(next));
    }

    /// All the pieces, largest first.
    std::vector<Fragment> fragments() && {
        std::vector<MeasuredPiece> pieces = std::move(unbreakable_);
        for (auto& [priority, piece] : queue_) pieces.push_back(std::move(piece));
        std::ranges::stable_sort(pieces, std::greater(),
                                 [](const MeasuredPiece& piece) { return piece.moments.volume; });
        std::vector<Fragment> fragments;
        fragments.reserve(pieces.size());
        for (MeasuredPiece& measured : pieces) fragments.push_back(pool_.fragment(std::move(measured.piece)));
        return fragments;
    }

private:
    struct MeasuredPiece {
        Moments moments;
        MeshPiece piece;
    };

    /// Queues a piece. Its priority is jittered, so that fragments vary in size.
    void add(MeshPiece piece) {
        const Moments moments = pool_.moments(piece);
        if (!(moments.volume > 0)) return unbreakable_.push_back({moments, std::move(piece)});
        double priority = moments.volume * rng_.between(0.6, 1.4);
        if (impact_)
            priority /=
                math::pow(impact_softening + math::distance(moments.centre(), *impact_) / length_scale_,
                          impact_falloff);
        queue_.emplace(priority, MeasuredPiece{moments, std::move(piece)});
    }

    FracturePlane random_plane(const Moments& moments) {
        const glm::dmat3 covariance = moments.covariance();
        const double tilt = rng_.within(fracture_tilts);
        FracturePlane plane = shared_settings_;
        plane.normal = rng_.tilted(principal_axes(covariance).directions[0], tilt);
        const double deviation = std::sqrt(std::abs(math::dot(plane.normal, covariance * plane.normal)));
        plane.offset = math::dot(moments.centre(), plane.normal) +
                       deviation * rng_.between(-max_fracture_offset, max_fracture_offset);
        plane.offset_tolerance = deviation * fracture_offset_tolerance;
        return plane;
    }

    /// A split into more than two solids must not overshoot the target count or leave a tiny piece.
    [[nodiscard]] bool is_acceptable(const std::vector<MeshPiece>& solids, double volume) const {
        if (solids.size() == 2) return true;
        const auto is_tiny = [&](const MeshPiece& solid) {
            return pool_.moments(solid).volume < min_fragment_fraction * volume;
        };
        return count() + solids.size() <= target_count_ && std::ranges::none_of(solids, is_tiny);
    }

    VertexPool pool_;
    std::size_t target_count_;
    RandomStream rng_;
    /// The cube root of the whole mesh's volume.
    double length_scale_;
    std::optional<glm::dvec3> impact_;  ///< The point of impact, relative to the pool's origin.
    /// The settings that all fracture planes share.
    FracturePlane shared_settings_;
    /// The pieces that may still be split, highest priority first.
    std::multimap<double, MeasuredPiece, std::greater<>> queue_;
    std::vector<MeasuredPiece> unbreakable_;
};

}  // namespace

std::vector<Fragment> break_mesh(const Mesh& mesh, const BreakParams& params, const Random& random,
                                 const Rectangle& fresh_uvs, const Context& context) {
    const StandardFloatMode mode;
    validate(params);
    if (const std::string_view flaw = flaw_of(mesh); !flaw.empty())
        fail(ErrorKind::bad_input, "The mesh cannot be broken: {}.", flaw);
    // Throws if the mesh is not closed. The result is discarded, since it has lost the normals and UVs.
    closed_figure(mesh, ErrorKind::bad_input, context);
    require_memory(
        context,
        fracture_bytes_per_triangle * static_cast<double>(mesh.triangles.size()) +
            bytes_per_fragment * params.fragments,
        fmt::format("Breaking {} triangles into {} fragments", mesh.triangles.size(), params.fragments));
    Fracturer fracturer(mesh, params, random, fresh_uvs, context);
    while (!fracturer.is_done()) {
        report_progress(context, "breaking", static_cast<double>(fracturer.count()) / params.fragments);
        fracturer.break_next();
    }
    return std::move(fracturer).fragments();
}

}  // namespace tafoni
