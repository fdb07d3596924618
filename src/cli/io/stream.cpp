// `Source` and `Sink` on POSIX file descriptors. Retries after `EINTR` and `EAGAIN`, and continues
// after a partial write.
#include "io/stream.hpp"

#include "io/error.hpp"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace cli {
namespace {

/// Returns true if `event`, a hang-up or an error occurs within `timeout_ms`; -1 means no timeout.
bool poll_descriptor(int descriptor, std::int16_t event, int timeout_ms) {
    pollfd request{descriptor, event, 0};
    return poll(&request, 1, timeout_ms) > 0;
}

/// Returns true if `errno` is `EINTR` or `EAGAIN`. For `EAGAIN`, first waits for `event`.
bool wait_if_retryable(int descriptor, std::int16_t event) {
    if (errno == EAGAIN) {
        poll_descriptor(descriptor, event, -1);
        return true;
    }
    return errno == EINTR;
}

class FileSource final : public Source {
public:
    explicit FileSource(const std::string& path)
        : is_standard_input_(path == "-"),
          descriptor_(is_standard_input_ ? STDIN_FILENO
                                         : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0) {
            throw RecordError{std::generic_category().message(errno)};
        }
        if (fstat(descriptor_, &file_status_) == 0 && S_ISREG(file_status_.st_mode)) {
            start_offset_ = is_standard_input_ ? lseek(descriptor_, 0, SEEK_CUR) : 0;
        }
    }
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;

    ~FileSource() override {
        if (!is_standard_input_) {
            close(descriptor_);
        } else if (is_seekable()) {
            // Mark standard input as consumed: `pread` does not advance the shared file offset.
            lseek(descriptor_, 0, SEEK_END);
        }
    }

    std::size_t read_bytes(std::span<char> buffer, std::uint64_t offset) override {
        const off_t file_offset = start_offset_ + static_cast<off_t>(offset);
        ssize_t count = 0;
        while ((count = is_seekable()
                            ? pread(descriptor_, buffer.data(), buffer.size(), file_offset)
                            : read(descriptor_, buffer.data(), buffer.size())) < 0) {
            if (!wait_if_retryable(descriptor_, POLLIN)) {
                throw RecordError{std::generic_category().message(errno)};
            }
        }
#ifdef F_SETPIPE_SZ
        // If one read returns the default pipe capacity of 64 KiB, raise the capacity to 1 MiB.
        if (!is_seekable() && count >= 1 << 16 && !std::exchange(is_pipe_enlarged_, true)) {
            fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
        }
#endif
        return static_cast<std::size_t>(count);
    }

    [[nodiscard]] bool would_block() const override {
        return !is_seekable() && !poll_descriptor(descriptor_, POLLIN, 0);
    }

    [[nodiscard]] std::uint64_t get_seekable_size() const override {
        return is_seekable() && file_status_.st_size > start_offset_
                   ? static_cast<std::uint64_t>(file_status_.st_size - start_offset_)
                   : 0;
    }

    [[nodiscard]] bool is_same_file_as_output() const {
        struct stat output{};
        return is_seekable() && descriptor_ != STDOUT_FILENO &&
               fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file_status_.st_dev &&
               output.st_ino == file_status_.st_ino;
    }

private:
    [[nodiscard]] bool is_seekable() const { return start_offset_ >= 0; }

    bool is_standard_input_;
    int descriptor_;
    bool is_pipe_enlarged_ = false;
    struct stat file_status_{};
    off_t start_offset_ = -1; ///< the file offset of the first byte; negative if not seekable
};

class FileSink final : public Sink {
public:
    explicit FileSink(int descriptor) : descriptor_(descriptor) {}

    void write_text(std::string_view text) override {
        while (!text.empty()) {
            const ssize_t count = write(descriptor_, text.data(), text.size());
            if (count >= 0) {
                text.remove_prefix(static_cast<std::size_t>(count));
            } else if (!wait_if_retryable(descriptor_, POLLOUT)) {
                return handle_write_error();
            }
        }
    }

    [[nodiscard]] bool is_terminal() const override { return isatty(descriptor_) == 1; }

    void close_file() override {
        // Ignore `EBADF`: if the descriptor was never open, `write_text` has reported any failed
        // write.
        if (close(descriptor_) != 0 && errno != EBADF && errno != EINTR) {
            handle_write_error();
        }
    }

private:
    /// Throws `std::system_error` for `errno`. Ignores a failure to write to standard error.
    void handle_write_error() const {
        if (descriptor_ != STDERR_FILENO) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
    }

    int descriptor_;
};

std::unique_ptr<Source> open_file(const std::string& path) {
    auto source = std::make_unique<FileSource>(path);
    if (source->is_same_file_as_output()) {
        throw RecordError{"the input file is also the output"};
    }
    return source;
}

} // namespace

Streams get_process_streams() {
    static FileSink output(STDOUT_FILENO);
    static FileSink error_output(STDERR_FILENO);
    return {open_file, output, error_output};
}

} // namespace cli
