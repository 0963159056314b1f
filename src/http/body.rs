//! Receiving a body within its size limit, its deadline and the shared memory budget: JSON, or a form
//! with the parts `request` and `table`.

use std::pin::pin;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, EXPECT};
use futures_util::{Stream, StreamExt, stream};
use http_body_util::BodyExt;
use tokio::time::timeout;

use super::Config;
use super::admission::{Pool, Share};
use crate::error::{Code, Error, Result, quote};
use crate::format::json::footprint;

/// A body up to this size is outside the memory budget, and is parsed on the async thread.
pub(super) const SMALL: usize = 16 << 10;

/// A whole body.
pub(super) struct Received {
    pub request: Vec<u8>,
    pub table: Option<Vec<u8>>,
    /// The memory held for both, and for what the request parses into.
    pub memory: Share,
}

pub(super) async fn receive(request: Request, config: &Config, memory: &'static Pool) -> Result<Received> {
    let headers = request.headers();
    let waits_for_consent = headers.contains_key(EXPECT);
    let is_encoded = headers.get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity");
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let boundary =
        media_type.filter(|name| name.starts_with(['m', 'M'])).and_then(|name| multer::parse_boundary(name).ok());
    let mut body = request.into_body();
    let declared = body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    let limit = config.max_body_bytes as usize;
    let patience = config.timeout_seconds;
    let welcome = match declared {
        _ if is_encoded => {
            Err(Error::new(Code::MalformedJson, "this Content-Encoding is not taken; send the body plain"))
        }
        Some(length) if length > limit => Err(too_large(limit)),
        Some(length) if length > SMALL => memory.has_room(length),
        _ => Ok(()),
    };
    let error = match welcome {
        Err(error) if waits_for_consent => return Err(error),
        Err(error) => error,
        Ok(()) => match timeout(patience, read(&mut body, boundary, declared.unwrap_or(limit), memory.share())).await {
            Ok(Ok(received)) => return Ok(received),
            Ok(Err(error)) => error,
            Err(_) => {
                let detail = format!("the body did not arrive within {patience:?}; send it faster, or in parts");
                return Err(Error::new(Code::RequestTimeout, detail));
            }
        },
    };
    // Closing on a client that is still sending would reset the connection and lose the refusal.
    tokio::spawn(timeout(patience, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err(error)
}

async fn read(body: &mut Body, boundary: Option<String>, most: usize, memory: Share) -> Result<Received> {
    let mut length = 0;
    let chunks = body.into_data_stream().map(move |chunk| {
        let chunk = chunk.map_err(|_| Error::new(Code::MalformedJson, "the body was cut off before its end"))?;
        length += chunk.len();
        if length > most { Err(too_large(most)) } else { Ok(chunk) }
    });
    match boundary {
        Some(boundary) => Box::pin(read_form(chunks, boundary, most, memory)).await,
        None => Ok(Received { request: collect(chunks, most, footprint, &memory).await?, table: None, memory }),
    }
}

async fn read_form(
    chunks: impl Stream<Item = Result<Bytes>> + Send,
    boundary: String,
    most: usize,
    memory: Share,
) -> Result<Received> {
    let explain = |error: multer::Error| match error {
        multer::Error::StreamReadFailed(cause) => cause.downcast().map_or_else(|_| Error::internal(), |error| *error),
        _ => Error::new(Code::MalformedJson, "the body is not a whole multipart form; send it as curl -F does"),
    };
    // The parser keeps all that arrives before a part begins, and reads on for as long as chunks are ready.
    let unparsed = memory.another();
    let paced = chunks.then(async |chunk| {
        tokio::task::yield_now().await;
        chunk.and_then(|chunk| unparsed.grow(chunk.len()).map(|()| chunk))
    });
    // It also takes a form for cut off if its only chunk and its end come together.
    let end = stream::once(tokio::task::yield_now()).filter_map(async |()| None);
    let mut form = multer::Multipart::new(paced.chain(end), boundary);
    let mut request = None;
    let mut table = None;
    while let Some(part) = form.next_field().await.map_err(explain)? {
        let (slot, charge): (_, fn(&[u8]) -> usize) = match part.name().unwrap_or_default() {
            "request" if request.is_none() => (&mut request, footprint),
            "table" if table.is_none() => (&mut table, <[u8]>::len),
            name => {
                return Err(Error::invalid(format!(
                    "the form has a part {} too many; send one \"request\" and one \"table\"",
                    quote(name)
                )));
            }
        };
        let chunks = part.map(|chunk| chunk.inspect(|_| unparsed.release()).map_err(explain));
        *slot = Some(collect(chunks, most, charge, &memory).await?);
    }
    if table.as_ref().is_some_and(|table| table.len() < 200 && table.ends_with(b".csv") && !table.contains(&b'\n')) {
        return Err(Error::invalid(
            "the table part holds a file's name; with curl, put @ before it: -F table=@file.csv",
        ));
    }
    Ok(Received { request: request.unwrap_or_else(|| b"{}".to_vec()), table, memory })
}

/// Memory is charged as bytes arrive, so a client that only promises a large body holds none.
async fn collect(
    chunks: impl Stream<Item = Result<Bytes>>,
    most: usize,
    charge: fn(&[u8]) -> usize,
    memory: &Share,
) -> Result<Vec<u8>> {
    let mut chunks = pin!(chunks);
    let mut bytes = Vec::new();
    while let Some(chunk) = chunks.next().await.transpose()? {
        let length = bytes.len() + chunk.len();
        if length > SMALL {
            memory.grow(charge(&chunk) + if bytes.len() <= SMALL { charge(&bytes) } else { 0 })?;
        }
        if length > bytes.capacity() {
            // Pages that are never written cost nothing, and moving a large body would.
            let room = if length > 16 * SMALL { most } else { most.min(16 * length) };
            bytes.reserve_exact(room - bytes.len());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

fn too_large(limit: usize) -> Error {
    let detail = format!(
        "the body is over the limit of {limit} bytes; send a summary or several batches, or raise --max-body-bytes"
    );
    Error::new(Code::BodyTooLarge, detail)
}
