//! The settings, from flags or the environment.

use std::num::NonZeroUsize;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::{Parser, value_parser};

use super::resources;
use crate::api::Limits;

/// Bytes for the program itself, its threads and its small requests.
const OWN_MEMORY: usize = 32 << 20;

/// The service's settings.
#[derive(Clone, Debug, Parser)]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The address to listen on; 0.0.0.0 for every interface
    #[arg(long, env = "BAYESD_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// The port; 0 picks a free one [default: $PORT, or 8080]
    #[arg(long, env = "BAYESD_PORT")]
    pub port: Option<u16>,

    /// The port as hosting platforms give it.
    #[arg(long, env = "PORT", hide = true, value_name = "PORT")]
    platform_port: Option<u16>,

    /// Compute threads [default: the cores, or a container's CPU quota]
    #[arg(long, env = "BAYESD_THREADS", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// An origin whose pages may call the service, with its scheme and any port; repeat it or use commas
    #[arg(long, env = "BAYESD_CORS_ORIGIN", value_delimiter = ',', default_value = "*", value_parser = origin)]
    pub cors_origin: Vec<HeaderValue>,

    /// The largest request body
    #[arg(long, env = "BAYESD_MAX_BODY_BYTES", default_value_t = 64 << 20, value_parser = value_parser!(u32).range(1..))]
    pub max_body_bytes: u32,

    /// The most computed numbers in one answer
    #[arg(long, env = "BAYESD_MAX_VALUES", default_value_t = 50_000_000, value_parser = value_parser!(u64).range(1..=1 << 48))]
    pub max_values: u64,

    /// The most work that one request may be estimated to take, in seconds of one core
    #[arg(long, env = "BAYESD_MAX_WORK_SECONDS", default_value = "30", value_parser = seconds)]
    pub max_work_seconds: Duration,

    /// The time allowed for each of: sending a body, computing, a reader's pause, and shutting down
    #[arg(long, env = "BAYESD_TIMEOUT_SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout_seconds: Duration,

    /// How long a connection may stay open between requests; keep it above the load balancer's
    #[arg(long, env = "BAYESD_IDLE_SECONDS", default_value = "620", value_parser = seconds)]
    pub idle_seconds: Duration,

    /// How long to keep accepting connections after SIGTERM, while a load balancer catches up
    #[arg(long, env = "BAYESD_STOP_DELAY_SECONDS", default_value = "0", value_parser = seconds_or_none)]
    pub stop_delay_seconds: Duration,

    /// The memory that the process must stay within [default: a container's limit]
    #[arg(long, env = "BAYESD_MEMORY_BYTES", value_parser = value_parser!(u64).range(48 << 20..))]
    pub memory_bytes: Option<u64>,

    /// The least severe events to log: off, error, warn, info, or debug for a line a request
    #[arg(long, env = "BAYESD_LOG", default_value = "info")]
    pub log: tracing::level_filters::LevelFilter,
}

impl Config {
    /// The host to listen on, without an IPv6 address's brackets.
    pub fn host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// The port to listen on.
    pub fn port(&self) -> u16 {
        self.port.or(self.platform_port).unwrap_or(8080)
    }

    /// The number of compute threads. The standard library's count honours a cgroup's CPU quota.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits {
            values: self.max_values,
            work_seconds: self.max_work_seconds.as_secs_f64(),
            memory: self.memory_budget(),
        }
    }

    pub(super) fn memory_limit(&self) -> Option<usize> {
        self.memory_bytes.map(|bytes| bytes.try_into().unwrap_or(usize::MAX)).or_else(resources::memory_limit)
    }

    /// The bytes that all requests may hold together. Under a limit, as much again is left for their
    /// working copies and for what the allocator has yet to return.
    fn memory_budget(&self) -> usize {
        let wanted = (self.max_body_bytes as usize).saturating_mul(8).max(512 << 20);
        let allowed = self.memory_limit().map_or(usize::MAX, |limit| limit.saturating_sub(OWN_MEMORY) / 2);
        wanted.min(allowed).max(8 << 20)
    }
}

fn seconds_or_none(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds, from 0.001 to 1000000".to_owned())
}

/// An origin as browsers send it: lower case, with no trailing slash or default port.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin =
        |uri: Uri| uri.scheme().is_some() && uri.path() == "/" && uri.query().is_none() && !text.contains('*');
    let default_port = if text.starts_with("https:") { ":443" } else { ":80" };
    let valid =
        (text == "*" || text.parse().is_ok_and(is_origin)).then(|| text.trim_end_matches(default_port).parse().ok());
    valid
        .flatten()
        .ok_or_else(|| "give a scheme and a host with no path, such as https://dash.example.com, or *".to_owned())
}
