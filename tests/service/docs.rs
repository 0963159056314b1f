//! The documents say what the service does.

use std::process::Command;

use crate::support::*;

#[test]
fn openapi_yaml_is_current() {
    let (server, committed) = (Server::new(), std::fs::read_to_string("openapi.yaml").unwrap());
    let advice = "openapi.yaml is stale: start the service and run `curl -o openapi.yaml localhost:8080/openapi.yaml`";
    assert!(committed.replace("\r\n", "\n") == server.get("/openapi.yaml").text(), "{advice}");
    assert_eq!(yaml_serde::from_str::<Value>(&committed).unwrap(), server.get("/openapi.json").json());
}

#[test]
fn every_family_and_model_is_documented() {
    let [families, models] =
        ["families", "models"].map(|page| std::fs::read_to_string(format!("docs/{page}.md")).unwrap());
    for family in bayesd::distribution::families::FAMILIES {
        assert!(families.contains(&format!("`{}`", family.name)), "add {} to docs/families.md", family.name);
    }
    for model in bayesd::model::likelihoods::MODELS {
        assert!(models.contains(&format!("\"{}\"", model.names[0])), "add {} to docs/models.md", model.names[0]);
    }
}

/// Each `sh` block that a `json` block follows: the script, and what it prints.
fn examples(page: &str) -> Vec<(String, Value)> {
    let text = std::fs::read_to_string(page).unwrap();
    let blocks: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
    let example = |pair: &[&str]| {
        Some((pair[0].strip_prefix("sh")?.to_owned(), serde_json::from_str(pair[1].strip_prefix("json")?).unwrap()))
    };
    blocks.windows(2).filter_map(example).collect()
}

/// The pages print part of each answer, rounded to four digits.
#[track_caller]
fn assert_printed(answer: &Value, printed: &Value, script: &str) {
    assert_matches(answer, printed, 5e-4, 0.0, &json!(script));
}

/// Needs no shell: the route and the body are taken from each plain `curl … -d '…'`.
#[test]
fn plain_requests_give_the_printed_answers() {
    let server = Server::new();
    for page in ["README.md", "docs/api.md", "docs/cookbook.md"] {
        let plain: Vec<_> = examples(page)
            .into_iter()
            .filter(|(script, _)| !script.contains("jq ") && !script.contains(" -F "))
            .collect();
        assert!(!plain.is_empty(), "{page}");
        for (script, printed) in plain {
            let path = script.split_once("localhost:8080").unwrap().1.split_whitespace().next().unwrap();
            let body = script.split('\'').nth(1).unwrap();
            assert_printed(&server.ask(path, &serde_json::from_str(body).unwrap()), &printed, &script);
        }
    }
}

#[test]
#[ignore = "needs sh, curl and jq; .ci/run runs it"]
fn scripts_give_the_printed_answers() {
    let (server, folder) = (Server::new(), env!("CARGO_TARGET_TMPDIR"));
    for (script, printed) in ["README.md", "docs/api.md", "docs/cookbook.md"].into_iter().flat_map(examples) {
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-ec", &script.replace("localhost:8080", &server.address)])
            .current_dir(folder)
            .env("no_proxy", "*")
            .output()
            .unwrap();
        let answer = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{script}\n{}", String::from_utf8_lossy(&output.stderr)));
        assert_printed(&answer, &printed, &script);
    }
}
