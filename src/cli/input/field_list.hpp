// Groups a document's fields by the `--columns` path that selects them.
#pragma once

#include "input/maps.hpp"
#include "text/names.hpp"

#include <map>

namespace cli {

/// The values that one `--columns` path selects. In `path`, `*` replaces list indexes and map keys.
struct FieldGroup {
    std::string path;
    NameClass name_class = NameClass::none;
    std::size_t max_text_size = 0;
    /// Summarizes the first value with a grid. If no value has a grid, summarizes the first value
    /// with the highest `ContentKind`.
    FieldSummary summary;
    std::string sample_text; ///< the first 100 bytes of the summarized value
};

/// The fields of one or more documents.
struct FieldList {
    std::vector<FieldGroup> groups;                   ///< in the order of their first values
    std::map<std::string, std::size_t> group_indexes; ///< by `FieldGroup::path`

    [[gnu::cold]] void add_document(const Document& document);
};

/// Returns true if the two fields may be a puzzle and its answer, which requires one of these:
/// - `answer` has a full grid, and `puzzle` does not;
/// - `puzzle` has an unfinished grid, and `answer` has no well-formed grid or keeps all clues.
bool is_plausible_pair(const FieldSummary& puzzle, const FieldSummary& answer);

} // namespace cli
