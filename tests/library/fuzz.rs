//! Mutated JSON through the project's parser, which must agree with `serde_json` on what is valid
//! and on every value. `FUZZ_ROUNDS` runs it for longer.

use bayesd::api::read_distribution;
use bayesd::distribution::families::FAMILIES;
use bayesd::domain::Domain;
use bayesd::format::json::{Document, Node};
use bayesd::model::likelihoods::MODELS;
use bayesd::numeric::random::Rng;
use bayesd::work::Work;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::seeded;

const TOKENS: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "\\",
    "\\u00e9",
    "\\ud83d",
    "é",
    "-",
    "0",
    "1e308",
    "1e309",
    "e",
    ".",
    "null",
    "true",
    " ",
    "\n",
    "\0",
    "\"Infinity\"",
    "NaN",
    "18446744073709551615",
    "0.1234567890123456789012345",
    "[[[[[[[[",
    "\"a\":1,",
    "]]",
    ",,",
    "[1,2]",
];

fn rounds(usual: usize) -> usize {
    usual * std::env::var("FUZZ_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

fn mutate(text: &mut Vec<u8>, at: usize, rng: &mut Rng) {
    let end = text.len().min(at + rng.random_range(0..4));
    match rng.random_range(0..8) {
        0 => text.truncate(at),
        1 => drop(text.splice(at..end, [rng.random::<u8>()])),
        2 => drop(text.drain(at..end)),
        _ => drop(text.splice(at..end, TOKENS.choose(rng).unwrap().bytes())),
    }
}

/// The node as `serde_json` would hold it, with every number a double.
fn rebuild(node: Node) -> Value {
    if node.is_object() {
        return node.entries().map(|(key, value)| (key, rebuild(value))).collect();
    }
    if node.is_array() {
        return node.items().unwrap().map(rebuild).collect();
    }
    let scalar = node.as_text().map(Value::from).or(node.as_number().map(Value::from));
    scalar.or(node.as_flag().map(Value::from)).unwrap_or(Value::Null)
}

fn as_doubles(value: Value) -> Value {
    match value {
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (key, as_doubles(value))).collect(),
        Value::Array(items) => items.into_iter().map(as_doubles).collect(),
        Value::Number(x) => x.as_f64().into(),
        other => other,
    }
}

#[track_caller]
fn assert_agrees(text: &[u8], work: &Work) -> Option<Document> {
    let (ours, theirs) = (Document::parse(text, work), serde_json::from_slice(text).map(as_doubles));
    let too_deep = ours.as_ref().is_err_and(|error| error.detail.contains("levels deep"));
    let got = ours.as_ref().ok().map(|document| rebuild(document.root()));
    assert!(too_deep || got == theirs.ok(), "{:.300}", String::from_utf8_lossy(text));
    ours.ok()
}

#[test]
fn small_documents() {
    let mut rng = seeded(3);
    let seeds: Vec<&str> =
        FAMILIES.iter().map(|family| family.example).chain(MODELS.iter().map(|model| model.example)).collect();
    for _ in 0..rounds(40_000) {
        let mut text = seeds.choose(&mut rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=text.len());
            mutate(&mut text, at, &mut rng);
        }
        if let Some(Err(error)) =
            assert_agrees(&text, &Work::default()).map(|document| read_distribution(document.root()))
        {
            assert!(!error.detail.is_empty() && (error.pointer.is_empty() || error.pointer.starts_with('/')));
        }
    }
}

/// Faults are planted at the ends of the array and where it is cut between threads.
#[test]
fn arrays_long_enough_to_be_read_in_parallel() {
    let mut rng = seeded(4);
    let work = Work::default();
    let values: Vec<f64> = (0..30_000).map(|_| f64::from_bits(rng.random())).filter(|x| x.is_finite()).collect();
    let clean = format!("{{\"x\": {}, \"y\": [1]}}", serde_json::to_string(&values).unwrap()).into_bytes();
    let document = assert_agrees(&clean, &work).unwrap();
    assert_eq!(*document.root().field("x").unwrap().numbers(Domain::Real).unwrap(), *values);
    for _ in 0..rounds(120) {
        let mut text = clean.clone();
        let landmark = *[0, 256 << 10, 512 << 10, clean.len() - 40].choose(&mut rng).unwrap();
        mutate(&mut text, landmark + rng.random_range(0..40), &mut rng);
        assert_agrees(&text, &work);
    }
}
