// Groups a document's fields by the `--columns` path that selects them.
#pragma once

#include "input/maps.hpp"
#include "text/names.hpp"

namespace cli {

/// The values that one `--columns` path selects. In `path`, `*` replaces list indexes and map keys.
struct FieldGroup {
    std::string path;
    NameClass name_class = NameClass::none;
    std::size_t value_count = 0;
    /// Summarizes the first value with a grid. If no value has a grid, summarizes the first value
    /// with the highest `ContentKind`.
    FieldSummary summary;
    std::string sample_text; ///< the first 100 bytes of the summarized value
};

/// Returns the groups of `document`, in the order of their first values.
[[gnu::cold]] std::vector<FieldGroup> list_field_groups(const Document& document);

/// Returns true if the two fields may be a puzzle and its answer, which requires one of these:
/// - `answer` has a full grid, and `puzzle` does not;
/// - `puzzle` has an unfinished grid, and `answer` has no well-formed grid or keeps all clues.
bool is_plausible_pair(const FieldSummary& puzzle, const FieldSummary& answer);

} // namespace cli
