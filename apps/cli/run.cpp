#include "run.h"

#include <tafoni/core/simd.h>
#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/output/target.h>

#include "common_options.h"
#include "core/fail.h"
#include "monitor.h"
#include "output/names.h"
#include "output/seed_list.h"
#include "output/seed_sheet.h"
#include "parameter_options.h"
#include "reports.h"

#include <algorithm>
#include <cstdio>

namespace tafoni::cli {
namespace {

std::vector<Output> outputs_in(const Arguments& arguments, const Recipe& recipe) {
    std::vector<Output> outputs;
    for (const GivenOption& given : arguments.options) {
        if (given.name == "output")
            outputs.emplace_back(parse_output(given.value)).force = arguments.has("force");
    }
    if (outputs.empty())
        outputs.push_back(arguments.has("seeds") ? new_sheet_for(recipe) : new_folder_for(recipe));
    return outputs;
}

/// Runs the generator. If all the parameters came from a recipe file, a bad value is blamed on that file.
Product make_product(const Job& job, const Context& context) {
    try {
        return job.recipe.generator->make(job.recipe.parameters, context);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::bad_value || job.file_to_blame.empty()) throw;
        fail(ErrorKind::bad_input, "{}: {}", job.file_to_blame, error.what());
    }
}

void save_result(Job& job, const Arguments& arguments, const ConsoleMonitor& monitor, RunReport& report) {
    const Context& context = monitor.context();
    const RemarkListener& remark = monitor.remark();
    const auto target = command_options<Target>(arguments);
    read_inputs(job.recipe.parameters, remark, context);
    // Reset saved automatic values that no longer suit the parameters, and then fit the terrain's resolution
    // to the target engine.
    choose_again(job.recipe, remark, context);
    fit_window(job.recipe, target, remark);
    const Product product = make_product(job, context);
    for (const std::string& text : product.remarks) remark(text);
    report.delivery =
        save_for(target, job.recipe, product, outputs_in(arguments, job.recipe), context, remark);
    report.outcome = product.outcome(context);
}

std::vector<std::string> seeds_in(const Arguments& arguments, const Recipe& recipe) {
    const std::vector<Setting> settings = settings_in(arguments, recipe.generator->defaults);
    if (std::ranges::count(settings, seed_path_of(recipe), &Setting::path) > 0) {
        fail(ErrorKind::bad_value,
             "Give either --seed, for one result, or --seeds, for a contact sheet, but not both.");
    }
    return parse_seeds(arguments.last("seeds").value());
}

void save_sheets(Job& job, const Arguments& arguments, const ConsoleMonitor& monitor, RunReport& report) {
    const std::vector<std::string> seeds = seeds_in(arguments, job.recipe);
    const auto target = command_options<Target>(arguments);
    read_inputs(job.recipe.parameters, monitor.remark(), monitor.context());
    SeedSheets sheets = save_seed_sheets(job.recipe, seeds, target, outputs_in(arguments, job.recipe),
                                         monitor.context(), monitor.remark());
    report.delivery = {std::move(sheets.files)};
    report.outcome = std::move(sheets.outcome);
}

RunReport generate_and_save(Job& job, const Arguments& arguments) {
    ConsoleMonitor monitor(arguments);
    RunReport report = {.generator = job.recipe.generator->name,
                        .threads = monitor.context().executor->concurrency(),
                        .simd = active_simd()};
    for (const std::string& text : job.remarks) monitor.remark()(text);
    (arguments.has("seeds") ? save_sheets : save_result)(job, arguments, monitor, report);
    report.remarks = monitor.remarks();
    report.seconds = monitor.seconds();
    return report;
}

/// A line of the summary has room for few facts, so it leaves out those that all the seeds share.
void drop_shared_facts(std::vector<std::vector<Fact>>& items) {
    const std::vector<Fact> first = items.front();
    for (const Fact& fact : std::span(first).subspan(1)) {
        const auto is_same = [&](const Fact& other) {
            return other.name == fact.name && other.value == fact.value;
        };
        const auto has_it = [&](const std::vector<Fact>& item) { return std::ranges::any_of(item, is_same); };
        if (!std::ranges::all_of(items, has_it)) continue;
        for (std::vector<Fact>& item : items) std::erase_if(item, is_same);
    }
    std::erase_if(items, [](const std::vector<Fact>& item) { return item.size() == 1; });
}

}  // namespace

void run(Job job, const Arguments& arguments) {
    RunReport report = generate_and_save(job, arguments);
    if (arguments.has("json")) {
        fmt::print("{}", report_json(report));
    } else if (!arguments.has("quiet")) {
        if (arguments.has("seeds")) drop_shared_facts(report.outcome.items);
        fmt::print("{}", report_text(report));
    }
    // `shortfall` is an error message, set if the generator had no room for all the objects requested. The
    // files are kept, but the command fails.
    if (report.outcome.shortfall.empty()) return;
    std::fflush(stdout);
    throw Error(ErrorKind::out_of_room, report.outcome.shortfall);
}

}  // namespace tafoni::cli
