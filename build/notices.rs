//! The notices that the licences of the embedded scripts and the linked crates ask to be passed on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, swagger_file};

const RULE: &str = "================================================================================";

/// The beginnings of the names of a crate's licence files.
const LICENCE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "NOTICE", "COPYING", "COPYRIGHT"];

/// One text, in which each licence follows the names of all that it covers.
pub fn gather(plotly: &str) -> Result<String> {
    let own = fs::read_to_string("LICENSE")?;
    let swagger = [swagger_file("NOTICE")?, swagger_file("LICENSE")?].join(&b'\n');
    let mut sections = vec![
        ("bayesd".to_owned(), own.clone()),
        ("plotly.js".to_owned(), plotly_notice(plotly, &own).ok_or("plotly.js has no licence comments")?),
        ("Swagger UI".to_owned(), String::from_utf8(swagger)?),
    ];
    let mut covered: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, folder) in crate_folders()? {
        for text in licence_texts(&folder)? {
            covered.entry(text).or_default().push(name.clone());
        }
    }
    if covered.is_empty() {
        println!("cargo::warning=the crates' sources are not in Cargo's home, so /notices lacks their licences");
    }
    sections.extend(covered.into_iter().map(|(text, names)| (names.join("\n"), text)));
    Ok(sections.iter().map(|(names, text)| format!("{RULE}\n{names}\n{RULE}\n\n{}\n\n", text.trim())).collect())
}

/// The script's banner only names the MIT licence, whose terms are those of `own`.
fn plotly_notice(script: &str, own: &str) -> Option<String> {
    let comment = |opening: usize| Some(&script[opening..opening + script[opening..].find("*/")? + 2]);
    let banner = comment(script.find("/**")?)?;
    let bundled: Vec<&str> = script.match_indices("/*!").filter_map(|(opening, _)| comment(opening)).collect();
    Some(format!("{banner}\n\n{}\n{}", &own[own.find("Permission")?..], bundled.join("\n")))
}

/// The crates of `Cargo.lock` that Cargo has unpacked, which are at least those of this build. An
/// install without `--locked` may have taken another version.
fn crate_folders() -> Result<BTreeMap<String, PathBuf>> {
    let registries = fs::read_dir(home::cargo_home()?.join("registry/src")).into_iter().flatten().flatten();
    let folders = registries.flat_map(|registry| fs::read_dir(registry.path()).into_iter().flatten().flatten());
    let unpacked: BTreeMap<String, PathBuf> =
        folders.map(|folder| (folder.file_name().to_string_lossy().into_owned(), folder.path())).collect();
    let lock = fs::read_to_string("Cargo.lock")?;
    let find = |package: &str| {
        let mut quoted = package.split('"').skip(1).step_by(2);
        let (name, version) = (quoted.next()?, quoted.next()?);
        let prefix = format!("{name}-");
        let is_a_version =
            |folder: &str| folder.strip_prefix(&prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
        let exact = unpacked.get_key_value(&format!("{prefix}{version}"));
        exact.or_else(|| unpacked.iter().rfind(|(folder, _)| is_a_version(folder)))
    };
    Ok(lock.split("[[package]]").filter_map(find).map(|(name, folder)| (name.clone(), folder.clone())).collect())
}

/// Those of a crate, and of any C library that it brings in a folder of its own.
fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type()?.is_dir() {
            texts.extend(licence_texts(&entry.path())?);
        } else if LICENCE_FILES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".RS") {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
        }
    }
    texts.sort();
    texts.dedup();
    Ok(texts)
}
