// Selects a document's fields by a path, in the syntax of `--columns` and `--id`.
#pragma once

#include "input/document.hpp"
#include "text/field.hpp"

namespace cli {

// A *map* is a JSON object with arbitrary keys, such as student names, in which each member is a
// record: one grid, or a puzzle and its answer. The next four functions are defined in maps.cpp.

/// Summarizes the text of `node`. A container other than a chat message counts as empty.
FieldSummary summarize_node(const Document& document, NodeIndex node);

/// Returns the first field at or below `node` that has a grid or a malformed grid.
std::optional<NodeIndex> find_grid_field(const Document& document, NodeIndex node);

/// Returns true if `object` is a map. No key may name a puzzle, an answer or a known solution, as
/// `puzzle` and `expected` do, and the members that contain grids must satisfy one of these
/// conditions:
/// - one key is an integer, or two keys differ only in a trailing number;
/// - at least three members are containers with a grid at the same key (two suffice if no other
///   member contains a grid);
/// - at least three members are grids, and these are all full or all unfinished.
bool is_map(const Document& document, NodeIndex object);

/// Returns the members of `object` that `*` selects. A member qualifies if it contains a grid, has
/// an integer key, is `null`, is a message such as "No solution", or has the JSON type of the first
/// member with a grid. If no member has a grid, every string, array and object qualifies.
std::vector<NodeIndex> get_map_records(const Document& document, NodeIndex object);

/// In a conversation, `puzzle` selects a user message and `answer` an assistant message.
enum class FieldPurpose : std::uint8_t { answer, puzzle };

/// Returns the last message of `conversation` with `role`. For `FieldPurpose::puzzle`, prefers a
/// message with an unfinished or malformed grid to one with a full grid, and that to one without a
/// grid.
std::optional<NodeIndex> find_message(const Document& document, NodeIndex conversation,
                                      std::string_view role, FieldPurpose purpose);

/// A selected field, or a placeholder for a missing field.
struct FieldMatch {
    NodeIndex node; ///< the field; if `is_missing`, the node at which the path stopped matching
    /// The innermost list item or map member that contains `node`, or `Document::root` if
    /// `Selector::matches` has one element.
    NodeIndex item;
    bool is_missing;
    std::string item_path; ///< the list indexes and map keys above `node`, each followed by a NUL
    Position item_position{}; ///< the file position of `item`
    Position node_position{}; ///< the file position of `node`
};

/// A path is a sequence of *steps* joined by dots. A step is a key, a position (1 is the first and
/// -1 the last), a chat role or `*`. `path` may omit leading keys, and the `*` that selects all
/// items of a list.
struct Selector {
    /// Sets `depth` if it is unset and `document` has the field. Returns true if `depth` is set.
    bool resolve_depth(const Document& document);

    /// Sets `matches`, in the document's order: one for each selected field, and one for each list
    /// item or map member that lacks the field. Throws `Error` if the path is ambiguous in this
    /// document.
    void select_fields(const Document& document);

    std::string path;
    FieldPurpose purpose;
    std::optional<std::size_t> depth{}; ///< the number of leading keys that `path` omits
    std::string prefix{};               ///< those keys, each followed by a dot
    std::vector<FieldMatch> matches{};
};

} // namespace cli
