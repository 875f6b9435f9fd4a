//! The codes of the findings that `rules lint` gives.

use crate::engine::verdict::finding_codes;

finding_codes! {
    OF_LINT:
    FAULTY_RULES = "faulty-rules",
    CANNOT_END = "cannot-end",
    PARTLY_CHECKED = "partly-checked",
}
