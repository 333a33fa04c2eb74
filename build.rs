//! Embeds the shipped boards, languages and page, indexes the shipped word lists, and compiles
//! `proto/` without needing `protoc`.

#[path = "src/bits.rs"]
#[allow(dead_code, reason = "only the trie's builder uses it here")]
mod bits;
#[path = "src/dictionary/prebuild.rs"]
mod prebuild;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let tables = [embed("BOARDS", "boards", "yaml")?, embed("LANGUAGES", "dicts/languages", "yaml")?];
    fs::write(out.join("built_in.rs"), tables.concat())?;
    fs::write(out.join("shipped.rs"), prebuild::index_lists(&files("dicts", "txt")?, &out)?)?;
    #[cfg(feature = "api")]
    compile_messages(&out)?;
    #[cfg(feature = "service")]
    {
        compile_clients(&out)?;
        fs::write(out.join("page.rs"), embed_page()?)?;
    }
    Ok(())
}

/// The source of a table of every file's stem and text.
fn embed(table: &str, directory: &str, extension: &str) -> Outcome<String> {
    let mut source = format!("static {table}: &[(&str, &str)] = &[\n");
    for path in files(directory, extension)? {
        source += &row(&path.file_stem().unwrap_or_default().to_string_lossy(), &path);
    }
    Ok(source + "];\n")
}

/// The path is relative, so that the output still holds if the checkout moves.
fn row(name: &str, path: &Path) -> String {
    format!("    ({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
}

fn files(directory: &str, extension: &str) -> Outcome<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={directory}");
    let mut paths =
        fs::read_dir(Path::new(directory))?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

/// The source of a table of the page's files, each with its path in `src/page/`.
#[cfg(feature = "service")]
fn embed_page() -> Outcome<String> {
    println!("cargo::rerun-if-changed=src/page");
    let (mut rows, mut unread) = (Vec::new(), vec![PathBuf::from("src/page")]);
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path)?.flatten().map(|entry| entry.path()));
        } else if path
            .extension()
            .is_some_and(|found| ["html", "css", "js", "svg"].iter().any(|kind| found == *kind))
        {
            let name = path.strip_prefix("src/page")?.to_string_lossy().replace('\\', "/");
            rows.push(row(&name, &path));
        }
    }
    rows.sort();
    Ok(format!("static PAGE: &[(&str, &str)] = &[\n{}];\n", rows.concat()))
}

#[cfg(feature = "api")]
fn compile_messages(out: &Path) -> Outcome {
    let descriptors = protox::compile(files("proto/tilewalk/v1", "proto")?, ["proto"])?;
    let encoded = prost::Message::encode_to_vec(&descriptors);
    fs::write(out.join("descriptors.bin"), &encoded)?;
    prost_build::Config::new().btree_map(["."]).compile_fds(descriptors)?;
    let mut json = pbjson_build::Builder::new();
    Ok(json.register_descriptors(&encoded)?.emit_fields().btree_map(["."]).build(&[".tilewalk"])?)
}

/// gRPC clients, for the tests.
#[cfg(feature = "service")]
fn compile_clients(out: &Path) -> Outcome {
    fs::create_dir_all(out.join("clients"))?;
    let clients = tonic_prost_build::configure().build_server(false).build_transport(false);
    let clients = clients.out_dir(out.join("clients")).extern_path(".tilewalk.v1", "::tilewalk::api::proto");
    Ok(clients.compile_fds(protox::compile(files("proto/tilewalk/v1", "proto")?, ["proto"])?)?)
}
