#include <tafoni/output/bake.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/text.h"
#include "core/work.h"
#include "output/bake/folder.h"
#include "output/bake/format.h"
#include "output/names.h"

#include <cmath>

namespace tafoni {
namespace {

using namespace bake;

/// Enough that threads seldom wait for the last of a batch.
constexpr std::size_t batch_per_thread = 8;
/// A plan looks at the disk for each tile. Past so many, it takes the rest to be like those.
constexpr std::int64_t most_planned = 1'000'000;
constexpr int most_shards = 1'000'000;

bool is_whole(double number) {
    return number == std::floor(number);
}

void check(const Shard& shard) {
    if (shard.index >= 0 && shard.index < shard.count && shard.count <= most_shards) return;
    fail(ErrorKind::bad_value, "There is no shard {}/{}. Give I/N with I from 0 to N - 1, and N up to {}.",
         shard.index, shard.count, most_shards);
}

Pyramid pyramid_of(const Format& format, const Range& levels) {
    if (!is_whole(levels.low) || !is_whole(levels.high) || levels.high > format.finest_level()) {
        fail(ErrorKind::bad_value, "There are no levels {}..{}. Give whole numbers from 0 to {}.", levels.low,
             levels.high, format.finest_level());
    }
    const int high = static_cast<int>(levels.high);
    return {format.tiles_at(high), static_cast<int>(levels.low), high};
}

}  // namespace

struct Bake::Job {
    Job(Recipe given, const std::filesystem::path& path, const BakeOptions& options, Context how,
        const RemarkListener& remark)
        : recipe(std::move(given)),
          context(std::move(how)),
          ground(recipe, context, remark),
          format(options.format == TileFormat::tif ? geotiff_format(ground) : tiles_3d_format(ground)),
          pyramid(pyramid_of(*format,
                             options.levels.value_or(Range{0, static_cast<double>(ground.usual_level())}))),
          folder(path, options.format, ground.fingerprint()) {}

    [[nodiscard]] bool holds(const TileKey& key) const {
        throw_if_stopped(context);
        return folder.holds(format->file_of(key));
    }

    /// Each tile is one thread's work.
    void write(std::span<const TileKey> batch, BakeReport& report) const {
        const Context own = alone(context);
        const auto path_of = [&](const TileKey& key) { return folder.path() / format->file_of(key); };
        parallel_for(context, batch.size(), [&](std::size_t i) {
            write_shared(path_of(batch[i]),
                         [&](const auto& path) { format->write_tile(path, batch[i], own); });
        });
        report.tiles += std::ssize(batch);
        for (const TileKey& key : batch)
            report.bytes += static_cast<double>(std::filesystem::file_size(path_of(key)));
    }

    /// The last shards are looked at first, since they tend to be run last.
    [[nodiscard]] bool is_complete(int shards) const {
        for (int index = shards - 1; index >= 0; --index) {
            if (!pyramid.walk({index, shards}, std::bind_front(&Job::holds, this))) return false;
        }
        return true;
    }

    [[nodiscard]] bool is_finished(int level) const {
        // Most levels are never begun, and the finest have too many tiles to count.
        return std::filesystem::exists(folder.path() / level_folder(level)) &&
               Pyramid(format->tiles_at(level), level, level).walk({}, std::bind_front(&Job::holds, this));
    }

    /// Its own levels, and those that other bakes have finished.
    [[nodiscard]] std::set<int> finished_levels() const {
        std::set<int> levels;
        for (int level = 0; level <= format->finest_level(); ++level) {
            if ((level >= pyramid.low() && level <= pyramid.high()) || is_finished(level))
                levels.insert(level);
        }
        return levels;
    }

    Recipe recipe;
    Context context;
    Ground ground;
    std::unique_ptr<Format> format;
    Pyramid pyramid;
    Folder folder;
};

Shard parse_shard(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text, "/")) {
        const double number = parse_number(trim(part)).value_or(NAN);
        numbers.push_back(is_whole(number) && number >= 0 && number < 1e9 ? static_cast<int>(number) : -1);
    }
    if (numbers.size() != 2 || std::ranges::min(numbers) < 0)
        fail(ErrorKind::bad_value,
             "shard: '{}' will not do. It takes I/N, such as 0/8 for the first of eight.", text);
    const Shard shard = {numbers[0], numbers[1]};
    check(shard);
    return shard;
}

Bake::Bake(const Recipe& recipe, const std::filesystem::path& folder, const BakeOptions& options,
           const Context& context, const RemarkListener& remark) {
    const StandardFloatMode mode;
    validate(options);
    job_ = std::make_shared<const Job>(recipe, folder, options, context, remark);
}

BakePlan Bake::plan(const Shard& shard) const {
    check(shard);
    const Pyramid& pyramid = job_->pyramid;
    BakePlan plan = {{static_cast<double>(pyramid.low()), static_cast<double>(pyramid.high())},
                     job_->format->spacing(pyramid.high()),
                     pyramid.size_of(shard)};
    std::int64_t seen = 0;
    pyramid.walk(shard, [&](const TileKey& key) {
        if (!job_->holds(key)) {
            ++plan.missing;
            plan.bytes += job_->format->bytes_of(key);
        }
        return ++seen < most_planned || plan.missing == 0;
    });
    if (seen == plan.tiles) return plan;
    plan.bytes += plan.bytes / static_cast<double>(plan.missing) * static_cast<double>(plan.tiles - seen);
    plan.missing += plan.tiles - seen;
    return plan;
}

BakeReport Bake::run(const Shard& shard) const {
    const StandardFloatMode mode;
    const Job& job = *job_;
    const BakePlan planned = plan(shard);
    job.folder.require_space(planned.bytes);
    job.folder.claim(job.recipe, job.context);

    BakeReport report;
    std::vector<TileKey> batch;
    job.pyramid.walk(shard, [&](const TileKey& key) {
        if (!job.holds(key)) batch.push_back(key);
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
    // Or a bake that has seen fewer levels might write its index last.
    job.folder.while_locked(job.context, [&] {
        const std::set<int> levels = job.finished_levels();
        job.format->write_index(job.folder.path(), levels, job.context);
        job.folder.sweep(levels);
    });
    return report;
}

}  // namespace tafoni
