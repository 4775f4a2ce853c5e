//! RON text as a tree in which every name and value keeps its place.
//!
//! The `ron` crate reports places only for syntax errors, and a profile's faults are mostly found
//! later, once its layers are merged. `ron2` 0.3 keeps places, but its nesting limit misses named
//! tuples: `A(` written 200,000 times overflows the stack and aborts the process. It also refuses
//! a number that RON allows, `2.e-1f32`.

use std::ops::Range;

/// How deep values may nest. A profile needs four levels.
const MAX_DEPTH: usize = 64;

const INTEGER_SUFFIXES: [&str; 10] =
    ["u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128"];
const FLOAT_SUFFIXES: [&str; 2] = ["f32", "f64"];

/// A value, and the bytes that it is written in.
#[derive(Debug, PartialEq)]
pub(super) struct Node<'a> {
    pub span: Range<usize>,
    pub value: Value<'a>,
}

/// An identifier, and the bytes that it is written in.
#[derive(Debug, PartialEq)]
pub(super) struct Name<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
}

#[derive(Debug, PartialEq)]
pub(super) enum Value<'a> {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    /// A bare name, such as `None`.
    Word(&'a str),
    /// `Name(field: value, ..)`. Empty parentheses are a record too.
    Record(Option<Name<'a>>, Vec<(Name<'a>, Node<'a>)>),
    /// `Name(value, ..)`.
    Tuple(Option<Name<'a>>, Vec<Node<'a>>),
    List(Vec<Node<'a>>),
    Map(Vec<(Node<'a>, Node<'a>)>),
}

/// The first token that cannot be read.
#[derive(Debug)]
pub(super) struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
}

type Parsed<T> = Result<T, SyntaxError>;

/// Reads the one value that a file holds.
pub(super) fn parse(text: &str) -> Parsed<Node<'_>> {
    let mut parser = Parser { text, at: 0 };
    while parser.eat("#!")? {
        // Such as `#![enable(implicit_some)]`. All that these switch on is always accepted.
        parser.node(0)?;
    }
    let node = parser.node(0)?;
    parser.skip_blanks()?;
    if parser.rest().is_empty() { Ok(node) } else { Err(parser.expected("the end of the file")) }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|found| !wanted(found)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn fault(&self, start: usize, message: &str) -> SyntaxError {
        SyntaxError { span: start..self.at, message: message.to_owned() }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let word = { *self }.take_while(is_name_character).len();
        let length = word.max(self.rest().chars().next().map_or(0, char::len_utf8));
        let message = match length {
            0 => format!("expected {what}, but the file ends"),
            _ => format!("expected {what}"),
        };
        SyntaxError { span: self.at..self.at + length, message }
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.take("//") {
                self.take_while(|found| !matches!(found, '\n' | '\r'));
            } else if self.take("/*") {
                self.finish_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    fn finish_comment(&mut self) -> Parsed<()> {
        let start = self.at - 2;
        let mut open = 1_usize;
        while open > 0 {
            if self.take("*/") {
                open -= 1;
            } else if self.take("/*") {
                open += 1;
            } else if self.next_character().is_none() {
                return Err(self.fault(start, "this comment is never closed"));
            }
        }
        Ok(())
    }

    fn next_character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|found| self.at += found.len_utf8())
    }

    fn eat(&mut self, token: &str) -> Parsed<bool> {
        self.skip_blanks()?;
        Ok(self.take(token))
    }

    fn colon(&mut self) -> Parsed<()> {
        if self.eat(":")? { Ok(()) } else { Err(self.expected("`:`")) }
    }

    fn name(&mut self) -> Option<Name<'a>> {
        let start = self.at;
        self.rest().chars().next().filter(|&first| first.is_alphabetic() || first == '_')?;
        self.take("r#");
        let text = self.take_while(is_name_character);
        Some(Name { span: start..self.at, text })
    }

    fn node(&mut self, depth: usize) -> Parsed<Node<'a>> {
        self.skip_blanks()?;
        if depth > MAX_DEPTH {
            return Err(self.expected(&format!("at most {MAX_DEPTH} levels of nesting")));
        }
        let start = self.at;
        let value = self.value(depth + 1)?;
        Ok(Node { span: start..self.at, value })
    }

    fn value(&mut self, depth: usize) -> Parsed<Value<'a>> {
        if let Some(text) = self.raw_text()? {
            return Ok(Value::Text(text.to_owned()));
        }
        match self.rest().chars().next() {
            Some(quote @ ('"' | '\'')) => self.quoted(quote).map(Value::Text),
            Some('0'..='9' | '+' | '-' | '.') => self.number(),
            _ if self.take("(") => self.parenthesised(None, depth),
            _ if self.take("[") => self.items("]", |it| it.node(depth)).map(Value::List),
            _ if self.take("{") => self.items("}", |it| it.entry(depth)).map(Value::Map),
            _ => self.named(depth),
        }
    }

    fn named(&mut self, depth: usize) -> Parsed<Value<'a>> {
        let name = self.name().ok_or_else(|| self.expected("a value"))?;
        let mut ahead = *self;
        if ahead.eat("(")? {
            *self = ahead;
            return self.parenthesised(Some(name), depth);
        }
        Ok(match name.text {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "inf" => Value::Float(f64::INFINITY),
            "NaN" => Value::Float(f64::NAN),
            word => Value::Word(word),
        })
    }

    fn parenthesised(&mut self, name: Option<Name<'a>>, depth: usize) -> Parsed<Value<'a>> {
        let mut ahead = *self;
        if ahead.eat(")")? || (ahead.name().is_some() && ahead.eat(":")?) {
            Ok(Value::Record(name, self.items(")", |it| it.field(depth))?))
        } else {
            Ok(Value::Tuple(name, self.items(")", |it| it.node(depth))?))
        }
    }

    fn field(&mut self, depth: usize) -> Parsed<(Name<'a>, Node<'a>)> {
        let name = self.name().ok_or_else(|| self.expected("a field's name or `)`"))?;
        self.colon()?;
        Ok((name, self.node(depth)?))
    }

    fn entry(&mut self, depth: usize) -> Parsed<(Node<'a>, Node<'a>)> {
        let key = self.node(depth)?;
        self.colon()?;
        Ok((key, self.node(depth)?))
    }

    /// Items separated by commas, up to and including `close`.
    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(item(self)?);
            if !self.eat(",")? && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn number(&mut self) -> Parsed<Value<'a>> {
        let start = self.at;
        let token = self.take_while(|found| is_name_character(found) || "+-.".contains(found));
        read_number(&token.replace('_', "")).ok_or_else(|| self.fault(start, "malformed number"))
    }

    /// `r"…"`, with any number of `#` around the quotes.
    fn raw_text(&mut self) -> Parsed<Option<&'a str>> {
        let mut ahead = *self;
        let fence = ahead.take("r").then(|| ahead.take_while(|found| found == '#'));
        let Some(fence) = fence.filter(|_| ahead.take("\"")) else { return Ok(None) };
        let close = format!("\"{fence}");
        let unclosed = || ahead.fault(self.at, "this string is never closed");
        let (text, _) = ahead.rest().split_once(&close).ok_or_else(unclosed)?;
        self.at = ahead.at + text.len() + close.len();
        Ok(Some(text))
    }

    fn quoted(&mut self, quote: char) -> Parsed<String> {
        let start = self.at;
        self.at += 1;
        let mut text = String::new();
        loop {
            match self.next_character() {
                None => return Err(self.fault(start, "this string is never closed")),
                Some('\\') => match self.escape() {
                    Some(escaped) => text.push(escaped),
                    None => return Err(self.fault(start, "this string has an unknown escape")),
                },
                Some(found) if found != quote => text.push(found),
                Some(_) if quote == '"' || text.chars().count() == 1 => return Ok(text),
                Some(_) => return Err(self.fault(start, "a string is written in double quotes")),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let digits = match self.next_character()? {
            'n' => return Some('\n'),
            'r' => return Some('\r'),
            't' => return Some('\t'),
            '0' => return Some('\0'),
            literal @ ('\\' | '"' | '\'') => return Some(literal),
            'x' => self.rest().get(..2).inspect(|_| self.at += 2)?,
            'u' if self.take("{") => {
                let digits = self.take_while(|found| found.is_ascii_hexdigit());
                self.take("}").then_some(digits)?
            }
            _ => return None,
        };
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn read_number(token: &str) -> Option<Value<'static>> {
    let without = |suffixes: &[&str]| suffixes.iter().find_map(|suffix| token.strip_suffix(suffix));
    let whole = without(&INTEGER_SUFFIXES);
    let sign = if token.starts_with('-') { -1 } else { 1 };
    // A float's suffix is not stripped here: the `f32` of `0x1f32` is three hex digits.
    let unsigned = whole.unwrap_or(token);
    let unsigned = unsigned.strip_prefix(['+', '-']).unwrap_or(unsigned);
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = unsigned.strip_prefix(prefix) {
            let size = i128::from_str_radix(digits, radix).ok();
            let size = size.filter(|_| !digits.starts_with(['+', '-']))?;
            return Some(Value::Integer(sign * size));
        }
    }
    let bare = whole.or_else(|| without(&FLOAT_SUFFIXES)).unwrap_or(token);
    bare.parse().map(Value::Integer).ok().or_else(|| bare.parse().map(Value::Float).ok())
}

#[cfg(test)]
mod tests {
    use underfoot_fuzz as fuzz;

    use super::*;

    #[test]
    fn numbers_and_strings_are_read_in_every_spelling() {
        let forms = [
            ("1_000", Value::Integer(1000)),
            ("-0x1f", Value::Integer(-31)),
            ("+7u8", Value::Integer(7)),
            ("0x03u8", Value::Integer(3)),
            ("-0o1_7_i16", Value::Integer(-15)),
            ("0b101u128", Value::Integer(5)),
            ("0x1f32", Value::Integer(0x1f32)),
            ("0x1_0000_0000_0000_0000", Value::Integer(1 << 64)),
            (".5", Value::Float(0.5)),
            ("2.e-1f32", Value::Float(0.2)),
            (r#""a\u{e9}\x41\n""#, Value::Text("aéA\n".to_owned())),
            (r##"r#"a"b"#"##, Value::Text("a\"b".to_owned())),
            ("#![enable(implicit_some)] /* a /* b */ */ None // c", Value::Word("None")),
        ];
        for (text, value) in forms {
            assert_eq!(parse(text).unwrap().value, value, "{text}");
        }
    }

    #[test]
    fn an_error_underlines_the_first_token_that_cannot_be_read() {
        let faults = [
            ("(a: 1 next: 2)", "next"),
            ("(a: 1))", ")"),
            ("[1.2.3]", "1.2.3"),
            ("[0x+3]", "0x+3"),
            ("[0xu8]", "0xu8"),
            ("(a: ", ""),
        ];
        for (text, token) in faults {
            assert_eq!(&text[parse(text).unwrap_err().span], token, "{text}");
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(parse(&"[".repeat(100_000)).unwrap_err().message.contains("64 levels"));
    }

    #[test]
    fn fuzz_ron() {
        let samples = [
            r#"Name(a: [1_000, -0x1f, 2.e-1f32], b: {"é\u{e9}\x41": Some((true, 'c'))},)"#,
            r##"#![enable(implicit_some)] /* a /* b */ */ (r#"a"b"#, None) // c"##,
        ];
        fuzz::text(&samples, 3000, |text| {
            let parsed = parse(text);
            let span = parsed.as_ref().map_or_else(|error| &error.span, |node| &node.span);
            assert!(text.get(span.clone()).is_some(), "{span:?}");
            parsed.is_ok()
        });
    }
}
