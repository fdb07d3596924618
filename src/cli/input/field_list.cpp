#include "input/field_list.hpp"

#include "sudoku/clues.hpp"
#include "text/characters.hpp"

#include <set>

namespace cli {
namespace {

/// After a grid is found, `add_items` ignores the items of a list or map beyond this count.
constexpr std::size_t max_sampled_item_count = 1000;

struct FieldPath {
    std::string selector_path; ///< in the syntax of `--columns`
    std::string key_path;      ///< the keys from the root, joined with dots, for `classify_name`
    /// The length of `selector_path` without any trailing `*` steps that select list items.
    std::size_t trimmed_path_size = 0;

    [[nodiscard]] FieldPath make_child_path(std::string_view step,
                                            std::string_view key = {}) const {
        const std::string extended_path =
            selector_path + (selector_path.empty() ? "" : ".") + std::string(step);
        return {extended_path, key_path + '.' + std::string(key), extended_path.size()};
    }
};

// NOLINTBEGIN(misc-no-recursion): JSON nests at most 100 deep
class FieldLister {
public:
    FieldLister(const Document& document, FieldList& list) : document_(document), list_(list) {}

    void add_node(NodeIndex index, const FieldPath& path) {
        const Node& node = document_.nodes[index];
        const bool is_leaf = node.end == index + 1;
        if (node.is_text_value() || is_leaf) {
            add_value(index, path);
        } else if (node.kind == NodeKind::conversation) {
            add_conversation(index, path);
        } else if (node.is_list() && !is_puzzle_answer_pair(index, path.selector_path)) {
            FieldPath item_path = path.make_child_path("*");
            item_path.trimmed_path_size = path.trimmed_path_size;
            add_items(document_.get_children(index), item_path);
        } else if (!node.is_list() && is_map(document_, index)) {
            add_items(get_map_records(document_, index), path.make_child_path("*"));
        } else {
            add_members(index, path);
        }
    }

private:
    void add_value(NodeIndex node, const FieldPath& path) {
        const Node& value = document_.nodes[node];
        std::string storage;
        add_text(value.is_text_value() ? document_.get_text(node, storage) : "", path,
                 document_.get_role(node), value.kind == NodeKind::null);
    }

    void add_text(std::string_view text, const FieldPath& path, std::string_view role,
                  bool is_null = false) {
        const std::string trimmed_path = path.selector_path.substr(0, path.trimmed_path_size);
        const auto [entry, is_new] =
            list_.group_indexes.try_emplace(trimmed_path, list_.groups.size());
        if (is_new) {
            const NameClass name_class = classify_name(role.empty() ? path.key_path : role);
            list_.groups.emplace_back(trimmed_path,
                                      role == "user" ? NameClass::puzzle : name_class);
        }
        FieldGroup& group = list_.groups[entry->second];
        group.max_text_size = std::max(group.max_text_size, text.size());
        if (!is_null && !group.summary.has_grid()) {
            if (const FieldSummary summary = summarize_field(text);
                summary.content > group.summary.content) {
                group.sample_text = trim_spaces(text).substr(0, 100);
                group.summary = summary;
            }
        }
        has_grid_ |= group.summary.has_grid();
    }

    void add_conversation(NodeIndex node, const FieldPath& path) {
        const std::string prompt = document_.join_prompt(node);
        if (!prompt.empty()) {
            add_text(prompt, path.make_child_path("user"), "user");
        }
        // If the conversation's key is a puzzle name such as `prompt`, skip the assistant message
        // as a few-shot example unless it is the last message.
        if (const auto message = document_.find_message(node, "assistant");
            message && (classify_name(path.key_path) != NameClass::puzzle ||
                        document_.nodes[*message].end == document_.nodes[node].end)) {
            add_value(*message, path.make_child_path("assistant"));
        } else if (prompt.empty()) { // a reply of only reasoning or tool calls
            add_text("", path.make_child_path("assistant"), "assistant");
        }
    }

    void add_items(std::vector<NodeIndex> items, const FieldPath& path) {
        // Skip `null` items unless all are `null`. They are records with a missing value, and must
        // not create a `FieldGroup`.
        const auto is_null = [this](NodeIndex item) {
            return document_.nodes[item].kind == NodeKind::null;
        };
        if (!std::ranges::all_of(items, is_null)) {
            std::erase_if(items, is_null);
        }
        for (std::size_t index = 0;
             index < items.size() && (index < max_sampled_item_count || !has_grid_); ++index) {
            add_node(items[index], path);
        }
    }

    /// Adds each member under its key, or under its 1-based index if the key is repeated or cannot
    /// be written in `--columns`.
    void add_members(NodeIndex node, const FieldPath& path) {
        std::multiset<std::string_view> keys;
        for (const NodeIndex member : document_.get_children(node)) {
            keys.insert(document_.get_key(member));
        }
        for (std::size_t position = 0; const NodeIndex member : document_.get_children(node)) {
            const std::string_view key = document_.get_key(member);
            const bool is_valid_step =
                key.find_first_not_of("-0123456789") != std::string_view::npos &&
                key.find_first_of(",*'") == std::string_view::npos &&
                key == escape_text(trim_spaces(key)) && keys.count(key) == 1;
            ++position;
            add_node(member,
                     path.make_child_path(is_valid_step ? key : std::to_string(position), key));
        }
    }

    /// Returns true if `list` is a puzzle and its answer. The result for the first list at `path`
    /// that satisfies `is_pair_candidate` is cached, and applies to all later lists at `path`.
    bool is_puzzle_answer_pair(NodeIndex list, const std::string& path) {
        if (!is_puzzle_answer_pair_by_path_.contains(path)) {
            std::vector<FieldSummary> summaries;
            for (const NodeIndex item : document_.get_children(list)) {
                if (summaries.size() < 3 && !is_number_or_boolean(document_.get_bytes(item))) {
                    summaries.push_back(summarize_node(document_, item));
                }
            }
            // In a list of lists, an unfinished grid followed by a non-grid value may also be a
            // pair.
            const bool is_nested =
                list != Document::root && document_.nodes[document_.nodes[list].parent].is_list();
            const bool is_pair_candidate =
                summaries.size() == 2 && summaries[0].is_grid_like() &&
                (summaries[1].is_grid_like() ||
                 (is_nested && summaries[0].content == ContentKind::unfinished_grid));
            if (!is_pair_candidate) {
                return false;
            }
            is_puzzle_answer_pair_by_path_[path] = is_plausible_pair(summaries[0], summaries[1]);
        }
        return is_puzzle_answer_pair_by_path_[path];
    }

    const Document& document_;
    FieldList& list_;
    std::map<std::string, bool> is_puzzle_answer_pair_by_path_;
    bool has_grid_ = false; ///< true if any group has a grid
};
// NOLINTEND(misc-no-recursion)

} // namespace

bool is_plausible_pair(const FieldSummary& puzzle, const FieldSummary& answer) {
    if (puzzle.content == ContentKind::unfinished_grid &&
        answer.content != ContentKind::full_grid) {
        return !answer.has_grid() || sudoku::keeps_clues(puzzle.grid, answer.grid);
    }
    return puzzle.content != ContentKind::full_grid && answer.content == ContentKind::full_grid;
}

void FieldList::add_document(const Document& document) {
    FieldLister(document, *this).add_node(Document::root, {});
}

} // namespace cli
