//! Starting, stopping, other origins, and clients that misbehave.

use std::io::{Read, Write};

use crate::support::*;

/// A request that takes minutes, and streams nothing until it is done.
fn long_batch() -> Value {
    let components: Vec<Value> = (1..=100).map(|k| beta(k.into(), 30.0)).collect();
    json!(vec![json!({"distribution": {"family": "mixture", "weights": vec![1; 100], "components": components}}); 2000])
}

#[test]
fn a_busy_port_is_one_clear_line() {
    let server = Server::new();
    let port = server.address.rsplit_once(':').unwrap().1;
    let output = command().env("PORT", port).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success()
            && message.lines().count() == 1
            && message.contains(port)
            && message.contains("--port"),
        "{message}"
    );
    assert!(command().env("BAYESD_PORT", port).env("PORT", "1").arg("--health-check").status().unwrap().success());
}

#[test]
fn other_origins_can_read_answers_and_errors_but_not_metrics() {
    let allowed = |server: &Server, method: &str, path: &str, origin: &str| {
        let reply = server.send(method, path, &[("origin", origin), ("access-control-request-method", "POST")], b"{");
        assert_eq!(reply.header("access-control-allow-credentials"), None);
        reply.header("access-control-allow-origin").map(str::to_owned)
    };
    let (open, narrow) = (Server::new(), Server::with(&["--cors-origin", "https://A.example/,http://b.example:81"]));
    for (method, path) in
        [("OPTIONS", "/grid"), ("POST", "/grid"), ("GET", "/grid"), ("GET", "/nope"), ("GET", "/models")]
    {
        assert_eq!(allowed(&open, method, path, "https://c.example").as_deref(), Some("*"), "{method} {path}");
        assert_eq!(allowed(&narrow, method, path, "https://a.example").as_deref(), Some("https://a.example"));
        assert_eq!(allowed(&narrow, method, path, "https://c.example"), None);
    }
    assert_eq!(allowed(&open, "GET", "/metrics", "https://c.example"), None);
}

#[test]
fn assets_are_compressed_and_cached() {
    let server = Server::new();
    let (plain, packed) = (
        server.get("/assets/vendor/plotly.js"),
        server.send("GET", "/assets/vendor/plotly.js", &[("accept-encoding", "br, gzip")], b""),
    );
    assert!(
        plain.text().contains("plotly.js v")
            && packed.header("content-encoding") == Some("gzip")
            && 3 * packed.body.len() < plain.body.len()
    );
    assert_eq!(
        server.send("GET", "/assets/vendor/plotly.js", &[("if-none-match", plain.header("etag").unwrap())], b"").status,
        304
    );
}

#[test]
fn the_notices_cover_what_is_embedded() {
    let server = Server::new();
    let notices = server.get("/notices").text();
    for needed in
        ["\nxsf-", "Hammudoglu", "Apache Arrow", "SmartBear", "Plotly, Inc.", "\nlibmimalloc-sys-", "Apache License"]
    {
        assert!(notices.contains(needed), "{needed}");
    }
    assert!(server.get("/docs/").text().contains("swagger"));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn gzip_is_read_within_the_body_limit() {
    let server = Server::with(&["--max-body-bytes", "100000"]);
    let packed = |body: &[u8]| server.send("POST", "/posterior", &[("content-encoding", "gzip")], body);
    let counts = |count: usize| json!({"likelihood": "poisson", "data": vec![3; count]}).to_string().into_bytes();
    let (head, rest) = (&counts(40_000)[..9], &counts(40_000)[9..]);
    assert_eq!(packed(&[gzip(head), gzip(rest)].concat()).json()["posterior"]["rate"], 40_000.0);
    let over = packed(&gzip(&counts(60_000))).json();
    assert_eq!((&over["code"], &over["title"]), (&json!("body_too_large"), &json!("Payload Too Large")));
    for broken in [&counts(5)[..], &gzip(&counts(5))[..30]] {
        assert!(packed(broken).text().contains("not whole gzip data"));
    }

    let request = json!({"likelihood": "poisson", "data": {"column": "k"}});
    let table = |rows: usize| gzip(format!("k\n{}", "3\n".repeat(rows)).as_bytes());
    assert_eq!(server.ask_table("/posterior", table(40_000), &request)["posterior"]["rate"], 40_000.0);
    assert_eq!(server.upload("/posterior", table(60_000), &request).status, 413);
    assert!(server.upload("/posterior", &table(40_000)[..40], &request).text().contains("cut short"));
}

#[test]
fn slow_headers_slow_bodies_and_stalled_readers_are_timed_out() {
    let server = Server::with(&["--timeout-seconds", "1"]);
    let (headers, body) = (
        server.open("POST /pdf HTTP/1.1\r\nHo"),
        server.open("POST /pdf HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"),
    );
    let mut stalled = server.begin("/sample", &draws(2e7));
    stalled.read_exact(&mut [0; 12]).unwrap();
    server.await_gauge("bayesd_heavy_requests", |count| count == 0.0);
    assert!(!read_rest(stalled).ends_with("0\r\n\r\n"), "a cut answer must not pass for a whole one");
    assert!(!read_rest(headers).contains("200 OK"));
    assert!(read_rest(body).contains("request_timeout"));
}

#[test]
fn the_deadline_and_a_hang_up_both_stop_a_long_computation() {
    let hurried = Server::with(&["--threads", "1", "--timeout-seconds", "2", "--max-work-seconds", "1e5"]);
    let reply = hurried.post("/moments", &long_batch());
    assert_eq!(
        (reply.status, reply.header("retry-after"), &reply.json()["code"]),
        (503, Some("1"), &json!("deadline_exceeded"))
    );
    hurried.await_gauge("bayesd_reserved_bytes", |bytes| bytes == 0.0);

    let patient = Server::with(&["--threads", "1", "--timeout-seconds", "900", "--max-work-seconds", "1e5"]);
    let caller = patient.begin("/moments", &long_batch());
    patient.await_gauge("bayesd_heavy_requests", |count| count == 1.0);
    drop(caller);
    // The computing thread holds the body's memory, so this falls only when it has stopped.
    patient.await_gauge("bayesd_reserved_bytes", |bytes| bytes == 0.0);
}

#[test]
fn a_full_queue_refuses_heavy_requests_and_serves_short_ones() {
    let server = Server::with(&["--threads", "1", "--timeout-seconds", "900", "--max-work-seconds", "1e5"]);
    let long = json!(long_batch().as_array().unwrap()[..100]);
    let queued: Vec<_> = (0..128).map(|_| server.begin("/moments", &long)).collect();
    server.await_gauge("bayesd_heavy_requests", |count| count == 128.0);
    let refused = server.post("/sample", &draws(1e5));
    assert_eq!(
        (refused.status, refused.header("retry-after"), &refused.json()["code"]),
        (503, Some("1"), &json!("overloaded"))
    );
    assert_eq!((server.post("/sample", &draws(3.0)).status, server.get("/healthz").status), (200, 200));
    let arm = |name: &str, successes: u32| json!({"name": name, "data": {"successes": successes, "trials": 500}});
    assert_eq!(server.post("/compare", &json!({"arms": [arm("A", 41), arm("B", 55)]})).status, 200);
    drop(queued);
    server.await_gauge("bayesd_heavy_requests", |count| count == 0.0);
    assert_eq!(server.post("/sample", &draws(1e5)).status, 200);
}

#[test]
fn bodies_share_one_memory_budget() {
    let server = Server::new();
    // Each comma may become an 8-byte number, so these 50 MiB are charged 450 of the 512.
    let mut holder = server.open("POST /pdf HTTP/1.1\r\nHost: x\r\nContent-Length: 60000000\r\n\r\n");
    holder.write_all(&vec![b','; 50 << 20]).unwrap();
    server.await_gauge("bayesd_reserved_bytes", |bytes| bytes == f64::from(450 << 20));
    let large = json!({"likelihood": "poisson", "data": vec![1; 7_000_000]}).to_string();
    assert_eq!(server.send("POST", "/posterior", &[], large.as_bytes()).json()["code"], "overloaded");
    drop(holder);
    server.await_gauge("bayesd_reserved_bytes", |bytes| bytes == 0.0);
    assert_eq!(server.send("POST", "/posterior", &[], large.as_bytes()).json()["estimates"]["mle"], 1.0);
}

#[cfg(unix)]
#[test]
fn a_signal_finishes_what_is_in_flight_and_the_logs_hold_no_request_data() {
    for signal in ["-TERM", "-INT"] {
        let mut server = Server::with(&["--log", "debug"]);
        let named = server.send("POST", "/pdf?secret", &[("x-request-id", "trace-1")], br#"{"secret": 1}"#);
        let unnamed = server.send("GET", "/secret", &[("x-request-id", "a \"secret\"")], b"");
        assert!(
            named.header("x-request-id") == Some("trace-1")
                && unnamed.header("x-request-id").unwrap().parse::<u64>().is_ok()
        );
        let metrics = server.get("/metrics").text();
        assert!(
            metrics.contains(r#"bayesd_requests_total{route="/pdf",status="422"} 1"#) && !metrics.contains("secret"),
            "{metrics}"
        );

        let mut reader = server.begin("/sample", &draws(1e6));
        reader.read_exact(&mut [0; 12]).unwrap();
        server.signal(signal);
        assert!(read_rest(reader).ends_with("]}}\r\n0\r\n\r\n"));
        assert!(server.child.wait().unwrap().success());
        let log = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
        let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            lines.iter().any(|line| line["request_id"] == "trace-1" && line["status"] == 422)
                && !log.contains("secret"),
            "{log}"
        );
    }
}
