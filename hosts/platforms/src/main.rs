//! With no argument, prints each scene's hash and name. With a folder, writes a level, a track and Rust's trace there.

mod track;

use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    if let Some(folder) = std::env::args_os().nth(1) {
        return track::write_all(Path::new(&folder));
    }
    for scene in games::scenes() {
        println!("{:016x} {scene:?}", games::hash_of(scene)?);
    }
    Ok(())
}
