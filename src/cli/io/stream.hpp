// The interfaces through which the program reads and writes bytes. Tests implement them in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace cli {

/// A sequence of input bytes. Failures throw `RecordError`.
class Source {
public:
    virtual ~Source() = default;

    /// Reads the bytes at `offset`, and returns their count, or 0 at the end of input. Unless the
    /// source is seekable, `offset` must be where the previous read ended.
    virtual std::size_t read_bytes(std::span<char> buffer, std::uint64_t offset) = 0;
    /// Returns true if the next read would wait for input.
    [[nodiscard]] virtual bool would_block() const = 0;
    /// Returns the size in bytes if the source is seekable and supports concurrent reads. Returns 0
    /// otherwise.
    [[nodiscard]] virtual std::uint64_t get_seekable_size() const = 0;
};

/// A destination of output bytes. Failures throw `std::system_error`, except on standard error.
class Sink {
public:
    virtual ~Sink() = default;

    virtual void write_text(std::string_view text) = 0;
    [[nodiscard]] virtual bool is_terminal() const = 0;
    /// Closes the sink and reports deferred write errors, such as a full disk.
    virtual void close_file() {}
};

/// The program's access to input files and standard streams.
struct Streams {
    /// Opens a path, or standard input for `-`. Throws `RecordError`.
    std::function<std::unique_ptr<Source>(const std::string& path)> open_source;
    Sink& output;       ///< standard output
    Sink& error_output; ///< standard error
};

/// Returns the streams of this process. `open_source` throws `RecordError` if the input is the same
/// file as standard output.
Streams get_process_streams();

} // namespace cli
