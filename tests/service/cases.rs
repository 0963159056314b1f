//! The reference cases in `tests/fixtures`.

use crate::support::*;

/// A JSON Pointer, in which a last step of −1 is an array's last item.
fn lookup<'a>(answer: &'a Value, pointer: &str) -> Option<&'a Value> {
    match pointer.strip_suffix("/-1") {
        Some(array) => answer.pointer(array)?.as_array()?.last(),
        None => answer.pointer(pointer),
    }
}

fn run(path: &str) {
    let server = Server::new();
    let text = std::fs::read_to_string(path).unwrap();
    let fault = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let body = case["raw"].as_str().map_or_else(|| case["request"].to_string(), str::to_owned);
        let reply = server.send("POST", case["route"].as_str().unwrap(), &[], body.as_bytes());
        let (answer, rtol, atol) = (reply.json(), case["rtol"].as_f64().unwrap(), case["atol"].as_f64().unwrap_or(0.0));
        let wrong = |(pointer, want): (&String, &Value)| match lookup(&answer, pointer) {
            Some(got) => mismatch(got, want, rtol, atol).map(|why| format!("{pointer}{why}")),
            None => Some(format!("{pointer} is missing")),
        };
        let why = if u64::from(reply.status) == case["status"].as_u64().unwrap_or(200) {
            case["expect"].as_object().unwrap().iter().find_map(wrong)?
        } else {
            reply.text()
        };
        Some(format!("{} {body:.400}\n  {why}", case["name"]))
    };
    let faults: Vec<String> = text.lines().filter_map(fault).collect();
    assert!(!text.is_empty() && faults.is_empty(), "{} wrong:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn the_contract_holds() {
    run("tests/fixtures/contract.jsonl");
}

/// `ACCURACY_CASES` names a file of fresh cases to run instead.
#[test]
fn families_match_high_precision_arithmetic() {
    run(&std::env::var("ACCURACY_CASES").unwrap_or("tests/fixtures/accuracy.jsonl".to_owned()));
}

#[test]
fn inference_matches_high_precision_arithmetic() {
    run("tests/fixtures/inference.jsonl");
}

#[test]
fn pooled_groups_match_a_fine_grid() {
    run("tests/fixtures/pooling.jsonl");
}

#[test]
fn regressions_match_exact_algebra() {
    run("tests/fixtures/regression.jsonl");
}

#[test]
fn every_family_has_accuracy_cases() {
    let cases = std::fs::read_to_string("tests/fixtures/accuracy.jsonl").unwrap();
    for family in bayesd::distribution::families::FAMILIES {
        assert!(cases.contains(&format!("\"/pdf  {}\"", family.name)), "add {} to generate.py", family.name);
    }
}
