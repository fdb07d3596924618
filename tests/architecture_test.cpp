// Checks the rules of docs/contributing.md for the files of src/cli.
#include "catch.hpp"
#include "shell.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace fs = std::filesystem;

TEST_CASE("files in the listed src directories include only the permitted project headers") {
    // Maps a directory to the subdirectories and headers of src that its files may include, besides
    // the directory itself. The library headers in sudoku/ are always permitted.
    const std::map<std::string, std::set<std::string>> allowed_includes{
        {"io", {}},
        {"text", {"io"}},
        {"input", {"text", "io"}},
        {"grading", {"input", "text", "io"}},
        {"fast_path", {"input", "text", "io"}},
        {"output", {"io", "batch.hpp", "options.hpp"}},
    };
    constexpr std::string_view include_prefix = "#include \"";
    for (const auto& [directory, allowed_names] : allowed_includes) {
        for (const fs::path& path : fs::directory_iterator(project_root / "src/cli" / directory)) {
            const std::string source = read_file(path);
            for (std::size_t offset = 0;
                 (offset = source.find(include_prefix, offset)) != std::string::npos;) {
                offset += include_prefix.size();
                const std::string top_level_name =
                    source.substr(offset, source.find_first_of("/\"", offset) - offset);
                CAPTURE(path, top_level_name);
                CHECK((top_level_name == directory || top_level_name == "sudoku" ||
                       allowed_names.contains(top_level_name)));
            }
        }
    }
}

TEST_CASE("each source file of the command but main.cpp is named for a header") {
    for (fs::path path : fs::recursive_directory_iterator(project_root / "src/cli")) {
        if (path.extension() == ".cpp" && path.filename() != "main.cpp") {
            CAPTURE(path);
            CHECK(fs::exists(path.replace_extension(".hpp")));
        }
    }
}
