//! Listening, housekeeping, and a shutdown that loses no request.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request};
use axum::response::Response;
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use super::admission::QUEUE_LENGTH;
use super::compute::App;
use super::connection::{Wait, Watched};
use super::{Config, allocator, resources, router};

/// Connections that may wait to be accepted. The kernel caps it at `somaxconn`.
const BACKLOG: u32 = 4096;

/// The longest wait for a request's headers.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);

/// How long open connections may still bring requests once the listener has closed.
const LAST_CALL: Duration = Duration::from_secs(1);

/// How often timeouts are looked at.
const TICK: Duration = Duration::from_millis(250);

/// Freed memory goes back to the system after this many ticks with none reserved.
const QUIET_TICKS: u32 = 8;

/// What the kernel holds of an answer that it cannot send yet; megabytes, if it is not told.
pub(super) const UNSENT_BYTES: u32 = 512 << 10;

/// Serves until SIGTERM or Ctrl-C. `listening` is called once connections are accepted.
pub fn serve(config: Config, listening: impl FnOnce(SocketAddr)) -> io::Result<()> {
    let threads = config.threads();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(threads)
        // A job that gives way keeps its thread, though not its turn.
        .max_blocking_threads(2 * (threads + 1) + 2 * QUEUE_LENGTH)
        // An idle thread keeps the memory that it freed.
        .thread_keep_alive(TICK * (QUIET_TICKS / 2))
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let listener = listen(config.host(), config.port())?;
        let address = listener.local_addr()?;
        let stop = stop_signal()?;
        let most_connections = resources::most_connections(config.memory_limit());
        // It lives as long as the process, so requests need not count references to it.
        let app: &App = Box::leak(Box::new(App::new(config)));
        listening(address);
        tracing::info!(%address, threads, most_connections, memory_budget = app.limits.memory, "listening");
        tokio::spawn(keep_house(app));
        Server::new(app, most_connections).run(listener, stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

fn listen(host: &str, port: u16) -> io::Result<TcpListener> {
    let at = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows the option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    let listener =
        (host, port).to_socket_addrs().and_then(|all| all.fold(none, |so_far, next| so_far.or_else(|_| at(next))));
    listener.map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot listen on {host}:{port}: {error}; choose another --host or --port"),
        )
    })
}

async fn keep_house(app: &'static App) {
    let Config { timeout_seconds, idle_seconds, .. } = app.config;
    let mut quiet_ticks: u32 = 0;
    loop {
        sleep(TICK).await;
        app.connections.close_overdue(|wait| match wait {
            Wait::Idle => idle_seconds,
            Wait::Headers => HEADER_TIMEOUT.min(timeout_seconds),
            Wait::Reader => timeout_seconds,
        });
        quiet_ticks = if app.admission.memory.used() == 0 { quiet_ticks + 1 } else { 0 };
        if quiet_ticks == QUIET_TICKS {
            allocator::settle();
            quiet_ticks = 0;
        }
    }
}

struct Server {
    app: &'static App,
    router: TowerToHyperService<Router>,
    most_connections: usize,
    graceful: GracefulShutdown,
    is_stopping: &'static AtomicBool,
}

impl Server {
    fn new(app: &'static App, most_connections: usize) -> Self {
        let router = TowerToHyperService::new(router::router(app));
        Self {
            app,
            router,
            most_connections,
            graceful: GracefulShutdown::new(),
            is_stopping: Box::leak(Box::default()),
        }
    }

    async fn run(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let config = &self.app.config;
        let stopped = async {
            stop.await;
            self.is_stopping.store(true, Ordering::Relaxed);
            tracing::info!(connections = self.graceful.count(), "draining");
            sleep(config.stop_delay_seconds).await;
        };
        tokio::select! {
            () = stopped => {}
            () = self.accept(&listener) => {}
        }
        // Closing the listener would reset those that wait in its backlog.
        while let Some(Ok((stream, _))) = tokio::task::unconstrained(listener.accept()).now_or_never() {
            self.start(stream);
        }
        drop(listener);

        // A pooled client may be sending at any moment. Its answer tells it to close.
        let all_closed = async {
            while self.graceful.count() > 0 {
                sleep(Duration::from_millis(10)).await;
            }
        };
        timeout(LAST_CALL, all_closed).await.ok();
        if timeout(config.timeout_seconds, self.graceful.shutdown()).await.is_err() {
            tracing::warn!("requests were still running at the end of the drain");
        }
    }

    async fn accept(&self, listener: &TcpListener) {
        let connections = self.app.connections;
        loop {
            match listener.accept().await {
                Ok((stream, _)) => self.start(stream),
                Err(error) => {
                    // Usually out of file descriptors, which a moment may cure.
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(100)).await;
                }
            }
            while connections.count() > self.most_connections {
                // Yielding lets the closed one give its file back.
                if connections.make_room() {
                    tokio::task::yield_now().await
                } else {
                    sleep(Duration::from_millis(10)).await
                }
            }
        }
    }

    fn start(&self, stream: TcpStream) {
        // Without it, the end of a streamed answer waits for an acknowledgement.
        stream.set_nodelay(true).ok();
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_notsent_lowat(UNSENT_BYTES).ok();
        let Self { app, is_stopping, .. } = *self;
        let listing = app.connections.add();
        let connection = listing.connection().clone();
        let socket = TokioIo::new(Watched::new(stream, connection.clone()));
        let router = self.router.clone();
        let service = service_fn(move |mut request: Request<_>| {
            let visit = app.observer.begin(&request);
            request.extensions_mut().insert(listing.connection().begin(app.admission.memory.share()));
            let finish = move |mut response: Response| {
                if is_stopping.load(Ordering::Relaxed) {
                    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
                }
                visit.finish(response)
            };
            router.call(request).map(|answer| answer.map(finish))
        });
        let serving = self.graceful.watch(http1::Builder::new().serve_connection(socket, service));
        connection.task.get_or_init(|| tokio::spawn(serving).abort_handle());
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
