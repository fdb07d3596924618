#include "shell.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <sys/wait.h>
#include <system_error>

std::filesystem::path create_temporary_directory() {
    std::string path = std::filesystem::temp_directory_path() / "sudoku-test-XXXXXX";
    if (mkdtemp(path.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "mkdtemp " + path);
    }
    return path;
}

std::ostream& operator<<(std::ostream& stream, const CommandResult& result) {
    return stream << "exit status " << result.exit_status << "\nstdout: " << result.standard_output
                  << "\nstderr: " << result.standard_error;
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot open " + path.string());
    }
    std::ostringstream contents;
    contents << file.rdbuf();
    return contents.str();
}

CommandResult run_shell(std::string_view command, std::string_view input) {
    const std::filesystem::path directory = create_temporary_directory();
    std::filesystem::create_directory(directory / "scratch");
    std::ofstream(directory / "stdin", std::ios::binary) << input;
    std::ofstream(directory / "script")
        << "TEST_TMPDIR=$PWD/scratch PATH='" SUDOKU_PROGRAM_DIR "':$PATH\ncd '" SUDOKU_ROOT "'\n"
        << command << '\n';
    const std::string launch_command =
        "cd '" + directory.string() + "' && sh script <stdin >stdout 2>stderr";
    const int wait_status = std::system(launch_command.c_str());
    constexpr int signal_status_base = 128; // POSIX shells add 128 to the signal number
    CommandResult result{
        .standard_output = read_file(directory / "stdout"),
        .standard_error = read_file(directory / "stderr"),
        .exit_status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                              : signal_status_base + WTERMSIG(wait_status),
    };
    std::filesystem::remove_all(directory);
    return result;
}
