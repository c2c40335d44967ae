#include "cli/entry.h"
#include "cli/interrupt.h"
#include "viewer/modes.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

void view(cli::Words words) {
    std::optional<cli::ViewRequest> request = cli::read_view_request(words);
    if (!request) return;
    request->context.stop = cli::stop_on_interrupt();
    const cli::Job job = request->read_job();
    const Subject subject = make_subject(job.recipe, request->context);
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
    return tafoni::cli::enter(argc, argv, tafoni::viewer::view);
}
