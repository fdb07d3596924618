// Connects the program to the file system and the standard streams.
#include "program.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) {
#ifdef M_MMAP_THRESHOLD
    // Keep buffers on the heap: one mmap and munmap per buffer is slower than checking a grid.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
    const int status = cli::run_program({argv, argv + argc}, cli::get_process_streams());
#ifdef SUDOKU_SKIP_EXIT_HANDLERS
    std::_Exit(status); // nothing is buffered, and exit handlers take 3% of a one-grid run
#endif
    return status;
}
