//! A server for each test, and ways to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use bayesd::numeric::random::{Rng, stream};
use rand::RngExt;
pub use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

pub const ARROW: &str = "application/vnd.apache.arrow.stream";

pub struct Server {
    pub child: Child,
    pub address: String,
    agent: ureq::Agent,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|error| panic!("{error} in {}", self.text()))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

/// The binary, with no settings from this environment.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bayesd"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("BAYESD_") || name == "PORT") {
        command.env_remove(name);
    }
    command
}

impl Server {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::spawn(command().args(["--port", "0"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("bayesd is listening on http://").expect(&line).to_owned();
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { child, address, agent: config.timeout_global(Some(Duration::from_secs(120))).build().into() }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let sent = if method == "POST" {
            self.agent.run(request.body(body).unwrap())
        } else {
            self.agent.run(request.body(()).unwrap())
        };
        let (head, mut body) = sent.unwrap().into_parts();
        Reply { status: head.status.as_u16(), headers: head.headers, body: body.with_config().read_to_vec().unwrap() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, request: &Value) -> Reply {
        self.accepting("*/*", path, request)
    }

    pub fn accepting(&self, format: &str, path: &str, request: &Value) -> Reply {
        self.send("POST", path, &[("accept", format)], request.to_string().as_bytes())
    }

    /// The answer, which must be a 200.
    #[track_caller]
    pub fn ask(&self, path: &str, request: &Value) -> Value {
        let reply = self.post(path, request);
        assert_eq!(reply.status, 200, "{path} {:.600}: {}", request.to_string(), reply.text());
        reply.json()
    }

    /// Sends a form with a table and a request.
    pub fn upload(&self, path: &str, table: impl AsRef<[u8]>, request: &Value) -> Reply {
        let part = |name: &str| format!("--cut-here\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n");
        let head = format!("{}{request}\r\n{}", part("request"), part("table"));
        let body = [head.as_bytes(), table.as_ref(), b"\r\n--cut-here--\r\n"].concat();
        self.send("POST", path, &[("content-type", "multipart/form-data; boundary=cut-here")], &body)
    }

    /// The answer to an upload, which must be a 200.
    #[track_caller]
    pub fn ask_table(&self, path: &str, table: impl AsRef<[u8]>, request: &Value) -> Value {
        let reply = self.upload(path, &table, request);
        assert_eq!(reply.status, 200, "{:.300}: {}", String::from_utf8_lossy(table.as_ref()), reply.text());
        reply.json()
    }

    /// The entries of `/families` or `/models`.
    pub fn catalogue(&self, name: &str) -> Vec<Value> {
        self.get(&format!("/{name}")).json()[name].as_array().unwrap().clone()
    }

    /// The models whose data is an array of values. Regression has its own battery.
    pub fn array_models(&self) -> Vec<Value> {
        self.catalogue("models").into_iter().filter(|model| model["example"]["data"].is_array()).collect()
    }

    /// The example request of each model whose data is an array of numbers.
    pub fn scalar_examples(&self) -> Vec<Value> {
        let examples = self.array_models().into_iter().map(|mut model| model["example"].take());
        examples.filter(|example| example["data"][0].is_number()).collect()
    }

    /// A connection on which `text` has been sent.
    pub fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// A connection on which a request has been sent and nothing read.
    pub fn begin(&self, path: &str, request: &Value) -> TcpStream {
        let body = request.to_string();
        self.open(&format!(
            "POST {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits until a gauge of `/metrics` satisfies `wanted`.
    #[track_caller]
    pub fn await_gauge(&self, name: &str, wanted: impl Fn(f64) -> bool) {
        for _ in 0..3000 {
            let text = self.get("/metrics").text();
            if wanted(text.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("{name} never reached the wanted value");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Everything up to the end of the connection, however that comes.
pub fn read_rest(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A number of an answer, which may be an infinity.
#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or_else(|| panic!("{value} is no number"))
}

/// All the numbers of a nested array, in order.
#[track_caller]
pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(|| vec![number(value)], |items| items.iter().flat_map(numbers).collect())
}

/// `base` with the fields of `more`.
pub fn with(base: &Value, more: Value) -> Value {
    let mut merged = base.clone();
    merged.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    merged
}

/// Where `got` differs from `want`, whose objects are matched as subsets. `{"between": [low, high]}`
/// takes any number in that range.
pub fn mismatch(got: &Value, want: &Value, rtol: f64, atol: f64) -> Option<String> {
    let inner = |at: &str, got: Option<&Value>, want| match got {
        Some(got) => mismatch(got, want, rtol, atol).map(|why| format!("/{at}{why}")),
        None => Some(format!("/{at} is missing")),
    };
    match (got, want) {
        (Value::Number(_), Value::Object(range)) if range.contains_key("between") => {
            let ends = numbers(&range["between"]);
            (!(ends[0]..=ends[1]).contains(&number(got))).then(|| format!(": got {got}, want {ends:?}"))
        }
        (Value::Object(got), Value::Object(want)) => want.iter().find_map(|(key, want)| inner(key, got.get(key), want)),
        (Value::Array(got), Value::Array(want)) if got.len() == want.len() => {
            want.iter().enumerate().find_map(|(index, want)| inner(&index.to_string(), got.get(index), want))
        }
        (Value::Number(_), Value::Number(_))
            if (number(got) - number(want)).abs() <= atol.max(rtol * number(want).abs()) =>
        {
            None
        }
        _ => (got != want).then(|| format!(": got {:.200}, want {:.200}", got.to_string(), want.to_string())),
    }
}

#[track_caller]
pub fn assert_matches(got: &Value, want: &Value, rtol: f64, atol: f64, context: &Value) {
    if let Some(why) = mismatch(got, want, rtol, atol) {
        panic!("{why}\nfor {:.900}", context.to_string());
    }
}

/// The generator of a property test. `TEST_SEED` explores further.
pub fn seeded(index: u64) -> Rng {
    stream(std::env::var("TEST_SEED").map_or(0, |seed| seed.parse().unwrap()), index)
}

/// Standard normal values.
pub fn noise(index: u64, count: usize) -> Vec<f64> {
    seeded(index).sample_iter(rand_distr::StandardNormal).take(count).collect()
}

/// A number whose logarithm is uniform.
pub fn magnitude(rng: &mut Rng, low: f64, high: f64) -> f64 {
    rng.random_range(low.ln()..high.ln()).exp()
}

pub fn beta(a: f64, b: f64) -> Value {
    json!({"family": "beta", "a": a, "b": b})
}

pub fn normal_gamma() -> Value {
    json!({"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6})
}

/// A request to `/sample`.
pub fn draws(n: f64) -> Value {
    json!({"distribution": normal_gamma(), "n": n, "seed": 1})
}
