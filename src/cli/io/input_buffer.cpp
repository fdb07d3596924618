#include "io/input_buffer.hpp"

#include <cstring>
#include <new>
#include <tuple>

namespace cli {

InputBuffer::InputBuffer(std::unique_ptr<Source> source, std::function<void()> before_blocking)
    : source_(std::move(source)), before_blocking_(std::move(before_blocking)) {
    reserve_space();
}

void InputBuffer::reserve_space() {
    // The next read starts at a cache line, since the kernel's copy is slow at some other offsets.
    constexpr std::size_t cache_line_size = 64;
    if (read_cursor_.index >= cache_line_size && checkpoint_count_ == 0) {
        const std::string_view bytes = get_bytes();
        read_cursor_.index =
            -reinterpret_cast<std::uintptr_t>(storage_.get() + bytes.size()) % cache_line_size;
        end_index_ = read_cursor_.index + bytes.size();
        std::memmove(storage_.get() + read_cursor_.index, bytes.data(), bytes.size());
    }
    if (capacity_ - end_index_ < read_size) {
        const std::size_t capacity = end_index_ + std::max(end_index_ / 2, 2 * read_size);
        auto* const bytes =
            static_cast<char*>(std::realloc(storage_.get(), capacity + padding_size));
        if (bytes == nullptr) {
            throw std::bad_alloc();
        }
        std::ignore = storage_.release();
        storage_.reset(bytes);
        capacity_ = capacity;
    }
}

bool InputBuffer::read_more() {
    const std::size_t buffered_size = get_bytes().size();
    if (buffered_size > size_limit.byte_count) {
        throw RecordError{std::string(size_limit.message), read_cursor_.position};
    }
    if (is_at_end_) {
        return false;
    }
    if (source_->would_block()) {
        before_blocking_();
    }
    reserve_space();
    // Hold at most `size_limit.byte_count + 1` bytes, so that the size error does not depend on how
    // many bytes each read returns.
    const std::size_t requested_size =
        std::min(read_size, size_limit.byte_count + 1 - buffered_size);
    const std::size_t bytes_read = source_->read_bytes(
        {storage_.get() + end_index_, requested_size}, read_cursor_.file_offset + buffered_size);
    end_index_ += bytes_read;
    is_at_end_ = bytes_read == 0;
    return !is_at_end_;
}

LineSpan InputBuffer::read_line(std::size_t offset) {
    const std::size_t end = read_until(offset, '\n', '\r');
    if (get_bytes().substr(end) == "\r") {
        read_more(); // an LF may follow
    }
    return make_line_span(get_bytes(), offset, end);
}

} // namespace cli
