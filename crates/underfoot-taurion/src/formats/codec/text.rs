//! The text of a waypoint string: a JSON list of coordinates, as the reference's library reads it.

use underfoot_hex::Hex;

use super::error::CodecError;

pub(super) fn parse(text: &[u8]) -> Result<Vec<Hex>, CodecError> {
    let mut reader =
        Reader { rest: text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text), length: text.len() };
    reader.expect(b"[", "`[`")?;
    let mut waypoints = Vec::new();
    // Asking for `]` before each element admits a trailing comma.
    while !reader.take(b"]") {
        waypoints.push(reader.coordinate()?);
        reader.skip_comments();
        if reader.take(b"]") {
            break;
        }
        reader.expect(b",", "`,` or `]`")?;
    }
    // A NUL ends the text.
    if reader.take(b"\0") || reader.rest.is_empty() {
        Ok(waypoints)
    } else {
        Err(reader.fault("its end"))
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
}

impl Reader<'_> {
    fn coordinate(&mut self) -> Result<Hex, CodecError> {
        self.expect(b"{", "`{`")?;
        let (mut x, mut y) = (None, None);
        loop {
            self.skip_comments();
            if self.take(b"}") {
                break;
            }
            let axis = if x.is_none() && (self.take(br#""x""#) || self.take(br#""\u0078""#)) {
                &mut x
            } else if y.is_none() && (self.take(br#""y""#) || self.take(br#""\u0079""#)) {
                &mut y
            } else {
                return Err(self.fault("each of the keys `x` and `y` once, and no other,"));
            };
            self.expect(b":", "`:`")?;
            *axis = Some(self.integer()?);
            let follows_comment = self.skip_comments();
            if self.take(b"}") {
                break;
            } else if follows_comment {
                self.skip_token();
            } else {
                self.expect(b",", "`,` or `}`")?;
            }
        }
        x.zip(y).map(|(x, y)| Hex::new(x, y)).ok_or_else(|| self.fault("both `x` and `y`"))
    }

    /// Leading zeros are allowed, and a lone `-` is 0.
    fn integer(&mut self) -> Result<i16, CodecError> {
        let is_negative = self.take(b"-");
        let fault = self.fault("an integer from -32768 to 32767");
        let digits = self.digits();
        let size = digits.iter().fold(0_i32, |size, digit| {
            size.saturating_mul(10).saturating_add((digit - b'0').into())
        });
        let is_number = is_negative || !digits.is_empty();
        i16::try_from(if is_negative { -size } else { size })
            .ok()
            .filter(|_| is_number)
            .ok_or(fault)
    }

    /// Skips comments, and says whether there were any.
    fn skip_comments(&mut self) -> bool {
        let mut any = false;
        loop {
            let end = if self.take(b"/*") {
                self.rest.windows(2).position(|pair| pair == b"*/").map(|at| at + 2)
            } else if self.take(b"//") {
                self.rest.iter().position(|byte| b"\r\n".contains(byte))
            } else {
                return any;
            };
            self.advance(end.unwrap_or(usize::MAX));
            any = true;
        }
    }

    /// Skips what Taurion's JSON library takes for one token, valid or not.
    fn skip_token(&mut self) {
        match self.rest {
            [b'"', ..] => {
                self.advance(1);
                while !matches!(self.rest, [] | [b'"', ..]) {
                    self.advance(if self.rest[0] == b'\\' { 2 } else { 1 });
                }
                self.advance(1);
            }
            [b'-' | b'+', b'I', ..] | [b'/', ..] => self.advance(2),
            [b'0'..=b'9' | b'-' | b'+', ..] => {
                self.advance(1);
                self.digits();
                if self.take_any(b".") {
                    self.digits();
                }
                if self.take_any(b"eE") {
                    self.take_any(b"+-");
                    self.digits();
                }
            }
            _ => {
                let word = ["true", "false", "null"]
                    .into_iter()
                    .find(|word| self.rest.starts_with(word.as_bytes()));
                self.advance(word.map_or(1, str::len));
            }
        }
    }

    fn digits(&mut self) -> &[u8] {
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        digits
    }

    /// Skips white space, and then the token if it is next. Says whether it was.
    fn take(&mut self, token: &[u8]) -> bool {
        while self.take_any(b" \t\r\n") {}
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take_any(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.rest.first().is_some_and(|next| bytes.contains(next));
        self.advance(is_next.into());
        is_next
    }

    fn expect(&mut self, token: &[u8], expected: &'static str) -> Result<(), CodecError> {
        if self.take(token) { Ok(()) } else { Err(self.fault(expected)) }
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest.get(bytes..).unwrap_or_default();
    }

    fn fault(&self, expected: &'static str) -> CodecError {
        CodecError::Text { offset: self.length - self.rest.len(), expected }
    }
}
