name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    defaults:
      run:
        shell: bash -el {0} # a login shell activates the environment
    steps:
      - uses: actions/checkout@v7
      - name: Install GCC 16, CMake 4.4 and Catch2
        uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: toolchain
          create-args: gxx=16 sysroot_linux-64=2.34 cmake=4.4 make catch2
      - run: tools/test release -DCMAKE_PREFIX_PATH="$CONDA_PREFIX"
