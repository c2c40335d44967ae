// The entry point of tafoni-view, the program that `tafoni view` runs. It generates a subject (terrain, a
// planet, an asteroid belt or a model) from a recipe (a generator and its parameters), and then shows it in a
// window or records frames of it to files.
#include "cli/entry.h"
#include "platform/process.h"
#include "viewer/modes.h"

#include <fmt/format.h>

namespace tafoni::viewer {
namespace {

/// `words` are the command-line arguments.
void run_viewer(cli::CommandLine words) {
    std::optional<cli::ViewRequest> request = cli::read_view_request(words);
    if (!request) return;
    request->context.stop = platform::stop_on_interrupt();
    const cli::Job job = request->read_job();
    const Subject subject = make_subject(job.recipe, request->params, request->context);
    // Remarks are warnings for the user, from reading the recipe and from generating it.
    for (const auto& remarks : {job.remarks, subject.remarks}) {
        for (const std::string& remark : remarks) {
            if (!request->quiet) fmt::print(stderr, "Note: {}\n", remark);
        }
    }
    if (request->params.record.empty()) return show_in_window(subject, *request);
    record(subject, *request);
}

}  // namespace
}  // namespace tafoni::viewer

int main(int argc, char** argv) {
    return tafoni::cli::enter(argc, argv, tafoni::viewer::run_viewer);
}
