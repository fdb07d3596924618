#include "input/field_reader.hpp"

#include "input/inference.hpp"
#include "input/json_reader.hpp"
#include "input/selector.hpp"

#include <format>
#include <map>

namespace cli {
namespace {

/// The maximum number of documents that `resolve_columns` searches for the selected fields.
constexpr std::size_t max_look_ahead_count = 10'000;

Documents read_documents(InputBuffer& input, const DetectedFormat& format) {
    return format.format == Format::json ? read_json_documents(input)
                                         : read_table_rows(input, format.schema);
}

/// Returns the match whose `item_path` is a prefix of `answer.item_path`, or null. A sole match
/// also qualifies if its `item_path` starts with `answer.item_path`. `matches` must be sorted by
/// `item_path`.
const FieldMatch* find_match_for_item_path(const std::vector<FieldMatch>& matches,
                                           const FieldMatch& answer) {
    if (matches.size() == 1 && matches[0].item_path.starts_with(answer.item_path)) {
        return matches.data();
    }
    const auto next =
        std::ranges::upper_bound(matches, answer.item_path, {}, &FieldMatch::item_path);
    return next != matches.begin() && answer.item_path.starts_with(next[-1].item_path) ? &next[-1]
                                                                                       : nullptr;
}

RawField get_field(const Document& document, const FieldMatch& match, std::string& storage) {
    const Node& node = document.nodes[match.node];
    if (node.kind == NodeKind::field) {
        return {document.get_bytes(match.node), node.encoding, match.node_position};
    }
    return {document.get_text(match.node, storage), FieldEncoding::plain, match.node_position};
}

class FieldReader {
public:
    explicit FieldReader(const InputOptions& options) : options_(options) {
        add_selectors(options.columns, std::nullopt);
        for (const std::string& path : options.id_fields) {
            id_selectors_.emplace_back(path, FieldPurpose::answer);
        }
    }

    /// Reads `documents` until the path and depth of every selector are known, or throws
    /// `RecordError`.
    [[gnu::cold]] void resolve_columns(Documents documents) {
        std::optional<RecordError> syntax_error;
        std::optional<RecordError> missing_field_error;
        for (std::size_t count = 0; const auto& document : documents) {
            if (!document) {
                syntax_error = syntax_error.value_or(document.error());
            } else if (try_resolve_columns(*document)) {
                return;
            } else if (!missing_field_error) {
                missing_field_error = explain_missing_columns(*document);
            }
            if (++count == max_look_ahead_count) {
                throw RecordError{missing_field_error ? *missing_field_error : *syntax_error};
            }
        }
        // If every document has a syntax error, return normally, so that the caller reports each
        // error.
        if (missing_field_error || !syntax_error) {
            throw missing_field_error.value_or(RecordError{"found no grid", {1}});
        }
    }

    /// Returns the answer field of each record in `document`, or an error if that is ambiguous.
    std::expected<std::span<const FieldMatch>, RecordError>
    select_answers(const Document& document) try {
        for (Selector& selector : selectors_) {
            selector.select_fields(document);
        }
        for (Selector& selector : id_selectors_) {
            selector.select_fields(document);
            std::ranges::sort(selector.matches, {}, &FieldMatch::item_path);
        }
        if (options_.columns.empty() && options_.role != FileRole::puzzles) {
            check_unselected_fields(document);
            check_new_keys_for_ambiguity(document);
        }
        if (selectors_.size() == 2 && selectors_[0].matches.size() > 1) {
            add_unanswered_puzzles(selectors_[0].matches, selectors_[1].matches);
        }
        return selectors_.back().matches;
    } catch (const RecordError& error) {
        return std::unexpected(error);
    }

    RecordOrError make_record(const Document& document, const FieldMatch& answer) {
        const auto report_missing_field = [&answer](const Selector& selector) {
            return std::unexpected<RecordError>(
                {selector.path.empty() ? "the record has no grid"
                                       : "the record has no field " + quote_text(selector.path),
                 answer.item_position});
        };
        Record record;
        const bool is_only_record = selectors_.back().matches.size() == 1;
        record.line = answer.item_position.line;
        record.document = &document;
        record.text = document.get_source_text(answer.item);
        record.is_whole_document = answer.item_path.empty();
        record.layout_sample =
            is_only_record && id_selectors_.empty() && !document.is_first_array_item
                ? document.bytes
                : "";
        record.answer =
            answer.is_missing ? RawField{} : get_field(document, answer, answer_storage_);
        record.has_puzzle = selectors_.size() == 2 && options_.role == FileRole::grids;
        if (record.has_puzzle) {
            const FieldMatch* const puzzle =
                find_match_for_item_path(selectors_[0].matches, answer);
            if (puzzle == nullptr || puzzle->is_missing) {
                return report_missing_field(selectors_[0]);
            }
            record.puzzle = get_field(document, *puzzle, puzzle_storage_);
        }

        for (std::string storage; const Selector& selector : id_selectors_) {
            const FieldMatch* const id = find_match_for_item_path(selector.matches, answer);
            if (id != nullptr && !id->is_missing) {
                record.id += document.get_text(id->node, storage);
            } else if (options_.role != FileRole::puzzles) {
                return report_missing_field(selector);
            }
            record.id += '\0';
        }
        if (answer.is_missing && !options_.has_free_form_answers()) {
            return report_missing_field(selectors_.back());
        }
        return record;
    }

private:
    /// `depth` is 0 if `paths` start at the root, and `std::nullopt` if their depth is unknown.
    void add_selectors(const std::vector<std::string>& paths, std::optional<std::size_t> depth) {
        for (const std::string& path : paths) {
            const bool is_puzzle = options_.role == FileRole::puzzles || &path != &paths.back();
            selectors_.emplace_back(path, is_puzzle ? FieldPurpose::puzzle : FieldPurpose::answer,
                                    depth);
        }
    }

    /// Returns true if every selector has matched a field in `document` or in an earlier document.
    bool try_resolve_columns(const Document& document) {
        for (const NodeIndex member : document.get_children(Document::root)) {
            if (contains_grid(document.get_key(member))) {
                throw document.make_error(
                    "a JSON key or column name contains a grid: grids must be values");
            }
        }
        if (options_.columns.empty()) {
            add_selectors(infer_columns(document, options_), 0);
        }
        bool is_resolved = !selectors_.empty();
        for (Selector& selector : selectors_) {
            is_resolved &= selector.resolve_depth(document);
        }
        // LLM batch APIs return results in any order, so pair answers with puzzles by `custom_id`.
        if (Selector selector{"custom_id", FieldPurpose::answer};
            is_resolved && id_selectors_.empty() && options_.role != FileRole::grids &&
            selector.resolve_depth(document)) {
            id_selectors_.push_back(selector);
        }
        return is_resolved;
    }

    [[nodiscard]] RecordError explain_missing_columns(const Document& document) const {
        std::string message = options_.has_free_form_answers()
                                  ? "found no field with an answer: name it with --columns"
                                  : "found no field with a grid";
        for (const Selector& selector : selectors_) {
            message = selector.depth ? message : "found no field " + quote_text(selector.path);
        }
        return document.make_error(message + describe_fields(document));
    }

    /// Throws if an unselected field has a grid, or has both a key such as `answer` and a value
    /// that is not a number or a Boolean.
    void check_unselected_fields(const Document& document) {
        is_selected_.assign(document.nodes.size(), 0);
        for (const Selector& selector : selectors_) {
            for (const FieldMatch& match : selector.matches) {
                is_selected_[match.node] = match.is_missing ? 0 : 1;
            }
        }
        for (NodeIndex index = 0; index < document.nodes.size();) {
            const Node& node = document.nodes[index];
            if (is_selected_[index] == 0 && node.kind == NodeKind::field && node.size != 0) {
                std::string storage;
                const std::string_view text = document.get_text(index, storage);
                const std::string_view key =
                    document.get_key(node.key_index != 0 ? index : node.parent);
                if (contains_grid(text) ||
                    (node.encoding != FieldEncoding::json_unquoted &&
                     is_answer_or_response(classify_name(key)) && !is_number_or_boolean(text))) {
                    throw document.make_error(
                        std::format("the field {} may hold the answer, but was not selected from "
                                    "the first record: choose with --columns",
                                    quote_text(key)),
                        index);
                }
            }
            // Skip a conversation's children, since its unselected messages may contain grids.
            index =
                node.is_text_value() || node.kind == NodeKind::conversation ? node.end : index + 1;
        }
    }

    /// Under `--grade`, the selected field may hold a reference solution. If `document.keys` has
    /// changed, calls `infer_columns` again, which throws if another field may be the response.
    void check_new_keys_for_ambiguity(const Document& document) {
        const FieldMatch& answer = selectors_.back().matches[0];
        if (options_.grade && !answer.is_missing && document.keys != last_checked_keys_ &&
            classify_name(selectors_.back().path) != NameClass::response &&
            find_grid_field(document, answer.node)) {
            infer_columns(document, options_);
            last_checked_keys_ = document.keys;
        }
    }

    /// Removes from `answers` each `is_missing` placeholder that has no puzzle, and appends a
    /// placeholder for each puzzle that has no element in `answers`. Sorts `puzzles`.
    static void add_unanswered_puzzles(std::vector<FieldMatch>& puzzles,
                                       std::vector<FieldMatch>& answers) {
        std::ranges::sort(puzzles, {}, &FieldMatch::item_path);
        std::map<NodeIndex, const FieldMatch*> unanswered; // in the document's order
        for (const FieldMatch& puzzle : puzzles) {
            unanswered.emplace(puzzle.node, &puzzle);
        }
        for (const FieldMatch& answer : answers) {
            if (const FieldMatch* const puzzle = find_match_for_item_path(puzzles, answer)) {
                unanswered.erase(puzzle->node);
            }
        }
        std::erase_if(answers, [&puzzles](const FieldMatch& answer) {
            return answer.is_missing && find_match_for_item_path(puzzles, answer) == nullptr;
        });
        for (const auto& [node, puzzle] : unanswered) {
            answers.emplace_back(*puzzle).is_missing = true;
        }
    }

    const InputOptions& options_;
    std::vector<Selector> selectors_; ///< one for the grid, or two for the puzzle and the answer
    std::vector<Selector> id_selectors_;
    std::vector<std::string> last_checked_keys_; ///< see `check_new_keys_for_ambiguity`
    std::vector<std::uint8_t> is_selected_;      ///< indexed by `NodeIndex`
    std::string puzzle_storage_;                 ///< backs `Record::puzzle` for a chat message
    std::string answer_storage_;                 ///< backs `Record::answer` for a chat message
};

} // namespace

std::generator<const RecordOrError&> read_table_or_json_records(InputBuffer& input,
                                                                const DetectedFormat& format,
                                                                const InputOptions& options) {
    FieldReader reader(options);
    input.set_checkpoint();
    reader.resolve_columns(read_documents(input, format));
    input.restore_checkpoint();

    for (const auto& document : read_documents(input, format)) {
        const auto answers =
            document.and_then(std::bind_front(&FieldReader::select_answers, &reader));
        if (!answers) {
            co_yield std::unexpected(answers.error());
            continue;
        }
        for (const FieldMatch& answer : *answers) {
            co_yield reader.make_record(*document, answer);
        }
    }
}

} // namespace cli
