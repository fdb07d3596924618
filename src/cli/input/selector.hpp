// Selects a document's fields by a path, in the syntax of `--columns` and `--id`.
#pragma once

#include "input/maps.hpp"

namespace cli {

/// In a conversation, `puzzle` selects the prompt and `answer` the last assistant message.
enum class FieldPurpose : std::uint8_t { answer, puzzle };

/// A selected field, or a placeholder for a missing field.
struct FieldMatch {
    NodeIndex node; ///< the field, or a prompt's conversation; if `is_missing`, the node at which
                    ///< the path stopped matching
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
    /// item or map member that lacks the field. Throws `RecordError` if the path is ambiguous in
    /// this document.
    void select_fields(const Document& document);

    std::string path;
    FieldPurpose purpose;
    std::optional<std::size_t> depth{}; ///< the number of leading keys that `path` omits
    std::string prefix{};               ///< those keys, each followed by a dot
    std::vector<FieldMatch> matches{};
};

} // namespace cli
