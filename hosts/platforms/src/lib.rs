//! Games whose every view is hashed. They use only arithmetic that is the same everywhere, so a hash that differs between
//! two platforms is the libraries' doing.

mod game;
pub mod level;

use anyhow::Result;
use camera_kit::stock_registry;

use game::Game;

/// What a game is about.
#[derive(Clone, Copy, Debug)]
pub enum Scene {
    /// One type, with blends to and from `follow`.
    Type(&'static str),
    /// Every type at random, each interrupting the last blend.
    Switching,
    /// Talks, fights and exploration.
    Director,
}

/// A scene for each stock type, and the others.
pub fn scenes() -> Vec<Scene> {
    let registry = stock_registry();
    let types = registry.iter().map(|stock| Scene::Type(stock.name()));
    types.chain([Scene::Switching, Scene::Director]).collect()
}

/// Plays a scene with some seeds, and hashes all that came of it.
pub fn hash_of(scene: Scene) -> Result<u64> {
    const SEEDS: u64 = 3;
    let mut hash = 0;
    for seed in 1..=SEEDS {
        hash = Game::new(seed, hash)?.play(scene)?;
    }
    Ok(hash)
}

/// How JavaScript, which has no `main` to run, learns the number of scenes.
#[unsafe(no_mangle)]
pub extern "C" fn scene_count() -> usize {
    scenes().len()
}

/// And each one's hash; 0 if it failed.
#[unsafe(no_mangle)]
pub extern "C" fn scene_hash(index: usize) -> u64 {
    hash_of(scenes()[index]).unwrap_or(0)
}
