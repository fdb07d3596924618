// Turns the blocks of a text file into records. A *title* is a line of words above a grid, and a
// *label* is the words before a grid on the same line. Both can pair a puzzle with its answer.
#pragma once

#include "input/input_options.hpp"
#include "input/record.hpp"
#include "io/line_buffer.hpp"
#include "text/assembler.hpp"
#include "text/names.hpp"

namespace cli {

class RecordBuilder {
public:
    RecordBuilder(LineBuffer& lines, const InputOptions& options)
        : lines_(lines), options_(options) {}

    /// `blocks` are one block, or the grids of one line.
    void add_blocks(std::span<const Block> blocks);
    void finish_file();

    [[nodiscard]] bool has_pending_puzzle() const {
        return pair_state_ == PairState::puzzle_pending;
    }

    std::vector<RecordOrError> records;    ///< the output; the caller clears it
    std::optional<RecordError> file_error; ///< follows `records`, and ends the file
    std::size_t record_end = 0;            ///< the file offset after the last grid of a record

private:
    /// Where the next line stands, which decides what words may be there.
    enum class Context : std::uint8_t {
        file_start,
        among_rows,           ///< any words but a message such as `No solution`
        among_one_line_grids, ///< only titles, each above its grid
    };

    enum class PairState : std::uint8_t {
        none,
        puzzle_pending, ///< `puzzle_` waits for its answer
        puzzle_emitted, ///< the last grid was titled as a puzzle, but the file has single grids
    };

    struct Title {
        std::string text;
        Position position;
    };

    /// The titles since the last grid.
    struct Titles {
        NameClass name_class = NameClass::none; ///< from the last paragraph
        Title first;                            ///< set only at the start of the file
        Title last;
        std::size_t last_end = 0;                  ///< the file offset after `last`
        std::optional<std::size_t> printed_offset; ///< of the title that `--select` prints
        std::optional<Title> unanswered; ///< a title that requires a grid, such as `Grid 2`
        bool may_end_file = true;        ///< `unanswered` is no error at the end of the file
    };

    void add_words(const Block& block);
    void add_title(std::string_view text, Position position);
    void add_missing_grid(const Title& line, const char* prefix, const char* suffix);
    void check_titles_above(const Block& grid);
    void add_grids(std::span<const Block> blocks);
    void flush_pending_puzzle();
    void add_record(const Block* puzzle, const Block& last, std::size_t text_begin,
                    std::optional<AnswerKind> kind = {});
    void add_error(RecordError error, bool ends_file = false);
    [[nodiscard]] std::string_view get_label(const Block& block) const;

    LineBuffer& lines_;
    const InputOptions& options_;
    Context context_ = Context::file_start;
    PairState pair_state_ = PairState::none;
    Block puzzle_; ///< its `border_begin` is where the text of `--select` starts
    Titles titles_;

    std::optional<bool> has_pairs_;                 ///< unset until the first valid record
    std::vector<std::string> numbered_title_words_; ///< such as `Grid` from `Grid 1`
    std::optional<std::uint64_t> declared_record_count_;
};

} // namespace cli
