//! Who gives way to whom: idle connections, stalled readers, long jobs, and a server that is stopping.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use crate::support::*;

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";

/// Reads an answer of `/healthz`, and gives its head in lower case.
fn health_answer(stream: &TcpStream) -> String {
    let mut answer = Vec::new();
    BufReader::new(stream).read_until(b'}', &mut answer).unwrap();
    String::from_utf8(answer).unwrap().to_lowercase()
}

/// A connection that has been answered once.
fn idle(server: &Server) -> TcpStream {
    let stream = server.open(HEALTH);
    assert!(health_answer(&stream).contains("200 ok"));
    stream
}

fn ask_again(mut stream: &TcpStream) -> String {
    stream.write_all(HEALTH.as_bytes()).unwrap();
    health_answer(stream)
}

#[test]
fn an_idle_connection_outlasts_the_limit_for_headers() {
    let server = Server::with(&["--timeout-seconds", "0.5"]);
    let (resting, mut dawdling) = (idle(&server), idle(&server));
    dawdling.write_all(b"GET /healthz HTTP/1.1\r\nHo").unwrap();
    assert_eq!(read_rest(dawdling), "");
    sleep(Duration::from_millis(600));
    assert!(ask_again(&resting).contains("200 ok"));

    let impatient = Server::with(&["--idle-seconds", "0.2"]);
    assert_eq!(read_rest(idle(&impatient)), "");
}

#[cfg(unix)]
#[test]
fn idle_connections_give_way_at_the_limit_on_open_files() {
    let script = format!("ulimit -n 100; exec '{}' --port 0", env!("CARGO_BIN_EXE_bayesd"));
    let server = Server::spawn(std::process::Command::new("sh").args(["-c", &script]));
    let mut pool: Vec<TcpStream> = (0..150).map(|_| idle(&server)).collect();
    assert_eq!(server.get("/healthz").status, 200);
    assert!(ask_again(&pool[149]).contains("200 ok"));
    assert_eq!(read_rest(pool.swap_remove(0)), "");
}

#[test]
fn stalled_readers_count_against_the_budget_and_give_way() {
    let server = Server::with(&["--memory-bytes", "67108864", "--threads", "8"]);
    server.await_gauge("bayesd_budget_bytes", |bytes| bytes == f64::from(16 << 20));
    let stall = |_| {
        let mut reader = server.begin("/sample", &draws(2e7));
        let mut status = [0; 12];
        reader.read_exact(&mut status).unwrap();
        (&status == b"HTTP/1.1 200").then_some(reader)
    };
    let stalled: Vec<TcpStream> = (0..6).filter_map(stall).collect();
    server.await_gauge("bayesd_reserved_bytes", |bytes| bytes > f64::from(9 << 20));
    // Its body is charged 12 MB, which fits only in place of some of the readers.
    let large = json!({"likelihood": "poisson", "data": vec![1; 1_200_000]});
    let answered = (0..100).find(|_| {
        sleep(Duration::from_millis(100));
        server.post("/posterior", &large).status == 200
    });
    assert!(answered.is_some());
    drop(stalled);
    server.await_gauge("bayesd_reserved_bytes", |bytes| bytes == 0.0);
}

#[test]
fn the_deadline_stops_one_long_summary() {
    let mut server = Server::with(&["--threads", "1", "--timeout-seconds", "0.05", "--max-work-seconds", "1e5"]);
    let part = |k: u32| json!({"family": "student_t", "df": 1.5, "loc": 1000 * k});
    let mixture =
        json!({"family": "mixture", "weights": vec![1; 200], "components": (0..200).map(part).collect::<Vec<_>>()});
    assert_eq!(server.post("/moments", &json!({"distribution": mixture})).json()["code"], "deadline_exceeded");
    server.await_gauge("bayesd_heavy_requests", |count| count == 0.0);
    // Stopping inside the summary is no fault.
    server.child.kill().unwrap();
    assert!(!std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap().contains("panic"));
}

#[cfg(unix)]
#[test]
fn after_a_signal_a_pooled_client_is_answered_and_told_to_close() {
    for delay in ["0", "2"] {
        let mut server = Server::with(&["--stop-delay-seconds", delay]);
        let pooled = idle(&server);
        server.signal("-TERM");
        let mut log = BufReader::new(server.child.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("draining")));
        assert!(ask_again(&pooled).contains("connection: close"));
        assert_eq!(read_rest(pooled), "");
        if delay == "2" {
            assert_eq!(server.get("/healthz").status, 200);
        }
        assert!(server.child.wait().unwrap().success());
    }
}
