//! Embeds the dashboard's files, plotly.js, Swagger UI and the licence notices, each plain and
//! compressed. The scripts come from their crates, so the build needs neither Node nor a network.

mod notices;

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DASHBOARD: &str = "src/dashboard";

fn main() -> Result<()> {
    for source in [DASHBOARD, "Cargo.lock", "LICENSE"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let plotly = plotly_js()?;
    let mut files = vec![("notices.txt".to_owned(), notices::gather(&plotly)?.into_bytes())];
    files.push(("vendor/plotly.js".to_owned(), plotly.into_bytes()));
    for name in ["swagger-ui-bundle.js", "swagger-ui.css"] {
        files.push((format!("vendor/{name}"), swagger_file(&format!("dist/{name}"))?));
    }
    collect(Path::new(DASHBOARD), "", &mut files)?;
    files.sort();

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::from("&[\n");
    for (name, bytes) in files {
        let Some(media_type) = media_type(&name) else { continue };
        let path = match name.strip_suffix(".html").or(name.strip_suffix(".txt")) {
            Some("index") => "/".to_owned(),
            Some(page) => format!("/{page}"),
            None => format!("/assets/{name}"),
        };
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let hash = format!("{:016x}", hasher.finish());
        let (tag, plain, gzip) = (format!("\"{hash}\""), out.join(&hash), out.join(format!("{hash}.gz")));
        // Named by content, so an unchanged file is not compressed again.
        if !plain.exists() {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes)?;
            fs::write(&gzip, encoder.finish()?)?;
            fs::write(&plain, bytes)?;
        }
        table += &format!(
            "Asset {{ path: {path:?}, media_type: {media_type:?}, tag: {tag:?}, plain: include_bytes!({plain:?}), gzip: include_bytes!({gzip:?}) }},\n"
        );
    }
    Ok(fs::write(out.join("assets.rs"), table + "]")?)
}

/// The crate offers plotly.js only as the first of some script tags.
fn plotly_js() -> Result<String> {
    let tags = plotly::Plot::offline_js_sources();
    let script = tags.split_once('>').and_then(|(_, rest)| rest.split_once("</script>"));
    Ok(script.ok_or("the plotly crate holds no script")?.0.into())
}

/// A file of Swagger UI's release, all of which lies in one folder of an archive.
fn swagger_file(path: &str) -> Result<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED))?;
    let folder = archive.by_index(0)?.name()?.into_owned();
    let mut bytes = Vec::new();
    archive.by_name(&format!("{folder}{path}"))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(())
}

/// Other files, such as type declarations, are not served.
fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "txt" => Some("text/plain; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
