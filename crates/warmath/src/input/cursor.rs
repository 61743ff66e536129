//! What the parsers of dice, expressions and army text share.

use std::ops::Range;

use crate::limits;

/// Signs as books and word processors set them, and as they are typed.
const PRINTED_SIGNS: [(&str, &str); 6] =
    [("\u{2212}", "-"), ("\u{2013}", "-"), ("×", "*"), ("÷", "/"), ("≥", ">="), ("≤", "<=")];

/// A fault within one piece of text. The caller knows where that text came from.
#[derive(Debug, Clone)]
pub(crate) struct Slip {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl Slip {
    pub fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0 }
    }

    /// A cursor on dice or an expression, whose length bounds the depth of its tree.
    pub fn on_formula(text: &'a str) -> Result<Self, Slip> {
        if text.len() > limits::FORMULA_CHARS {
            let message = format!("this formula is past the limit of {} characters", limits::FORMULA_CHARS);
            return Err(Slip::new(0..text.len(), message, "shorten it"));
        }
        Ok(Self::new(text))
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !wanted(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Skips white space and returns the position after it.
    pub fn skip_space(&mut self) -> usize {
        self.take_while(char::is_whitespace);
        self.at
    }

    /// The next character that is not white space.
    pub fn peek(&self) -> Option<char> {
        self.rest().trim_start().chars().next()
    }

    /// Takes `token` if it comes next, in any letter case or printed form, and after any white space.
    pub fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest().trim_start();
        let typed = rest.get(..token.len()).filter(|next| next.eq_ignore_ascii_case(token));
        let printed = || {
            let found = PRINTED_SIGNS.iter().find(|(sign, plain)| rest.starts_with(sign) && *plain == token);
            found.map(|(sign, _)| *sign)
        };
        let Some(taken) = typed.or_else(printed) else { return false };
        self.at = self.text.len() - rest.len() + taken.len();
        true
    }

    /// Takes a run of digits. One too large for the type saturates, and so fails any limit.
    pub fn digits(&mut self) -> Option<i64> {
        self.peek().filter(char::is_ascii_digit)?;
        self.skip_space();
        Some(self.take_while(|letter| letter.is_ascii_digit()).parse().unwrap_or(i64::MAX))
    }

    /// A fault at the next character.
    pub fn slip(&self, message: impl Into<String>, help: impl Into<String>) -> Slip {
        let start = self.text.len() - self.rest().trim_start().len();
        Slip::new(start..start + self.peek().map_or(0, char::len_utf8), message, help)
    }

    /// A fault that says what was wanted here and what was found.
    pub fn expected(&self, wanted: &str, help: impl Into<String>) -> Slip {
        let found = self.peek().map_or("the end".to_owned(), |letter| format!("`{letter}`"));
        self.slip(format!("expected {wanted}, found {found}"), help)
    }

    pub fn descend(&mut self) -> Result<(), Slip> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("nesting is past the limit of {} levels", limits::NESTING);
            return Err(self.slip(message, "use fewer brackets"));
        }
        Ok(())
    }

    /// Takes the `)` that ends a level begun with `descend`.
    pub fn ascend(&mut self) -> Result<(), Slip> {
        self.depth -= 1;
        if self.eat(")") { Ok(()) } else { Err(self.expected("`)`", "close the bracket")) }
    }
}
