//! Listening, connection timeouts, and a shutdown that finishes what is in flight.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

use super::admission::MAX_HEAVY_REQUESTS;
use super::compute::App;
use super::{Config, router};

/// Further connections wait in the kernel's backlog.
const MAX_CONNECTIONS: usize = 4096;

/// The longest wait for a request's headers, which also closes idle connections.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);

/// Serves until SIGTERM or Ctrl-C. `listening` is called once connections are accepted.
pub fn serve(config: Config, listening: impl FnOnce(SocketAddr)) -> io::Result<()> {
    let threads = config.threads();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(threads)
        // A job that gives way keeps its thread, though not its turn.
        .max_blocking_threads(2 * threads + MAX_HEAVY_REQUESTS)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let (host, port) = (config.host(), config.port());
        let advise = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on {host}:{port}: {error}; choose another --host or --port"),
            )
        };
        let listener = TcpListener::bind((host, port)).await.map_err(advise)?;
        let stop = stop_signal()?;
        listening(listener.local_addr()?);
        tracing::info!(address = %listener.local_addr()?, threads, "listening");
        // It lives as long as the process, so requests need not count references to it.
        accept(listener, Box::leak(Box::new(App::new(config))), stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

async fn accept(listener: TcpListener, app: &'static App, stop: impl Future<Output = ()>) {
    let timeout = app.config.timeout_seconds;
    let router = TowerToHyperService::new(router::router(app));
    let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let graceful = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT.min(timeout));
    let start = |stream: tokio::net::TcpStream, slot| {
        // Without it, the end of a streamed answer waits for an acknowledgement.
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(timeout));
        let router = router.clone();
        let service = service_fn(move |request| {
            let visit = app.observer.begin(&request);
            let answer = router.call(request);
            async move { answer.await.map(|response| visit.finish(response)) }
        });
        let connection = graceful.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
        tokio::spawn(async move {
            connection.await.ok();
            drop(slot);
        });
    };
    let mut stop = std::pin::pin!(stop);
    loop {
        let next = async { (connections.clone().acquire_owned().await.ok(), listener.accept().await) };
        tokio::select! {
            () = &mut stop => break,
            (slot, accepted) = next => match accepted {
                Ok((stream, _)) => start(stream, slot),
                Err(error) => {
                    // Usually out of file descriptors, which a moment may cure.
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop(listener);
    tracing::info!(connections = graceful.count(), "draining");
    if tokio::time::timeout(timeout, graceful.shutdown()).await.is_err() {
        tracing::warn!("requests were still running at the end of the drain");
    }
}

/// Installs the handlers now, and resolves on the first signal.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or(()) })
}
