//! Prints one of the things that are made from the C interface's source: `header`, `listing` or `typescript`.

mod layout;
mod listing;
mod typescript;

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use cbindgen::{Builder, Config};

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = Config::from_file(folder.join("cbindgen.toml")).map_err(|error| anyhow!(error))?;
    let source = folder.join("../c/src/lib.rs");
    let bindings = Builder::new()
        .with_config(config)
        .with_src(source)
        .generate()?;
    layout::check_growth(&bindings)?;

    match std::env::args().nth(1).as_deref() {
        Some("header") => bindings.write(std::io::stdout()),
        Some("listing") => println!("{}", listing::of(&bindings).join("\n")),
        Some("typescript") => println!("{}", typescript::of(&bindings)?.join("\n")),
        _ => bail!("give `header`, `listing` or `typescript`"),
    }
    Ok(())
}
