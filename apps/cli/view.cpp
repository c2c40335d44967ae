// `tafoni view` hands over to a program of its own, so that no other command depends on OpenGL.
#include "commands.h"
#include "core/fail.h"
#include "view_request.h"

#include <unistd.h>

#include <cstring>

namespace tafoni::cli {

void view_command(Words words) {
    const std::optional<ViewRequest> request = read_view_request(words);
    if (!request) return;
    request->read_job();

    // Where the system does not say where this program is, the name stays bare and the PATH is searched.
    std::error_code ignored;
    const std::filesystem::path folder =
        std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    std::vector<std::string> command = {folder / "tafoni-view"};
    command.insert(command.end(), words.begin(), words.end());
    std::vector<char*> pointers(command.size() + 1);
    std::ranges::transform(command, pointers.begin(), [](std::string& word) { return word.data(); });
    execvp(pointers.front(), pointers.data());
    fail(ErrorKind::bad_output,
         "Cannot start {}: {}.\nIt is built where GLFW, Dear ImGui and epoxy are installed. Every other "
         "command "
         "works without it.",
         command.front(), std::strerror(errno));
}

}  // namespace tafoni::cli
