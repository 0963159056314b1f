//! Receiving a body within its size limit, its deadline and the shared memory budget.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::{CONTENT_ENCODING, EXPECT};
use http_body_util::BodyExt;
use tokio::time::timeout;

use super::Config;
use super::admission::{Pool, Share};
use crate::error::{Code, Error, Result};
use crate::format::json::footprint;

/// A body up to this size is outside the memory budget, and is parsed on the async thread.
pub(super) const SMALL: usize = 16 << 10;

/// The whole body, and the memory held for it and for what it parses into.
pub(super) async fn receive(request: Request, config: &Config, memory: &Arc<Pool>) -> Result<(Vec<u8>, Option<Share>)> {
    let waits_for_consent = request.headers().contains_key(EXPECT);
    let compressed = request.headers().get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity");
    let mut body = request.into_body();
    let declared = body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    let limit = config.max_body_bytes as usize;
    let patience = config.timeout_seconds;
    let welcome = match declared {
        _ if compressed => Err(Error::new(
            Code::MalformedJson,
            "compressed bodies are not taken; send plain JSON without Content-Encoding",
        )),
        Some(length) if length > limit => Err(too_large(limit)),
        Some(length) if length > SMALL => memory.has_room(length),
        _ => Ok(()),
    };
    let error = match welcome {
        Err(error) if waits_for_consent => return Err(error),
        Err(error) => error,
        Ok(()) => match timeout(patience, collect(&mut body, declared.unwrap_or(limit), memory)).await {
            Ok(Ok(received)) => return Ok(received),
            Ok(Err(error)) => error,
            Err(_) => {
                return Err(Error::new(
                    Code::RequestTimeout,
                    format!("the body did not arrive within {patience:?}; send it faster, or in parts"),
                ));
            }
        },
    };
    // Closing on a client that is still sending would reset the connection and lose the refusal.
    tokio::spawn(timeout(patience, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err(error)
}

/// Memory is charged as bytes arrive, so a client that only promises a large body holds none.
async fn collect(body: &mut Body, most: usize, memory: &Arc<Pool>) -> Result<(Vec<u8>, Option<Share>)> {
    let mut bytes = Vec::new();
    let mut share: Option<Share> = None;
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|_| Error::new(Code::MalformedJson, "the body was cut off before its end"))?;
        let Some(data) = frame.data_ref() else { continue };
        let length = bytes.len() + data.len();
        if length > most {
            return Err(too_large(most));
        }
        match &mut share {
            Some(share) => share.grow(footprint(data))?,
            None if length > SMALL => share = Some(memory.take(footprint(&bytes) + footprint(data))?),
            None => {}
        }
        if length > bytes.capacity() {
            bytes.reserve_exact(length.saturating_mul(16).min(most) - bytes.len());
        }
        bytes.extend_from_slice(data);
    }
    Ok((bytes, share))
}

fn too_large(limit: usize) -> Error {
    let detail = format!(
        "the body is over the limit of {limit} bytes; send a summary or several batches, or raise --max-body-bytes"
    );
    Error::new(Code::BodyTooLarge, detail)
}
