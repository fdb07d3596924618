// Defines `main` for Catch2 version 2, in builds that cannot link the prebuilt Catch2 library.
#define CATCH_CONFIG_MAIN
#include "catch.hpp"
