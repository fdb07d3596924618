// Tests output that depends on a terminal: colour, and the message that suggests --partial. In
// data/forms, rows-unspaced.txt has an invalid grid, and the grids of clues.txt have empty cells.
#include "catch.hpp"
#include "shell.hpp"

#include <array>
#include <cstdlib>
#include <fcntl.h>
#include <string>
#include <unistd.h>

namespace {

constexpr const char* ansi_bold_red = "\x1b[1;31m";

/// Runs `command` in data/forms, and returns the bytes written to the pseudoterminal `$TTY`.
std::string capture_terminal_output(const std::string& command) {
    const int master_fd = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((master_fd >= 0 && grantpt(master_fd) == 0 && unlockpt(master_fd) == 0));
    run_shell("cd data/forms; unset NO_COLOR; export TERM=xterm; TTY=" +
              std::string(ptsname(master_fd)) + "; " + command);
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t bytes_read = 0;
         (bytes_read = read(master_fd, buffer.data(), buffer.size())) > 0;) {
        text.append(buffer.data(), static_cast<std::size_t>(bytes_read));
    }
    close(master_fd);
    return text;
}

} // namespace

TEST_CASE("output is coloured only on a terminal, unless NO_COLOR, TERM or --color overrides it") {
    const std::string command = "sudoku-validator --explain rows-unspaced.txt ";
    const std::string uncolored_output = capture_terminal_output(command + "| cat >$TTY");
    CHECK(uncolored_output.starts_with("false"));
    CHECK_FALSE(contains(uncolored_output, "\x1b"));
    CHECK(capture_terminal_output("NO_COLOR=1 " + command + ">$TTY") == uncolored_output);
    CHECK(capture_terminal_output("TERM=dumb " + command + ">$TTY") == uncolored_output);
    CHECK(capture_terminal_output(command + "--color never >$TTY") == uncolored_output);
    CHECK(contains(capture_terminal_output(command + ">$TTY"), ansi_bold_red));
    CHECK(contains(capture_terminal_output(command + "--color always | cat >$TTY"), ansi_bold_red));
}

TEST_CASE("--partial is suggested once on a terminal, only if empty cells make a verdict false") {
    CHECK(capture_terminal_output("sudoku-validator clues.txt clues.txt 2>$TTY") ==
          "sudoku-validator: hint: a grid with empty cells is false; --partial allows them\r\n");
    for (const std::string arguments : {"--partial clues.txt", "--unique clues.txt", "-q clues.txt",
                                        "--print line clues.txt", "lines.txt"}) {
        CAPTURE(arguments);
        CHECK(capture_terminal_output("sudoku-validator 2>$TTY " + arguments).empty());
    }
}
