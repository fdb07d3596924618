// Runs a program repeatedly for tools/bench. Spawning from Python would add 10% to a short run.
// usage: bench-repeat COUNT PROGRAM [ARGUMENT]...   (standard input is rewound for each run)
#include <cstdlib>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv, char** environment) {
    for (auto remaining_count = argc > 2 ? std::strtol(argv[1], nullptr, 10) : 0;
         remaining_count > 0; --remaining_count) {
        pid_t child_pid = 0;
        int wait_status = 0;
        lseek(STDIN_FILENO, 0, SEEK_SET);
        if (posix_spawn(&child_pid, argv[2], nullptr, nullptr, argv + 2, environment) != 0 ||
            waitpid(child_pid, &wait_status, 0) != child_pid || wait_status != 0) {
            return 1;
        }
    }
}
