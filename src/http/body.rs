//! Receiving a body within its size limit, its deadline and the shared memory budget: JSON, or a form
//! with the parts `request` and `table`. Either may come as gzip.

use std::io;
use std::pin::pin;
use std::sync::Arc;

use async_compression::tokio::bufread::GzipDecoder;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, EXPECT};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use http_body_util::BodyExt;
use tokio::time::timeout;
use tokio_util::io::{ReaderStream, StreamReader};

use super::Config;
use super::admission::Share;
use super::connection::Exchange;
use crate::error::{Code, Error, Result, quote};
use crate::format::json::footprint;

/// A body up to this size is outside the memory budget, and is parsed on the async thread.
pub(super) const SMALL: usize = 16 << 10;

/// A whole body, unpacked.
pub(super) struct Received {
    pub request: Vec<u8>,
    pub table: Option<Vec<u8>>,
}

/// Charges the exchange for the body, and for what its request parses into.
pub(super) async fn receive(request: Request, config: &Config, exchange: &Arc<Exchange>) -> Result<Received> {
    let headers = request.headers();
    let waits_for_consent = headers.contains_key(EXPECT);
    let is_gzip = is_gzip(headers.get(CONTENT_ENCODING));
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let boundary =
        media_type.filter(|name| name.starts_with(['m', 'M'])).and_then(|name| multer::parse_boundary(name).ok());
    let mut body = request.into_body();
    let declared = body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    let limit = config.max_body_bytes as usize;
    let patience = config.timeout_seconds;
    let memory = &exchange.memory;
    let welcome = match declared {
        Some(length) if length > limit => Err(too_large(limit)),
        // Only a test of the room there is: the charge comes as the bytes do.
        Some(length) if length > SMALL => memory.another().grow(length).and(is_gzip),
        _ => is_gzip,
    };
    let reading = async |is_gzip: bool| {
        let most = declared.filter(|_| !is_gzip).unwrap_or(limit);
        let chunks = within(body_chunks(&mut body), most);
        if is_gzip {
            return Box::pin(read(within(unpacked(chunks), most), boundary, most, memory)).await;
        }
        read(chunks, boundary, most, memory).await
    };
    let error = match welcome {
        Err(error) if waits_for_consent => return Err(error),
        Err(error) => error,
        Ok(is_gzip) => match timeout(patience, reading(is_gzip)).await {
            Ok(Ok(received)) => return Ok(received),
            Ok(Err(error)) => error,
            Err(_) => {
                let detail = format!("the body did not arrive within {patience:?}; send it faster, or in parts");
                return Err(Error::new(Code::RequestTimeout, detail));
            }
        },
    };
    // Closing on a client that is still sending would reset the connection and lose the refusal.
    memory.release();
    let exchange = exchange.clone();
    tokio::spawn(timeout(patience, async move {
        while let Some(Ok(_)) = body.frame().await {}
        drop(exchange);
    }));
    Err(error)
}

fn is_gzip(encoding: Option<&HeaderValue>) -> Result<bool> {
    match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"identity") => Ok(false),
        Some(b"gzip" | b"x-gzip") => Ok(true),
        _ => {
            Err(Error::new(Code::MalformedJson, "this Content-Encoding is not taken; send the body plain, or as gzip"))
        }
    }
}

fn body_chunks(body: &mut Body) -> impl Stream<Item = Result<Bytes>> + Send {
    body.into_data_stream().map_err(|_| Error::new(Code::MalformedJson, "the body was cut off before its end"))
}

fn within(chunks: impl Stream<Item = Result<Bytes>> + Send, most: usize) -> impl Stream<Item = Result<Bytes>> + Send {
    let mut length = 0;
    chunks.map(move |chunk| {
        length += chunk.as_ref().map_or(0, Bytes::len);
        if length > most { Err(too_large(most)) } else { chunk }
    })
}

fn unpacked(chunks: impl Stream<Item = Result<Bytes>> + Send) -> impl Stream<Item = Result<Bytes>> + Send {
    let mut decoder = GzipDecoder::new(StreamReader::new(chunks.map_err(io::Error::other)));
    decoder.multiple_members(true);
    let broken = |_| Error::new(Code::MalformedJson, "the body is not whole gzip data, as its Content-Encoding says");
    ReaderStream::with_capacity(decoder, 16 * SMALL).then(move |chunk: io::Result<Bytes>| async move {
        // A few bytes can unpack to megabytes, and other connections share this thread.
        tokio::task::yield_now().await;
        chunk.map_err(|error| error.downcast().unwrap_or_else(broken))
    })
}

async fn read(
    chunks: impl Stream<Item = Result<Bytes>> + Send,
    boundary: Option<String>,
    most: usize,
    memory: &Share,
) -> Result<Received> {
    match boundary {
        Some(boundary) => Box::pin(read_form(chunks, boundary, most, memory)).await,
        None => Ok(Received { request: collect(chunks, most, footprint, memory).await?, table: None }),
    }
}

async fn read_form(
    chunks: impl Stream<Item = Result<Bytes>> + Send,
    boundary: String,
    most: usize,
    memory: &Share,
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
        *slot = Some(collect(chunks, most, charge, memory).await?);
    }
    if table.as_ref().is_some_and(|table| table.len() < 200 && table.ends_with(b".csv") && !table.contains(&b'\n')) {
        return Err(Error::invalid(
            "the table part holds a file's name; with curl, put @ before it: -F table=@file.csv",
        ));
    }
    Ok(Received { request: request.unwrap_or_else(|| b"{}".to_vec()), table })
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
