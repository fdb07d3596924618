#include "input/field_reader.hpp"

#include "input/inference.hpp"
#include "input/json_reader.hpp"
#include "input/selector.hpp"

#include <map>

namespace cli {
namespace {

/// The maximum number of documents that `resolve_columns` searches for the selected fields.
constexpr std::size_t max_look_ahead_count = 10'000;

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

RawField get_field(const Document& document, const FieldMatch& match, FieldSyntax syntax,
                   std::string& storage) {
    const Node& node = document.nodes[match.node];
    if (match.is_missing) {
        return {"", FieldEncoding::plain, match.item_position, syntax};
    }
    if (node.kind == NodeKind::field) {
        return {document.get_bytes(match.node), node.encoding, match.node_position, syntax};
    }
    if (node.kind == NodeKind::conversation) {
        return {storage = document.join_prompt(match.node), FieldEncoding::plain,
                match.node_position, FieldSyntax::prompt};
    }
    return {document.get_text(match.node, storage), FieldEncoding::plain, match.node_position,
            syntax};
}

/// Appends to `values` the text and a NUL for each of `selectors`, in the record of `answer`.
/// Returns the last selector whose field is missing, or null.
const Selector* append_values(const Document& document, std::span<const Selector> selectors,
                              const FieldMatch& answer, std::string& values) {
    const Selector* missing_selector = nullptr;
    for (std::string storage; const Selector& selector : selectors) {
        const FieldMatch* const match = find_match_for_item_path(selector.matches, answer);
        if (match != nullptr && !match->is_missing) {
            values += document.get_text(match->node, storage);
        } else {
            missing_selector = &selector;
        }
        values += '\0';
    }
    return missing_selector;
}

std::vector<Selector> make_selectors(const std::vector<std::string>& paths) {
    std::vector<Selector> selectors;
    selectors.reserve(paths.size());
    for (const std::string& path : paths) {
        selectors.emplace_back(path, FieldPurpose::answer);
    }
    return selectors;
}

bool has_full_grid(const Document& document) {
    FieldList fields;
    fields.add_document(document);
    return std::ranges::any_of(fields.groups, &FieldSummary::has_any_full_grid,
                               &FieldGroup::summary);
}

class FieldReader {
public:
    explicit FieldReader(const InputOptions& options)
        : options_(options), id_selectors_(make_selectors(options.id_fields)),
          group_selectors_(make_selectors(options.group_fields)) {
        set_selectors(options.columns, std::nullopt);
    }

    /// Reads ahead until the path and depth of every selector are known. Throws `RecordError` or
    /// `AmbiguousFields`.
    [[gnu::cold]] void resolve_columns(InputBuffer& input, const DetectedFormat& format) {
        const InputBuffer::Checkpoint checkpoint(input);
        std::optional<RecordError> syntax_error;
        std::optional<RecordError> missing_field_error;
        bool has_only_failed_requests = options_.grade && options_.role == FileRole::answers;
        std::size_t count = 0;
        for (const auto& document : read_documents(input, format)) {
            if (!document) {
                syntax_error = syntax_error.value_or(document.error());
            } else if (try_resolve_columns(*document, syntax_error)) {
                return;
            } else {
                missing_field_error =
                    missing_field_error ? missing_field_error : explain_missing_columns(*document);
                has_only_failed_requests =
                    has_only_failed_requests && !id_selectors_.empty() && !has_full_grid(*document);
            }
            if (++count == max_look_ahead_count) {
                break;
            }
        }
        if (missing_field_error && has_only_failed_requests) {
            return set_selectors({selectors_.empty() ? "response" : selectors_.back().path}, 0);
        }
        // If every document has a syntax error, the caller reports each error.
        if (missing_field_error || !syntax_error || count == max_look_ahead_count) {
            throw missing_field_error.value_or(
                syntax_error.value_or(RecordError{"found no grid", {1}}));
        }
    }

    /// Returns the answer field of each record in `document`, or an error if that is ambiguous.
    std::expected<std::span<const FieldMatch>, RecordError>
    select_answers(const Document& document) try {
        for (Selector& selector : selectors_) {
            selector.select_fields(document);
        }
        for (std::vector<Selector>* const selectors : {&id_selectors_, &group_selectors_}) {
            for (Selector& selector : *selectors) {
                selector.select_fields(document);
                std::ranges::sort(selector.matches, {}, &FieldMatch::item_path);
            }
        }
        puzzle_match_ = nullptr;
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
        const auto report_missing_field = [&](const Selector& selector) {
            return std::unexpected<RecordError>(
                {selector.path.empty()
                     ? "the record " + quote_text(document.get_source_text(answer.item)) +
                           " has no grid"
                     : "the record has no field " + quote_text(selector.path),
                 answer.item_position});
        };
        const bool is_only_record = selectors_.back().matches.size() == 1;
        const bool needs_only_grids =
            id_selectors_.empty() && group_selectors_.empty() && !options_.max_document_count;
        Record record{.line = answer.item_position.line,
                      .text = document.get_source_text(answer.item),
                      .has_puzzle = selectors_.size() == 2 && options_.role == FileRole::grids,
                      .answer = get_field(document, answer, answer_syntax_, answer_storage_),
                      .document = &document,
                      .is_whole_document = answer.item_path.empty(),
                      .layout_sample =
                          is_only_record && needs_only_grids && !document.is_first_array_item
                              ? document.bytes
                              : ""};
        if (record.has_puzzle) {
            const FieldMatch* const match = find_match_for_item_path(selectors_[0].matches, answer);
            if (match == nullptr || match->is_missing) {
                if (!options_.grade) {
                    return report_missing_field(selectors_[0]);
                }
                record.puzzle = RawField{.syntax = puzzle_syntax_};
            } else if (is_only_record) {
                record.puzzle = get_field(document, *match, puzzle_syntax_, puzzle_storage_);
            } else if (const FieldResult& puzzle = parse_shared_puzzle(document, *match); !puzzle) {
                return std::unexpected(puzzle.error());
            } else if (*puzzle) {
                record.puzzle = (*puzzle)->cells;
                record.is_multiline = (*puzzle)->is_multiline;
            } else {
                record.puzzle = RawField{.syntax = FieldSyntax::prompt};
            }
        }
        append_values(document, group_selectors_, answer, record.group);
        if (const Selector* const missing =
                append_values(document, id_selectors_, answer, record.id);
            missing != nullptr && options_.role != FileRole::puzzles) {
            return report_missing_field(*missing);
        }
        if (answer.is_missing && !options_.has_free_form_answers()) {
            return report_missing_field(selectors_.back());
        }
        return record;
    }

private:
    /// Parses the puzzle at `match` once for all its answers. In a list of turns, a prompt without
    /// a puzzle has that of the turn before it.
    const FieldResult& parse_shared_puzzle(const Document& document, const FieldMatch& match) {
        if (const FieldMatch* const previous = std::exchange(puzzle_match_, &match);
            previous != &match) {
            FieldResult puzzle =
                get_field(document, match, puzzle_syntax_, puzzle_storage_).parse_grid();
            const NodeIndex list = document.nodes[match.item].parent;
            if (!puzzle || *puzzle || previous == nullptr ||
                document.nodes[previous->item].parent != list ||
                !is_name_of_turns(document.get_key(list))) {
                shared_puzzle_ = std::move(puzzle);
            }
        }
        return shared_puzzle_;
    }

    /// `depth` is 0 if `paths` start at the root, and `std::nullopt` if their depth is unknown.
    void set_selectors(const std::vector<std::string>& paths, std::optional<std::size_t> depth) {
        selectors_ = make_selectors(paths);
        for (Selector& selector : selectors_) {
            selector.depth = depth;
            if (options_.role == FileRole::puzzles || &selector != &selectors_.back()) {
                selector.purpose = FieldPurpose::puzzle;
                const bool is_prompt = classify_name(selector.path) == NameClass::puzzle ||
                                       (depth && options_.role == FileRole::grids);
                const FieldSyntax free_form_syntax =
                    is_prompt ? FieldSyntax::prompt : FieldSyntax::prompt_or_reference;
                puzzle_syntax_ = options_.grade ? free_form_syntax : FieldSyntax::grid;
            }
        }
        answer_syntax_ = options_.has_free_form_answers() ? FieldSyntax::reply : puzzle_syntax_;
    }

    /// Returns true if every selector has matched a field in `document` or in an earlier document.
    bool try_resolve_columns(const Document& document,
                             const std::optional<RecordError>& earlier_error) {
        for (const NodeIndex member : document.get_children(Document::root)) {
            if (contains_grid(document.get_key(member))) {
                throw document.make_error("the JSON key or column name " +
                                          quote_text(document.get_key(member)) +
                                          " contains a grid: grids must be values");
            }
        }
        // LLM batch APIs return results in any order, with one of these fields of the request.
        for (Selector selector :
             {Selector{"custom_id", FieldPurpose::answer}, {"key", FieldPurpose::answer}}) {
            if (id_selectors_.empty() && options_.role != FileRole::grids &&
                selector.resolve_depth(document) &&
                (selector.path != "key" || (selector.depth == 0U && document.delimiter == 0))) {
                id_selectors_.push_back(selector);
            }
        }
        if (selectors_.empty()) {
            const auto paths = infer_columns(document, options_);
            if (!paths && earlier_error) {
                throw RecordError{*earlier_error};
            }
            if (!paths) {
                throw AmbiguousFields{document.make_error("").position};
            }
            set_selectors(*paths, 0);
        }
        if (selectors_.size() == 1 && options_.requires_own_puzzle()) {
            throw document.make_error(std::string("no field is selected as the puzzle: ") +
                                      missing_puzzle_advice);
        }
        bool is_resolved = !selectors_.empty();
        for (std::vector<Selector>* const selectors : {&selectors_, &group_selectors_}) {
            for (Selector& selector : *selectors) {
                is_resolved &= selector.resolve_depth(document);
            }
        }
        return is_resolved;
    }

    [[nodiscard]] RecordError explain_missing_columns(const Document& document) const {
        std::string message = options_.has_free_form_answers()
                                  ? "found no field with an answer: name it with --columns"
                                  : "found no field with a grid";
        for (const std::vector<Selector>* const selectors : {&group_selectors_, &selectors_}) {
            for (const Selector& selector : *selectors) {
                message = selector.depth ? message : "found no field " + quote_text(selector.path);
            }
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
                        concatenate("the field ", quote_text(key),
                                    " may hold the answer, but was not selected from the first "
                                    "record: choose with --columns"),
                        index);
                }
            }
            // Skip a conversation's children, since its unselected messages may contain grids.
            index =
                node.is_text_value() || node.kind == NodeKind::conversation ? node.end : index + 1;
        }
    }

    /// Under `--grade`, the selected field may hold a reference solution. If `document.keys` has
    /// changed, throws if another field may now be the response.
    void check_new_keys_for_ambiguity(const Document& document) {
        const FieldMatch& answer = selectors_.back().matches[0];
        if (options_.grade && !answer.is_missing && document.keys != last_checked_keys_ &&
            classify_name(selectors_.back().path) != NameClass::response &&
            find_grid_field(document, answer.node)) {
            if (!infer_columns(document, options_)) {
                throw document.make_error("this record has another field that may hold the answer: "
                                          "choose with --columns" +
                                          describe_fields(document));
            }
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
    std::vector<Selector> group_selectors_;
    FieldSyntax puzzle_syntax_ = FieldSyntax::grid;
    FieldSyntax answer_syntax_ = FieldSyntax::grid;
    const FieldMatch* puzzle_match_ = nullptr; ///< the field of `shared_puzzle_`
    FieldResult shared_puzzle_;
    std::vector<std::string> last_checked_keys_; ///< see `check_new_keys_for_ambiguity`
    std::vector<std::uint8_t> is_selected_;      ///< indexed by `NodeIndex`
    std::string puzzle_storage_;                 ///< backs `Record::puzzle` for a chat message
    std::string answer_storage_;                 ///< backs `Record::answer` for a chat message
};

} // namespace

Documents read_documents(InputBuffer& input, const DetectedFormat& format) {
    return format.format == Format::json ? read_json_documents(input)
                                         : read_table_rows(input, format.schema);
}

std::generator<const RecordOrError&> read_table_or_json_records(InputBuffer& input,
                                                                const DetectedFormat& format,
                                                                const InputOptions& options) {
    FieldReader reader(options);
    reader.resolve_columns(input, format);
    for (std::size_t count = 0; const auto& document : read_documents(input, format)) {
        if (count++ == options.max_document_count) {
            break;
        }
        const auto answers =
            document.and_then(std::bind_front(&FieldReader::select_answers, &reader));
        if (!answers) {
            co_yield std::unexpected(answers.error());
            continue;
        }
        for (const FieldMatch& answer : *answers) {
            RecordOrError record = reader.make_record(*document, answer);
            if (record) {
                record->declared_record_count = format.schema.declared_row_count;
            }
            co_yield record;
        }
    }
}

} // namespace cli
