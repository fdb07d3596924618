// Tests the escaping of untrusted text for error messages and JSON output.
#include "io/escape.hpp"

#include "catch.hpp"

#include <string>

using namespace cli;

TEST_CASE("quote_text keeps printable text and escapes control characters") {
    CHECK(quote_text("naïve 数独 🙂") == "'naïve 数独 🙂'");
    CHECK(quote_text("a\x1B[2J\n\x7F") == R"('a\x1b[2J\x0a\x7f')");
    CHECK(quote_text("\xC2\x9B") == R"('\xc2\x9b')"); // U+009B, the control sequence introducer
    // U+202E, the right-to-left override
    CHECK(quote_text(std::string{'\xE2', '\x80', '\xAE'}) == R"('\xe2\x80\xae')");
}

TEST_CASE("quote_text truncates after the UTF-8 character that contains the 24th byte") {
    CHECK(quote_text(std::string(23, 'a') + "éé") == '\'' + std::string(23, 'a') + "é...'");
}

TEST_CASE("escape_file_name replaces all but the last 255 bytes with an ellipsis") {
    CHECK(escape_file_name(std::string(1000, 'a') + "/b") == "..." + std::string(253, 'a') + "/b");
}

TEST_CASE("escape_text and quote_json do not truncate") {
    const std::string text(1000, 'a');
    CHECK(escape_text(text) == text);
    CHECK(quote_json(text) == '"' + text + '"');
}

TEST_CASE("escape_text keeps valid UTF-8 sequences of 2 to 4 bytes, and escapes invalid UTF-8") {
    for (const std::string valid_utf8 : {"\xC2\xA0", "\xDF\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF",
                                         "\xEE\x80\x80", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"}) {
        CHECK(escape_text(valid_utf8) == valid_utf8);
    }
    for (const std::string invalid_utf8 :
         {"\x80", "\xC1\xBE", "\xC3\xC3", "\xE0\x9F\xBF", "\xE1\x80", "\xED\xA0\x80",
          "\xED\xBF\xBF", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80"}) {
        CHECK(escape_text(invalid_utf8).size() == 4 * invalid_utf8.size()); // \xNN per byte
    }
}

TEST_CASE("quote_json escapes quotes and control characters, and replaces invalid UTF-8") {
    CHECK(quote_json("é\"\\\t\xFF\xF4\x90\x80\x80") ==
          R"("é\"\\\u0009\ufffd\ufffd\ufffd\ufffd\ufffd")");
}
