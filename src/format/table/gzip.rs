//! A table that is a gzip file.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use super::Charge;
use crate::error::{Code, Error, Result};
use crate::work::Work;

/// Bytes that are unpacked at a time.
const PIECE: u64 = 1 << 20;

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

pub(super) fn unpack(packed: &[u8], most_bytes: usize, charge: Charge, work: &Work) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut bytes = Vec::new();
    loop {
        let read = decoder.by_ref().take(PIECE).read_to_end(&mut bytes);
        match read
            .map_err(|_| Error::invalid("the table is a gzip file that is cut short or damaged; pack it again"))?
        {
            0 => return Ok(bytes),
            _ if bytes.len() > most_bytes => {
                let detail = format!(
                    "unpacked, the table is over the limit of {most_bytes} bytes; send fewer columns, or raise --max-body-bytes"
                );
                return Err(Error::new(Code::BodyTooLarge, detail));
            }
            more => charge(more).and_then(|()| work.check())?,
        }
    }
}
