// Runs the program inside the test process, on files in memory.
#pragma once

#include "io/error.hpp"
#include "io/stream.hpp"
#include "program.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

struct InMemoryRunResult {
    /// Standard output and standard error, in the order written, followed by "exit STATUS".
    std::string output_and_status;
    std::string output_before_blocking; ///< The output written before the read that would block.
};

/// Simulates a pipe that has no data ready after `blocking_offset` bytes. A read at that offset
/// copies `result.output_and_status` to `result.output_before_blocking`, and then returns the next
/// bytes. If `blocking_offset` is `npos`, simulates a regular file instead.
class MemorySource final : public cli::Source {
public:
    MemorySource(std::string_view bytes, std::size_t blocking_offset, InMemoryRunResult& result)
        : bytes_(bytes), blocking_offset_(blocking_offset), result_(result) {}

    std::size_t read_bytes(std::span<char> buffer, std::uint64_t offset) override {
        if (would_block()) {
            result_.output_before_blocking = result_.output_and_status;
        }
        const std::string_view ready_bytes =
            offset < blocking_offset_ ? bytes_.substr(0, blocking_offset_) : bytes_;
        const std::size_t bytes_read =
            ready_bytes.copy(buffer.data(), buffer.size(), std::min(offset, ready_bytes.size()));
        if (is_pipe()) {
            read_offset_ = offset + bytes_read;
        }
        return bytes_read;
    }
    [[nodiscard]] bool would_block() const override { return read_offset_ == blocking_offset_; }
    [[nodiscard]] std::uint64_t get_seekable_size() const override {
        return is_pipe() ? 0 : bytes_.size();
    }

private:
    [[nodiscard]] bool is_pipe() const { return blocking_offset_ != std::string_view::npos; }

    std::string_view bytes_;
    std::size_t blocking_offset_;
    std::size_t read_offset_ = 0; ///< The end of the last read from a pipe; 0 for a regular file.
    InMemoryRunResult& result_;
};

class MemorySink final : public cli::Sink {
public:
    explicit MemorySink(std::string& text) : text_(text) {}
    void write_text(std::string_view text) override { text_ += text; }
    [[nodiscard]] bool is_terminal() const override { return false; }

private:
    std::string& text_;
};

struct InMemoryRunOptions {
    std::string pipe_file_name; ///< The name of the file to simulate as a pipe; empty for none.
    std::size_t blocking_offset = std::string_view::npos; ///< See `MemorySource`.
    const char* isa = ""; ///< The value of the environment variable `SUDOKU_ISA`.
};

/// Runs the program with `arguments`. `files` maps each file name to the bytes of the file.
inline InMemoryRunResult run_in_memory(std::vector<std::string> arguments,
                                       const std::map<std::string, std::string>& files,
                                       const InMemoryRunOptions& options = {}) {
    InMemoryRunResult result;
    MemorySink sink(result.output_and_status);
    const auto open_source = [&](const std::string& path) -> std::unique_ptr<cli::Source> {
        if (!files.contains(path)) {
            throw cli::RecordError{"No such file or directory"};
        }
        return std::make_unique<MemorySource>(
            files.at(path),
            path == options.pipe_file_name ? options.blocking_offset : std::string_view::npos,
            result);
    };
    arguments.insert(arguments.begin(), "sudoku-validator");
    std::vector<char*> argv(arguments.size());
    std::ranges::transform(arguments, argv.begin(), [](std::string& text) { return text.data(); });
    setenv("SUDOKU_ISA", options.isa, 1);
    const int exit_status = cli::run_program(argv, {open_source, sink, sink});
    unsetenv("SUDOKU_ISA");
    result.output_and_status += "exit " + std::to_string(exit_status);
    return result;
}
