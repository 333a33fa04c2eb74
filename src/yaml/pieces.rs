//! Cuts a long file into pieces that can be parsed one at a time.
//!
//! serde_yaml holds all of a document's events at once, at about thirty times the size of its text.
//! A long file is nearly always one list under a key, such as `cells`. That can be cut before any
//! item: each middle piece is then a list, and the last piece has the keys that follow.

const PIECE_BYTES: usize = if cfg!(test) { 1 << 10 } else { 1 << 18 };

/// The text in order. It is one piece unless it has a long list that can be cut.
pub(super) fn split(text: &str) -> Vec<&str> {
    // An alias needs its anchor in the same piece.
    let may_cut = text.len() > PIECE_BYTES && !(text.contains('&') && text.contains('*'));
    let cuts = if may_cut { cuts(text) } else { Vec::new() };
    let (starts, ends) = ([0].into_iter().chain(cuts.clone()), cuts.into_iter().chain([text.len()]));
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

fn cuts(text: &str) -> Vec<usize> {
    let (mut cuts, mut offset) = (Vec::new(), 0);
    // While in a list under a key: the indentation of its items, and where its current piece starts.
    let mut list: Option<(usize, usize)> = None;
    let mut is_after_key = false;
    for line in text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let content = line.trim_start_matches(' ');
        let (indentation, content) = (line.len() - content.len(), content.trim_end());
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let is_item = content == "-" || content.starts_with("- ");
        match &mut list {
            Some((items, piece)) if indentation == *items && is_item => {
                if start - *piece >= PIECE_BYTES {
                    cuts.push(start);
                    *piece = start;
                }
            }
            Some((items, _)) if indentation > *items => {}
            Some(_) if !cuts.is_empty() => {
                // Anything but a key is left to fail, or to end the document, within the last piece.
                cuts.extend((indentation == 0 && !content.starts_with(['-', '.'])).then_some(start));
                break;
            }
            _ => list = (is_after_key && is_item).then_some((indentation, start)),
        }
        let key = content.split(" #").next().unwrap_or_default().trim_end().strip_suffix(':');
        is_after_key =
            indentation == 0 && key.is_some_and(|key| key.chars().all(|c| c.is_alphabetic() || c == '_'));
    }
    cuts
}

/// About how many events the parser gives for a text.
pub(super) fn count_events(text: &str) -> usize {
    // Each value comes after one of these, and a list or a map is two events.
    let events = text.bytes().map(|byte| match byte {
        b'[' | b'{' | b':' | b'?' => 2,
        b',' | b'-' => 1,
        _ => 0,
    });
    events.sum()
}
