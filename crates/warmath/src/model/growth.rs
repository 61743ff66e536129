//! Lists with an entry for each of millions of units.

/// Like `push`. A list so long has no room to double.
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, entry: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(4 + list.len() / 8);
    }
    list.push(entry);
}
