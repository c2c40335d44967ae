// Bakes a tile pyramid: writes a terrain or a planet to a folder as a quadtree of tile files, in which level
// 0 is the coarsest. The tiles can be divided into shards (consecutive runs of them) for separate processes.
// Each process writes the tiles of its shard that are missing, in parallel batches. The one that finds every
// shard complete writes the index, such as tileset.json.
#include <tafoni/output/bake.h>

#include "core/fail.h"
#include "core/text.h"
#include "core/work.h"
#include "output/bake/tile_folder.h"
#include "output/bake/tile_writer.h"
#include "output/names.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"

#include <cmath>

namespace tafoni {
namespace {

/// Tiles per thread in a batch: enough that threads seldom idle while the batch's last tile is written.
constexpr std::size_t batch_per_thread = 8;
/// Planning checks the disk for each tile. Beyond this many tiles, it extrapolates the estimate.
constexpr std::int64_t max_planned_tiles = 1'000'000;
constexpr int max_shards = 1'000'000;

bool is_integer(double number) {
    return number == std::floor(number);
}

void check_shard(const Shard& shard) {
    if (shard.index >= 0 && shard.index < shard.count && shard.count <= max_shards) return;
    fail(ErrorKind::bad_value, "There is no shard {}/{}. Give I/N with I from 0 to N - 1, and N up to {}.",
         shard.index, shard.count, max_shards);
}

std::unique_ptr<bake::TileWriter> writer_of(TileFormat format, const bake::BakeSource& source) {
    // In the order of `TileFormat`.
    constexpr std::array makers = {bake::make_tiles_3d_writer, bake::make_geotiff_writer,
                                   bake::make_scatter_writer};
    return makers[static_cast<std::size_t>(format)](source);
}

bake::Pyramid pyramid_of(const bake::TileWriter& writer, const Range& levels) {
    if (!is_integer(levels.low) || !is_integer(levels.high) || levels.high > writer.finest_level()) {
        fail(ErrorKind::bad_value, "There are no levels {}..{}. Give whole numbers from 0 to {}.", levels.low,
             levels.high, writer.finest_level());
    }
    const int high = static_cast<int>(levels.high);
    return {writer.tiles_at(high), static_cast<int>(levels.low), high};
}

}  // namespace

/// The immutable state of a `Bake`, which its copies share.
struct Bake::Job {
    Job(Recipe given_recipe, const std::filesystem::path& path, const BakeOptions& options,
        Context given_context, const RemarkListener& remark)
        : recipe(std::move(given_recipe)),
          context(std::move(given_context)),
          source(recipe, options.format == TileFormat::csv, context, remark),
          writer(writer_of(options.format, source)),
          pyramid(pyramid_of(*writer,
                             options.levels.value_or(Range{0, static_cast<double>(source.default_level())}))),
          folder(path, options.format, source.fingerprint()) {}

    [[nodiscard]] bool has_tile(const TileKey& key) const {
        throw_if_stopped(context);
        return folder.has_file(writer->file_of(key));
    }

    /// Writes the tiles in parallel, one thread per tile, and adds their count and size to `report`.
    void write(std::span<const TileKey> batch, BakeReport& report) const {
        const Context single_threaded = alone(context);
        const auto path_of = [&](const TileKey& key) {
            return folder.path() / path_from_utf8(writer->file_of(key));
        };
        parallel_for(context, batch.size(), [&](std::size_t i) {
            bake::write_with_retries(path_of(batch[i]), [&](const auto& path) {
                writer->write_tile(path, batch[i], single_threaded);
            });
        });
        report.tiles += std::ssize(batch);
        for (const TileKey& key : batch)
            report.bytes += static_cast<double>(std::filesystem::file_size(path_of(key)));
    }

    /// Whether every shard's tiles exist. The last shards are checked first, since they tend to be run last.
    [[nodiscard]] bool is_complete(int shard_count) const {
        for (int index = shard_count - 1; index >= 0; --index) {
            if (!pyramid.walk({index, shard_count}, std::bind_front(&Job::has_tile, this))) return false;
        }
        return true;
    }

    /// Whether every tile of `level` exists in the folder.
    [[nodiscard]] bool is_level_finished(int level) const {
        // Check for the folder first: most levels are never begun, and the finest have too many tiles to
        // count.
        return std::filesystem::exists(folder.path() / path_from_utf8(bake::level_folder(level))) &&
               bake::Pyramid(writer->tiles_at(level), level, level)
                   .walk({}, std::bind_front(&Job::has_tile, this));
    }

    /// This bake's levels, and any that other bakes into the folder have finished.
    [[nodiscard]] std::set<int> finished_levels() const {
        std::set<int> levels;
        for (int level = 0; level <= writer->finest_level(); ++level) {
            if ((level >= pyramid.coarsest_level() && level <= pyramid.finest_level()) ||
                is_level_finished(level))
                levels.insert(level);
        }
        return levels;
    }

    Recipe recipe;
    Context context;
    bake::BakeSource source;
    std::unique_ptr<bake::TileWriter> writer;
    bake::Pyramid pyramid;
    bake::TileFolder folder;
};

Shard parse_shard(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text, "/")) {
        const double number = parse_number(trim(part)).value_or(NAN);
        numbers.push_back(is_integer(number) && number >= 0 && number < 1e9 ? static_cast<int>(number) : -1);
    }
    if (numbers.size() != 2 || std::ranges::min(numbers) < 0)
        fail(ErrorKind::bad_value,
             "shard: '{}' will not do. It takes I/N, such as 0/8 for the first of eight.", text);
    const Shard shard = {numbers[0], numbers[1]};
    check_shard(shard);
    return shard;
}

Bake::Bake(const Recipe& recipe, const std::filesystem::path& folder, const BakeOptions& options,
           const Context& context, const RemarkListener& remark) {
    const StandardFloatMode mode;
    validate(options);
    job_ = std::make_shared<const Job>(recipe, folder, options, context, remark);
}

BakePlan Bake::plan(const Shard& shard) const {
    check_shard(shard);
    const bake::Pyramid& pyramid = job_->pyramid;
    BakePlan plan = {
        {static_cast<double>(pyramid.coarsest_level()), static_cast<double>(pyramid.finest_level())},
        job_->writer->spacing(pyramid.finest_level()),
        pyramid.size_of(shard)};
    std::int64_t checked_tiles = 0;
    pyramid.walk(shard, [&](const TileKey& key) {
        if (!job_->has_tile(key)) {
            ++plan.missing;
            plan.bytes += job_->writer->estimated_bytes(key);
        }
        // Stop at the limit, but not before one missing tile has given a size to extrapolate from.
        return ++checked_tiles < max_planned_tiles || plan.missing == 0;
    });
    if (checked_tiles == plan.tiles) return plan;
    // The walk stopped early. Assume that the remaining tiles are all missing, and of average size.
    plan.bytes +=
        plan.bytes / static_cast<double>(plan.missing) * static_cast<double>(plan.tiles - checked_tiles);
    plan.missing += plan.tiles - checked_tiles;
    return plan;
}

BakeReport Bake::run(const Shard& shard) const {
    const StandardFloatMode mode;
    const Job& job = *job_;
    const BakePlan planned = plan(shard);
    job.folder.require_space(planned.bytes);
    // Mark the folder as this recipe's, so that no bake of another one can write to it.
    job.folder.claim(job.recipe, job.context);

    BakeReport report;
    std::vector<TileKey> batch;
    job.pyramid.walk(shard, [&](const TileKey& key) {
        if (!job.has_tile(key)) batch.push_back(key);
        if (batch.size() < batch_per_thread * job.context.executor->concurrency()) return true;
        job.write(std::exchange(batch, {}), report);
        report_progress(
            job.context, "baking",
            static_cast<double>(report.tiles) / static_cast<double>(std::max(planned.missing, report.tiles)));
        return true;
    });
    job.write(batch, report);

    report.is_complete = job.is_complete(shard.count);
    if (!report.is_complete) return report;
    // List the finished levels while holding the lock. Otherwise a concurrent bake that saw fewer levels
    // could overwrite this index with its own.
    job.folder.while_locked(job.context, [&] {
        const std::set<int> levels = job.finished_levels();
        job.writer->write_index(job.folder.path(), levels, job.context);
        job.folder.remove_temporary_files(levels);
    });
    return report;
}

}  // namespace tafoni
