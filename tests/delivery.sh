#!/bin/sh
# Uses the library and the program as they reach a user, outside the checkout.
# usage: delivery.sh CHECK SOURCE-DIRECTORY BUILD-DIRECTORY COMPILER
set -eux
check=$1 source=$2 build=$3
export CXX="$4"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

needs() { command -v "$1" || exit 77; }
install_here() { cmake --install "$build" --prefix "$scratch/prefix"; }

# The consumer's source is a page's library example, whose last comment gives its output.
extract_example() { sed -n '/^```cpp$/,/^```$/p' "$source/$1" | sed '/^```/d' >example.cpp; }
extract_example README.md
prints_what_it_says() { test "$("$1")" = "$(sed -n 's|^// Prints: ||p' example.cpp)"; }

consume() {
    cmake -S "$source/tests/consumer" -B consumer -DEXAMPLE="$scratch/example.cpp" "$@"
    cmake --build consumer
    prints_what_it_says consumer/example
}

answers() {
    test "$("$@" "$source/data/cases/example.in")" = true
    test "$("$@" --unique --count "$source/data/forms/lines-solution-counts.txt" | head -n 1)" = "true 2"
    yes "$(cat "$source/data/forms/lines.txt")" | head -n 5000 | "$@" --count | grep -x "false 1000"
}

case $check in
program)
    install_here
    answers prefix/bin/sudoku-validator
    ;;
find_package)
    install_here
    for version in 1.0 2.0 3.0 4.0; do
        consume -DCMAKE_PREFIX_PATH="$scratch/prefix" -DREQUESTED_VERSION=$version
    done
    cmake consumer -DREQUESTED_VERSION=99.0 2>&1 | grep 'requested version'
    ;;
fetch_content)
    needs git
    git init -q repository
    (cd "$source" && cp -R CMakeLists.txt include src tests tools "$scratch/repository")
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm copy
    consume -DREPOSITORY="file://$scratch/repository" -DCOMMIT="$(git -C repository rev-parse HEAD)"
    test -z "$(find consumer -name sudoku-tests -o -name sudoku-judge.cpp -o -name CTestTestfile.cmake)"
    ;;
pkg_config)
    needs pkg-config
    install_here
    extract_example docs/library.md
    # shellcheck disable=SC2046 # one word for each flag
    "$CXX" -std=c++17 $(PKG_CONFIG_PATH=prefix/share/pkgconfig pkg-config --cflags sudoku-validator) \
        example.cpp -o example
    prints_what_it_says ./example
    ;;
windows_macros)
    # <windows.h> defines these macros, before or after the standard headers are included.
    printf '#define %s(a, b) macro_was_expanded\n' min max >macros
    grep -rh '^#include <[a-z_]*>' "$source/include" | sort -u >standard_headers
    for header in "$source"/include/sudoku/*.hpp; do echo "#include \"$header\""; done >headers
    cat standard_headers macros headers | "$CXX" -std=c++17 -I"$source/include" -fsyntax-only -x c++ -
    ;;
readme)
    needs git
    (cd "$source" && cp -R .gitignore data include src "$scratch")
    git init -q . && git add .
    first_command=$(sed -n '/^```sh$/{ n; p; q; }' "$source/README.md")
    test "$(sh -c "$first_command")" = true
    test -z "$(git status --porcelain | grep -v '^A ')"
    ;;
pages)
    needs bash
    install_here
    # Each option with its letter and value, such as "--threads N" and "-q, --quiet".
    prefix/bin/sudoku-validator --help | sed -n 's/^ \{2,6\}\(-.*\)/\1/p' | sed 's/  .*//' >usages
    grep -x -e '--threads N' usages
    sed -n '/^\.SH OPTIONS/,/^\.SH EXIT/{ /^\.TP/{ n; s/\\f.//g; s/\\-/-/g; p; }; }' \
        prefix/share/man/man1/sudoku-validator.1 | diff - usages
    grep '^\.TH .* 1 "20[0-9-]\{8\}"' prefix/share/man/man1/sudoku-validator.1
    test -z "$(grep '\\fI[a-z.]\{1,\}/' prefix/share/man/man1/sudoku-validator.1)" # no relative path
    completions() {
        bash -c '. prefix/share/bash-completion/completions/sudoku-validator
            COMP_WORDS=(sudoku-validator "$@") COMP_CWORD=$#
            compopt() { echo no files; }
            _sudoku_validator; printf "%s\n" "${COMPREPLY[@]}"' bash "$@"
    }
    test "$(completions -- | sed 1d)" = "$(grep -o -e '--[a-z-]*' usages)"
    test "$(completions --color = n | sed 1d)" = never
    test "$(completions --threads '')" = "no files"
    test -z "$(completions --puzzle '')$(completions grid)"
    for file in sudoku-judge.cpp sudoku-leetcode.cpp; do
        cmp "prefix/share/sudoku-validator/$file" "$build/$file"
    done
    ;;
links)
    install_here
    find prefix -name '*.md' | while read -r page; do
        grep -o '](\([^)#:]*\)[)#]' "$page" | sed "s|^](|${page%/*}/|; s/.\$//"
    done >targets
    grep /docs/library.md targets
    xargs ls -d <targets
    ;;
archive)
    cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
    tar -xzf packages/*.tar.gz --strip-components 1
    answers bin/sudoku-validator
    ;;
deb)
    needs dpkg-deb
    cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
    dpkg-deb --extract packages/*.deb .
    answers usr/bin/sudoku-validator
    ldd usr/bin/sudoku-validator || grep libstdc++ usr/share/doc/sudoku-validator/copyright
    ;;
lintian)
    needs lintian
    cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
    lintian --fail-on error packages/*.deb
    ;;
older_processors)
    # qemu has no AVX-512 to take away, so the source must show that each feature is asked for.
    header=$source/include/sudoku/detail/cpu_features.hpp
    features=$(grep -o 'AVX.*gnu::target("[^"]*' "$header" | cut -d '"' -f 2 | tr , ' ')
    for feature in ${features:?}; do grep -qiw "bit_$feature" "$header"; done
    needs qemu-x86_64
    [ "$(uname -m)" = x86_64 ] || exit 77
    export GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 # its memchr for AVX2 takes BMI1 for granted
    for processor in qemu64 max,-xsave max,-avx2 max,-popcnt max,-bmi1 max,-bmi2; do
        answers qemu-x86_64 -cpu $processor "$build/sudoku-validator"
    done
    ;;
*) exit 2 ;;
esac
