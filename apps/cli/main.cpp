// The `tafoni` program: dispatches to a generator's command (such as `tafoni terrain`) or to one of the fixed
// subcommands. `CommandLine` is a span of command-line arguments.
#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "entry.h"
#include "help.h"

#include <functional>

namespace tafoni::cli {
namespace {

struct Command {
    std::string_view name;
    std::string_view summary;
    std::function<void(CommandLine)> run;
};

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const Generator& generator : generators()) {
        commands.push_back({generator.name, generator.summary,
                            [&generator](CommandLine words) { generator_command(generator, words); }});
    }
    commands.push_back({"make", make_summary, make_command});
    commands.push_back({"view", view_summary, view_command});
    commands.push_back({"bake", bake_summary, bake_command});
    commands.push_back({"inspect", inspect_summary, inspect_command});
    commands.push_back({"presets", presets_summary, presets_command});
    return commands;
}

void print_overview(const std::vector<Command>& commands, const std::vector<Option>& options) {
    const std::string_view first = commands.front().name;
    const std::string generate = fmt::format("{} -o out/", first);
    const std::string explain = fmt::format("{} --help", first);
    const HelpPage page = {"",
                           "COMMAND",
                           "Natural worlds for games, from a seed",
                           {{generate, "the default set of files, with a preview and a recipe"},
                            {"make out/recipe.toml --seed 2 -o other/", "the same recipe with another seed"},
                            {explain, "a command's own examples and flags"}},
                           options};
    std::vector<HelpRow> rows;
    rows.reserve(commands.size());
    for (const Command& command : commands)
        rows.push_back({std::string(command.name), std::string(command.summary)});
    fmt::print("{}\nCommands:\n{}", help_text(page), rows_text(rows));
}

/// Arguments that do not start with a command can only ask for help or the version.
void print_help_or_version(const std::vector<Command>& commands, CommandLine words) {
    const std::vector<Option> options = {{.name = "version", .help = "Show the version"}, help_option()};
    if (words.size() > 1) {
        fail(ErrorKind::bad_value, "The command comes before any flag, as in 'tafoni {} {}'.",
             commands.front().name, words.front());
    }
    if (parse_arguments(options, words).has("version")) return fmt::print("tafoni {}\n", TAFONI_VERSION);
    print_overview(commands, options);
}

void dispatch(CommandLine words) {
    const std::vector<Command> commands = all_commands();
    if (words.empty() || words.front().starts_with('-')) return print_help_or_version(commands, words);
    if (words.front() == "help") {
        std::vector<std::string> reworded(words.begin() + 1, words.end());
        reworded.emplace_back("--help");
        return dispatch(reworded);
    }
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.name);
    // `choose` returns the name's index, or throws with a suggestion.
    commands[choose(words.front(), names, "command")].run(words.subspan(1));
}

}  // namespace
}  // namespace tafoni::cli

int main(int argc, char** argv) {
    return tafoni::cli::enter(argc, argv, tafoni::cli::dispatch);
}
