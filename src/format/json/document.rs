//! A parsed request, held as a tape of one 8-byte word a value.
//!
//! A number is its own word, so an array of numbers is already a `&[f64]`. JSON has no NaN, which
//! leaves the NaN bit patterns free to tag everything else. No body grows more than sixfold.

use crate::domain::Column;

/// A parsed JSON text. Read it through [`root`](Self::root).
#[derive(Debug)]
pub struct Document {
    pub(super) tape: Column,
    /// All strings and keys, unescaped, end to end.
    pub(super) text: String,
    pub(super) text_ends: Vec<usize>,
    /// Fields holding integers beyond 2^53, by tape position: a seed needs all 64 bits.
    pub(super) big_integers: Vec<(usize, u64)>,
}

/// One word of the tape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Number(f64),
    Null,
    Bool(bool),
    /// The n-th string.
    Text(usize),
    /// Followed by its items, up to this tape position.
    Array(usize),
    /// Followed by keys and values in turn, up to this tape position.
    Object(usize),
}

const QUIET_NAN: u64 = 0x7ff8 << 48;
const PAYLOAD: u64 = (1 << 48) - 1;

impl Word {
    pub(super) fn pack(self) -> f64 {
        let (tag, payload): (u64, usize) = match self {
            Self::Number(x) => return x,
            Self::Null => (0, 0),
            Self::Bool(flag) => (1, flag.into()),
            Self::Text(n) => (2, n),
            Self::Array(end) => (3, end),
            Self::Object(end) => (4, end),
        };
        f64::from_bits(QUIET_NAN | tag << 48 | payload as u64)
    }

    pub(super) fn unpack(word: f64) -> Self {
        if !word.is_nan() {
            return Self::Number(word);
        }
        let payload = (word.to_bits() & PAYLOAD) as usize;
        match word.to_bits() >> 48 & 7 {
            0 => Self::Null,
            1 => Self::Bool(payload == 1),
            2 => Self::Text(payload),
            3 => Self::Array(payload),
            _ => Self::Object(payload),
        }
    }
}

impl Document {
    pub(super) fn string(&self, n: usize) -> &str {
        let start = n.checked_sub(1).map_or(0, |before| self.text_ends[before]);
        &self.text[start..self.text_ends[n]]
    }
}
