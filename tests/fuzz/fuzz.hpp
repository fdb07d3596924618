// The libFuzzer entry point and shared helpers. Each fuzz target defines `test_one_input`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

void test_one_input(std::string_view data);

/// Prints `input` and aborts unless `condition` is true.
inline void abort_unless(bool condition, std::string_view input) {
    if (!condition) {
        std::cerr << "This input fails:\n" << input << '\n';
        std::abort();
    }
}

/// Removes and returns the last byte of `data`. Returns 0 if `data` is empty.
inline std::size_t pop_last_byte(std::string_view& data) {
    const std::size_t byte = data.empty() ? 0 : static_cast<unsigned char>(data.back());
    data.remove_suffix(data.empty() ? 0 : 1);
    return byte;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzz target is a single translation unit
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    test_one_input({reinterpret_cast<const char*>(data), size});
    return 0;
}
