// Pieces are split one at a time, each roughly across its longest axis. That gives the blocky fragments of
// impact experiments, with axes near 1 : 0.7 : 0.5. Voronoi cells are too round, and have too many faces.
#include <tafoni/rock/mining.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "rock/mining/split.h"

#include <glm/geometric.hpp>

#include <map>

namespace tafoni {
namespace {

using namespace rock;

/// How much of a random unit vector is added to the longest axis to give a break's normal.
constexpr Range tilts = {0.75, 1.2};
/// In standard deviations along that normal: how far a break may miss the centre, and then move to clear
/// vertices.
constexpr double off_centre = 0.5;
constexpr double leeway = 0.06;

/// A piece's volume counts for less by its distance from the impact, in cube roots of the whole volume, plus
/// the first of these, to the power of the second.
constexpr double impact_core = 0.2;
constexpr double impact_falloff = 4;

/// A break is tried again if it leaves a crumb under this share of the piece, or too many pieces.
constexpr double crumb_share = 0.01;
constexpr int fussy_tries = 24;
constexpr int most_tries = 32;

constexpr double bytes_per_triangle = 400;
constexpr double bytes_per_fragment = 100000;

class Miner {
public:
    Miner(const Mesh& mesh, const BreakParams& params, const Random& random, const Rectangle& fresh_uvs,
          const Context& context)
        : quarry_(mesh, context),
          wanted_(params.fragments),
          dice_(random.fork("break")),
          width_(math::cbrt(quarry_.moments(quarry_.whole()).volume)) {
        const Box box = bounds_of(mesh);
        if (params.impact) impact_ = glm::clamp(*params.impact, box.low, box.high) - quarry_.origin();
        usual_ = {.unevenness = params.unevenness,
                  .finest = 4 * width_ / std::sqrt(static_cast<double>(mesh.triangles.size())),
                  .uvs = fresh_uvs,
                  .uvs_per_metre = glm::distance(fresh_uvs.low, fresh_uvs.high) / (1.5 * width_)};
        for (Piece& solid : quarry_.solids_of(quarry_.whole())) add(std::move(solid));
    }

    [[nodiscard]] std::size_t count() const { return waiting_.size() + unbreakable_.size(); }
    [[nodiscard]] bool is_done() const { return count() >= wanted_ || waiting_.empty(); }

    void break_next() {
        Weighed next = std::move(waiting_.extract(waiting_.begin()).mapped());
        for (int attempt = 0; attempt < most_tries; ++attempt) {
            Break how = break_for(next.moments);
            how.is_strict = attempt < fussy_tries;
            std::vector<Piece> solids = split(quarry_, next.piece, how, dice_);
            if (solids.empty() || (how.is_strict && !will_do(solids, next.moments.volume))) continue;
            for (Piece& solid : solids) add(std::move(solid));
            return;
        }
        unbreakable_.push_back(std::move(next));
    }

    std::vector<Fragment> fragments() && {
        std::vector<Weighed> pieces = std::move(unbreakable_);
        for (auto& [urgency, piece] : waiting_) pieces.push_back(std::move(piece));
        std::ranges::stable_sort(pieces, std::greater(),
                                 [](const Weighed& piece) { return piece.moments.volume; });
        std::vector<Fragment> fragments;
        fragments.reserve(pieces.size());
        for (Weighed& weighed : pieces) fragments.push_back(quarry_.fragment(std::move(weighed.piece)));
        return fragments;
    }

private:
    struct Weighed {
        Moments moments;
        Piece piece;
    };

    void add(Piece piece) {
        const Moments moments = quarry_.moments(piece);
        if (!(moments.volume > 0)) return unbreakable_.push_back({moments, std::move(piece)});
        double urgency = moments.volume * dice_.between(0.6, 1.4);
        if (impact_)
            urgency /=
                math::pow(impact_core + glm::distance(moments.centre(), *impact_) / width_, impact_falloff);
        waiting_.emplace(urgency, Weighed{moments, std::move(piece)});
    }

    Break break_for(const Moments& moments) {
        const glm::dmat3 covariance = moments.covariance();
        const double tilt = dice_.within(tilts);
        Break how = usual_;
        how.normal = dice_.tilted(principal_axes(covariance).directions[0], tilt);
        const double spread = std::sqrt(std::abs(glm::dot(how.normal, covariance * how.normal)));
        how.offset = glm::dot(moments.centre(), how.normal) + spread * dice_.between(-off_centre, off_centre);
        how.leeway = spread * leeway;
        return how;
    }

    [[nodiscard]] bool will_do(const std::vector<Piece>& solids, double volume) const {
        if (solids.size() == 2) return true;
        const auto is_crumb = [&](const Piece& solid) {
            return quarry_.moments(solid).volume < crumb_share * volume;
        };
        return count() + solids.size() <= wanted_ && std::ranges::none_of(solids, is_crumb);
    }

    Quarry quarry_;
    std::size_t wanted_;
    Dice dice_;
    double width_;
    std::optional<glm::dvec3> impact_;
    Break usual_;
    /// The most urgent first.
    std::multimap<double, Weighed, std::greater<>> waiting_;
    std::vector<Weighed> unbreakable_;
};

}  // namespace

std::vector<Fragment> break_mesh(const Mesh& mesh, const BreakParams& params, const Random& random,
                                 const Rectangle& fresh_uvs, const Context& context) {
    const StandardFloatMode mode;
    validate(params);
    if (const std::string_view flaw = flaw_of(mesh); !flaw.empty())
        fail(ErrorKind::bad_input, "The mesh cannot be broken: {}.", flaw);
    // Only to refuse an open one. The welded mesh has no attributes.
    closed_figure(mesh, ErrorKind::bad_input, context);
    require_memory(
        context,
        bytes_per_triangle * static_cast<double>(mesh.triangles.size()) +
            bytes_per_fragment * params.fragments,
        fmt::format("Breaking {} triangles into {} fragments", mesh.triangles.size(), params.fragments));
    Miner miner(mesh, params, random, fresh_uvs, context);
    while (!miner.is_done()) {
        report_progress(context, "breaking", static_cast<double>(miner.count()) / params.fragments);
        miner.break_next();
    }
    return std::move(miner).fragments();
}

}  // namespace tafoni
