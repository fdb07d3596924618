// Buffers one input file. Only this class handles partial reads.
#pragma once

#include "io/error.hpp"
#include "io/scan.hpp"
#include "io/stream.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace cli {

/// The maximum number of unconsumed bytes in an `InputBuffer`, and the message if it is exceeded.
struct SizeLimit {
    std::size_t byte_count;
    std::string_view message;
};

inline constexpr SizeLimit record_size_limit{std::size_t{16} << 20U,
                                             "the line or record is longer than 16 MiB"};
inline constexpr SizeLimit document_size_limit{
    std::size_t{1} << 30U, "the JSON document or --grade text file is longer than 1 GiB"};

/// Holds the bytes that have been read and not yet consumed. Offsets are relative to `get_bytes()`.
/// A read may invalidate earlier views, and throws `RecordError` if the buffered bytes exceed
/// `size_limit`.
class InputBuffer {
public:
    /// The number of readable bytes after the end of `get_bytes()`. Their values are unspecified.
    static constexpr std::size_t padding_size = 64;
    /// Large enough to amortise a system call, and small enough to stay in the L2 cache.
    static constexpr std::size_t read_size = std::size_t{128} << 10U;

    /// `before_blocking` is called before each read that would wait for input.
    InputBuffer(std::unique_ptr<Source> source, std::function<void()> before_blocking);

    [[nodiscard]] std::string_view get_bytes() const {
        return {storage_.get() + read_cursor_.index, end_index_ - read_cursor_.index};
    }
    [[nodiscard]] Position get_position(std::size_t offset = 0) const {
        return advance_position(read_cursor_.position, get_bytes().substr(0, offset));
    }
    [[nodiscard]] std::uint64_t get_file_offset() const { return read_cursor_.file_offset; }
    [[nodiscard]] const std::shared_ptr<Source>& get_source() const { return source_; }

    /// Reads more bytes, and returns false at the end of input.
    bool read_more();

    /// Reads until there is a byte at `offset`, and returns false if the input ends first.
    bool ensure_byte(std::size_t offset) {
        while (offset >= get_bytes().size()) {
            if (!read_more()) {
                return false;
            }
        }
        return true;
    }

    /// Returns the byte at `offset`, or `end_marker` at the end of input.
    char peek_byte(std::size_t offset, char end_marker = '\0') {
        return ensure_byte(offset) ? get_bytes()[offset] : end_marker;
    }

    /// Returns the offset of the first of `delimiters` at or after `offset`, reading more bytes as
    /// needed. Returns the offset of the end of input if there is no such delimiter.
    [[gnu::always_inline]] std::size_t read_until(std::size_t offset, auto... delimiters) {
        do {
            offset = find_any(get_bytes(), offset, delimiters...);
        } while (offset == get_bytes().size() && read_more());
        return offset;
    }

    /// Reads the complete line that starts at `offset`. If `offset` is the end of input, returns an
    /// empty span for which `LineSpan::is_eof()` is true.
    LineSpan read_line(std::size_t offset);

    /// Discards the first `byte_count` bytes. Views of them stay valid until the next read.
    void consume_bytes(std::size_t byte_count) {
        consume_bytes(byte_count, get_position(byte_count));
    }

    /// Discards `byte_count` bytes that end at `end_position`, without scanning them. `byte_count`
    /// may exceed the buffered bytes if the source is seekable.
    void consume_bytes(std::size_t byte_count, Position end_position) {
        read_cursor_ = {std::min(read_cursor_.index + byte_count, end_index_),
                        read_cursor_.file_offset + byte_count, end_position};
    }

    class Checkpoint;

    SizeLimit size_limit = record_size_limit;

private:
    struct ReadCursor {
        std::size_t index = 0; ///< the index in `storage_`
        std::uint64_t file_offset = 0;
        Position position{1, 1};
    };

    /// Compacts or grows `storage_` so that `read_size` bytes fit after `end_index_`.
    void reserve_space();

    std::shared_ptr<Source> source_;
    std::function<void()> before_blocking_;
    /// Allocated with `realloc`, which can grow a large block without a copy.
    std::unique_ptr<char, void (*)(void*)> storage_{nullptr, std::free};
    std::size_t capacity_ = 0; ///< the size of `storage_`, excluding `padding_size`
    ReadCursor read_cursor_;   ///< the location of the first unconsumed byte
    std::size_t checkpoint_count_ = 0;
    std::size_t end_index_ = 0; ///< the index in `storage_` after the last byte read
    bool is_at_end_ = false;
};

/// Retains all bytes from the current read position on, and rewinds to it on destruction.
class InputBuffer::Checkpoint {
public:
    explicit Checkpoint(InputBuffer& input) : input_(input), cursor_(input.read_cursor_) {
        ++input_.checkpoint_count_;
    }
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;
    ~Checkpoint() {
        input_.read_cursor_ = cursor_;
        --input_.checkpoint_count_;
    }

private:
    InputBuffer& input_;
    ReadCursor cursor_;
};

} // namespace cli
