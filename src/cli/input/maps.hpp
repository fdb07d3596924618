// A *map* is a JSON object with arbitrary keys, such as student names, in which each member is a
// record.
#pragma once

#include "input/document.hpp"
#include "text/field.hpp"

namespace cli {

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

} // namespace cli
