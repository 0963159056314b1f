//! Bytes to a [`Document`]. `jiter` reads the tokens; long arrays of numbers are read in parallel, by
//! `fast_float2`.

use jiter::{Jiter, JiterError, Peek};
use multiversion::multiversion;

use super::document::{Document, Word};
use super::syntax::{explain, malformed};
use crate::domain::MAX_COUNT;
use crate::error::{Error, Result};
use crate::work::Work;

/// The deepest nesting of arrays and objects.
pub const MAX_DEPTH: usize = 32;

/// Bytes of a long array that one thread reads at a time.
const PIECE: usize = 256 << 10;

/// An upper bound on the memory that these bytes of a body take, raw and parsed.
#[multiversion(targets("x86_64+avx2"))]
pub fn footprint(bytes: &[u8]) -> usize {
    bytes.len() + 8 * count(bytes, |byte| opens_value(byte) | (byte == b'"'))
}

/// An upper bound on the values and keys of a text.
#[multiversion(targets("x86_64+avx2"))]
fn most_words(bytes: &[u8]) -> usize {
    count(bytes, opens_value) + 1
}

/// Every value and key but the first follows one of these.
fn opens_value(byte: u8) -> bool {
    (byte == b',') | (byte == b':') | (byte == b'[') | (byte == b'{')
}

#[inline(always)]
fn count(bytes: &[u8], matches: impl Fn(u8) -> bool) -> usize {
    // Summing runs in a byte lets the compiler use vector instructions.
    let in_run = |run: &[u8]| run.iter().fold(0u8, |sum, &byte| sum.wrapping_add(matches(byte).into()));
    let (runs, rest) = bytes.as_chunks::<128>();
    let mut total = usize::from(in_run(rest));
    for run in runs {
        total += usize::from(in_run(run));
    }
    total
}

impl Document {
    /// Parses a body: UTF-8, or whatever its byte-order mark says.
    pub fn parse(bytes: &[u8], work: &Work) -> Result<Self> {
        let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        if garbled {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(malformed(&text, at, "bytes that are not UTF-8; save the file as UTF-8"));
        }
        let mut parser = Parser {
            source: &text,
            base: 0,
            tokens: Jiter::new(text.as_bytes()),
            tape: vec![0.0; most_words(text.as_bytes())],
            filled: 0,
            text: String::with_capacity(128),
            text_ends: Vec::with_capacity(16),
            big_integers: Vec::new(),
            work,
        };
        let parsed = parser.document();
        let Parser { base, tape, text: strings, text_ends, big_integers, .. } = parser;
        match parsed {
            Ok(()) => Ok(Self { tape: tape.into(), text: strings, text_ends, big_integers }),
            Err(Stop::Refused(error)) => Err(error),
            Err(Stop::Syntax(error)) => Err(explain(&text, base + error.index, &error.error_type)),
        }
    }
}

enum Stop {
    Syntax(JiterError),
    Refused(Error),
}

impl From<JiterError> for Stop {
    fn from(error: JiterError) -> Self {
        Self::Syntax(error)
    }
}

type Step = std::result::Result<(), Stop>;

struct Parser<'a> {
    source: &'a str,
    /// Where in `source` the tokenizer began.
    base: usize,
    tokens: Jiter<'a>,
    tape: Vec<f64>,
    filled: usize,
    text: String,
    text_ends: Vec<usize>,
    big_integers: Vec<(usize, u64)>,
    work: &'a Work,
}

impl Parser<'_> {
    fn document(&mut self) -> Step {
        let first = self.tokens.peek()?;
        self.value(first, 0)?;
        Ok(self.tokens.finish()?)
    }

    fn push(&mut self, word: Word) {
        self.tape[self.filled] = word.pack();
        self.filled += 1;
    }

    /// Pushes the string that was just appended to `text`.
    fn push_text(&mut self) {
        self.push(Word::Text(self.text_ends.len()));
        self.text_ends.push(self.text.len());
    }

    fn position(&self) -> usize {
        self.base + self.tokens.current_index()
    }

    fn value(&mut self, peek: Peek, depth: usize) -> Step {
        match peek {
            Peek::Array | Peek::Object if depth == MAX_DEPTH => {
                let detail = format!("the body nests more than {MAX_DEPTH} levels deep; flatten it");
                return Err(Stop::Refused(Error::limit(detail)));
            }
            Peek::Array => self.array(depth)?,
            Peek::Object => self.object(depth)?,
            Peek::String => {
                self.text.push_str(self.tokens.known_str()?);
                self.push_text();
            }
            Peek::Null => {
                self.tokens.known_null()?;
                self.push(Word::Null);
            }
            Peek::True | Peek::False => {
                let flag = self.tokens.known_bool(peek)?;
                self.push(Word::Bool(flag));
            }
            _ => {
                let start = self.position();
                let number = self.tokens.known_float(peek)?;
                if number.is_infinite() {
                    let cause = "a number beyond 1.8e308; write infinity as the string \"Infinity\"";
                    return Err(Stop::Refused(malformed(self.source, start, cause)));
                }
                self.push(Word::Number(number));
            }
        }
        Ok(())
    }

    fn array(&mut self, depth: usize) -> Step {
        let head = self.filled;
        self.filled += 1;
        let mut next = self.tokens.known_array()?;
        if next.is_some_and(Peek::is_num) && self.long_numbers() {
            next = None;
        }
        while let Some(peek) = next {
            self.value(peek, depth + 1)?;
            next = self.tokens.array_step()?;
        }
        self.tape[head] = Word::Array(self.filled).pack();
        Ok(())
    }

    fn object(&mut self, depth: usize) -> Step {
        let head = self.filled;
        self.filled += 1;
        let mut next = self.tokens.known_object()?;
        while let Some(key) = next {
            self.text.push_str(key);
            self.push_text();
            let peek = self.tokens.peek()?;
            let start = self.position();
            let at = self.filled;
            self.value(peek, depth + 1)?;
            if self.tape[at] >= MAX_COUNT
                && let Ok(integer) = self.source[start..self.position()].parse()
            {
                self.big_integers.push((at, integer));
            }
            next = self.tokens.next_key()?;
        }
        self.tape[head] = Word::Object(self.filled).pack();
        Ok(())
    }

    /// Reads the rest of the current array in parallel if it is long and holds only numbers.
    /// Otherwise nothing is consumed, and the plain path reads it or finds its fault.
    fn long_numbers(&mut self) -> bool {
        let start = self.position();
        let source = self.source.as_bytes();
        let length = memchr::memchr(b']', &source[start..]).unwrap_or(0);
        if length < 2 * PIECE {
            return false;
        }
        let mut text = &source[start..start + length];
        let mut words = &mut self.tape[self.filled..];
        let mut pieces = Vec::new();
        let mut total = 0;
        loop {
            let comma = text.get(PIECE..).and_then(|rest| memchr::memchr(b',', rest));
            let piece = &text[..comma.map_or(text.len(), |comma| PIECE + comma)];
            let (slots, rest) = words.split_at_mut(memchr::memchr_iter(b',', piece).count() + 1);
            total += slots.len();
            words = rest;
            pieces.push((piece, slots));
            match text.get(piece.len() + 1..) {
                Some(rest) => text = rest,
                None => break,
            }
        }
        let read = |(piece, slots)| read_numbers(piece, slots).ok_or_else(|| Error::invalid("not all numbers"));
        if self.work.map(pieces, read).is_err() {
            return false;
        }
        self.filled += total;
        self.base = start + length + 1;
        self.tokens = Jiter::new(&source[self.base..]);
        true
    }
}

/// Fills `slots` from `piece` if that is exactly so many finite numbers with commas between.
fn read_numbers(piece: &[u8], slots: &mut [f64]) -> Option<()> {
    fn skip_space(text: &[u8]) -> &[u8] {
        &text[text.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).count()..]
    }
    let mut rest = piece;
    for (index, slot) in slots.iter_mut().enumerate() {
        rest = skip_space(if index == 0 { rest } else { rest.strip_prefix(b",")? });
        // fast_float2 also takes +1, 01, .5, 1. and inf, which JSON does not.
        let unsigned = rest.strip_prefix(b"-").unwrap_or(rest);
        let whole = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let bare_point =
            matches!(unsigned[whole..], [b'.', ref after @ ..] if !after.first().is_some_and(u8::is_ascii_digit));
        let (number, length) = fast_float2::parse_partial::<f64, _>(rest).ok()?;
        if whole == 0 || (whole > 1 && unsigned[0] == b'0') || bare_point || number.is_infinite() {
            return None;
        }
        *slot = number;
        rest = skip_space(&rest[length..]);
    }
    rest.is_empty().then_some(())
}
