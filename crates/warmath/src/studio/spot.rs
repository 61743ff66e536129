//! Tells which key a place in TOML text belongs to. The text may break off anywhere.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use crate::input::document::KeyPath;

#[derive(Debug, PartialEq)]
pub(super) struct Spot {
    /// That of the value which it is in, or else of the table whose key it is in. Lists add nothing to it.
    pub path: KeyPath,
    pub is_value: bool,
    pub is_quoted: bool,
    /// The word that it touches, which may be empty.
    pub word: Range<usize>,
}

/// A table or a list that is open.
struct Frame {
    path: KeyPath,
    is_list: bool,
}

/// None within a comment.
pub(super) fn spot(text: &str, at: usize) -> Option<Spot> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let start = text[..at].trim_end_matches(is_in_word).len();
    let word = start..text.len() - text[at..].trim_start_matches(is_in_word).len();
    let mut frames = vec![Frame { path: Vec::new(), is_list: false }];
    let (mut key, mut is_value, mut is_header, mut is_quoted) = (Vec::new(), false, false, false);
    let tokens = toml_parser::Source::new(text).lex();
    for token in tokens.take_while(|token| token.span().start() < start) {
        let written = &text[token.span().start()..token.span().end()];
        let is_closed = written.len() > 1 && written.ends_with(['"', '\'']);
        let is_around = token.span().end() > start || token.span().end() == start && !is_closed;
        let (is_top, is_in_list) = (frames.len() == 1, frames.last()?.is_list);
        match token.kind() {
            TokenKind::Comment if token.span().end() >= start => return None,
            TokenKind::LeftSquareBracket if is_top && !is_value => {
                (is_header, frames[0].path) = (true, Vec::new())
            }
            TokenKind::RightSquareBracket if is_header => frames[0].path.append(&mut key),
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                is_value = kind == TokenKind::LeftSquareBracket;
                frames.push(Frame {
                    path: [frames.last()?.path.clone(), std::mem::take(&mut key)].concat(),
                    is_list: is_value,
                });
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket if !is_top => {
                frames.pop();
                (key, is_value) = (Vec::new(), true);
            }
            TokenKind::Comma => (key, is_value) = (Vec::new(), is_in_list),
            TokenKind::Newline if is_top => (key, is_value, is_header) = (Vec::new(), false, false),
            TokenKind::Equals => is_value = true,
            TokenKind::Atom if !is_value && token.span().end() <= start => key.push(written.to_owned()),
            TokenKind::BasicString
            | TokenKind::LiteralString
            | TokenKind::MlBasicString
            | TokenKind::MlLiteralString => {
                is_quoted = is_around;
                key.extend((!is_value && !is_around).then(|| written.trim_matches(['"', '\'']).to_owned()));
                continue;
            }
            _ => {}
        }
        is_quoted = false;
    }
    Some(Spot { path: [frames.pop()?.path, key].concat(), is_value, is_quoted, word })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_told_however_its_table_is_written() {
        for (text, path, is_value, is_quoted) in [
            ("mo@", "", false, false),
            ("mode = \"du@\"", "mode", true, true),
            ("mode = \"@", "mode", true, true),
            ("a = \"x\"\n[units.'St. Ives']\nhea@lth = 1", "units/St. Ives", false, false),
            ("[units.Kn@", "units", false, false),
            ("[units]\nOgre = { health = 1, @ }", "units/Ogre", false, false),
            ("[units]\nOgre.attack = @", "units/Ogre/attack", true, false),
            ("[[x.do]]\ndo = [\n  { add = { a = 1 } },\n  { ta@", "x/do/do", false, false),
            ("pool = [\n  \"A\",\n  \"@\",\n]", "pool", true, true),
        ] {
            let found = spot(&text.replace('@', ""), text.find('@').unwrap()).unwrap();
            assert_eq!(
                (&*found.path.join("/"), found.is_value, found.is_quoted),
                (path, is_value, is_quoted),
                "{text}"
            );
        }
        assert_eq!(spot("a = 1 # mo", 10), None);
    }
}
