// Tests `Console`, which writes reports, totals and the progress line.
#include "output/console.hpp"

#include "builders.hpp"
#include "catch.hpp"
#include "puzzles.hpp"

#include <cstdlib>
#include <string>
#include <string_view>

using namespace cli;
using namespace puzzles;

namespace {

struct StringSink final : Sink {
    std::string text;
    bool is_tty = false;

    void write_text(std::string_view appended_text) override { text += appended_text; }
    [[nodiscard]] bool is_terminal() const override { return is_tty; }
};

} // namespace

TEST_CASE("progress is written if stderr is a terminal, stdout is not, and TERM is not dumb") {
    const auto capture_progress = [](const char* term_value, bool is_stdout_terminal) {
        setenv("TERM", term_value, 1);
        StringSink standard_output;
        StringSink standard_error;
        standard_output.is_tty = is_stdout_terminal;
        standard_error.is_tty = true;
        const Options options = make_options({"--partial"});
        Console console(options, {nullptr, standard_output, standard_error},
                        Console::Clock::duration::zero());
        console.write_report(
            make_report(options, make_batch({easy_puzzle, duplicate_clue_puzzle, easy_puzzle})));
        console.finish_run();
        return standard_error.text;
    };
    CHECK(capture_progress("dumb", /*is_stdout_terminal=*/false).empty());
    CHECK(capture_progress("xterm", /*is_stdout_terminal=*/true).empty());
    CHECK(capture_progress("xterm", /*is_stdout_terminal=*/false) ==
          "\r\x1b[Ksudoku-validator: 3 records, 1 false\r\x1b[K");
}

TEST_CASE("--count -H prints the totals of a file when the file or the run ends") {
    StringSink sink;
    const Options options = make_options({"--count", "-H"});
    Console console(options, {nullptr, sink, sink});
    Batch batch = make_batch({solution, easy_puzzle});
    console.write_report(make_report(options, batch));
    CHECK(sink.text.empty());

    batch.is_last_in_file = true;
    console.write_report(make_report(options, batch));
    CHECK(sink.text == "in: true 2 false 2 error 0\n");

    batch.file_name = "next";
    batch.is_last_in_file = false;
    console.write_report(make_report(options, batch));
    console.finish_run();
    CHECK(sink.text == "in: true 2 false 2 error 0\nnext: true 1 false 1 error 0\n");
}
