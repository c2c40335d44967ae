// `tafoni view` hands over to a separate program, tafoni-view, so that no other command depends on OpenGL.
#include "commands.h"
#include "core/fail.h"
#include "platform/process.h"
#include "platform/utf8.h"
#include "view_request.h"

namespace tafoni::cli {

void view_command(CommandLine words) {
    // Check the arguments and the recipe here first. There is no request if they only asked for help.
    const std::optional<ViewRequest> request = read_view_request(words);
    if (!request) return;
    request->read_job();

    std::vector<std::string> command = {to_utf8(platform::program_beside_this("tafoni-view"))};
    command.insert(command.end(), words.begin(), words.end());
    const std::error_code error = platform::replace_process(command);
    fail(ErrorKind::bad_output,
         "Cannot start {}: {}.\nBuild it with scripts/run view, which needs GLFW, Dear ImGui and epoxy. "
         "Every other command works without it.",
         command.front(), error.message());
}

}  // namespace tafoni::cli
