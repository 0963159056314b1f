//! The `bayesd` command: flags, logging and the exit status.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::ExitCode;
use std::time::Duration;

use bayesd::http::{Config, serve};
use clap::Parser;

// Large bodies and chunks would otherwise be mapped and faulted in afresh for each request.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "bayesd", version, about)]
struct Command {
    #[command(flatten)]
    config: Config,

    /// Ask a server running with these settings for /healthz, and exit with 0 if it is up
    #[arg(long)]
    health_check: bool,
}

fn main() -> ExitCode {
    let Command { config, health_check } = Command::parse();
    let outcome = if health_check { check_health(&config) } else { run(config) };
    outcome.map_or_else(
        |error| {
            eprintln!("bayesd: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(config: Config) -> std::io::Result<()> {
    // A log reader that stalls loses lines instead of stopping the service.
    let (writer, _flush_on_exit) = tracing_appender::non_blocking::NonBlockingBuilder::default()
        .buffered_lines_limit(4096)
        .finish(std::io::stderr());
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_max_level(config.log)
        .with_writer(writer)
        .init();
    // The message of a panic may quote a request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(location = panic.location().map(ToString::to_string), "panic")
    }));
    serve(config, |address| writeln!(std::io::stdout(), "bayesd is listening on http://{address}").unwrap_or(()))
}

fn check_health(config: &Config) -> std::io::Result<()> {
    let host = match config.host() {
        "0.0.0.0" => "127.0.0.1",
        "::" => "::1",
        host => host,
    };
    let mut stream = TcpStream::connect((host, config.port()))?;
    stream.set_read_timeout(Some(Duration::from_secs(3)))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    if &status == b"HTTP/1.1 200" { Ok(()) } else { Err(std::io::Error::other("/healthz did not answer 200")) }
}
