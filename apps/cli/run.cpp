#include "run.h"

#include <tafoni/core/simd.h>
#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/output/target.h>

#include "common_options.h"
#include "core/fail.h"
#include "monitor.h"
#include "output/names.h"
#include "parameter_options.h"
#include "reports.h"

#include <cstdio>

namespace tafoni::cli {
namespace {

std::vector<Output> outputs_in(const Arguments& arguments, const Recipe& recipe) {
    std::vector<Output> outputs;
    for (const GivenOption& given : arguments.options) {
        if (given.name == "output")
            outputs.emplace_back(parse_output(given.value)).force = arguments.has("force");
    }
    if (outputs.empty()) outputs.push_back(new_folder_for(recipe));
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

RunReport generate_and_save(Job job, const Arguments& arguments) {
    ConsoleMonitor monitor(arguments);
    const Context& context = monitor.context();
    const RemarkListener& remark = monitor.remark();
    RunReport report = {.generator = job.recipe.generator->name,
                        .threads = context.executor->concurrency(),
                        .simd = active_simd()};
    for (const std::string& text : job.remarks) remark(text);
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
    report.remarks = monitor.remarks();
    report.seconds = monitor.seconds();
    return report;
}

}  // namespace

void run(Job job, const Arguments& arguments) {
    const RunReport report = generate_and_save(std::move(job), arguments);
    if (arguments.has("json")) {
        fmt::print("{}", report_json(report));
    } else if (!arguments.has("quiet")) {
        fmt::print("{}", report_text(report));
    }
    // `shortfall` is an error message, set if the generator had no room for all the objects requested. The
    // files are kept, but the command fails.
    if (report.outcome.shortfall.empty()) return;
    std::fflush(stdout);
    throw Error(ErrorKind::out_of_room, report.outcome.shortfall);
}

}  // namespace tafoni::cli
