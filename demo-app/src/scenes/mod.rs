//! What there is to play: a file for each scene, with its level, its camera markup and its
//! script.

mod adventure;
mod castle;
mod combat;
mod dialogue;
mod drive;
mod flight;
mod gallery;
mod garden;
mod levels;
mod parts;
mod platformer;
mod scene;
mod strategy;
mod swing;

pub use levels::OWN_LEVEL;
pub use scene::Scene;

pub static ALL: [&Scene; 12] = [
    &adventure::SCENE,
    &combat::SCENE,
    &platformer::SCENE,
    &castle::SCENE,
    &swing::SCENE,
    &drive::SCENE,
    &flight::SCENE,
    &dialogue::SCENE,
    &strategy::SCENE,
    &garden::SCENE,
    &gallery::SCENE,
    &levels::STUDIO,
];

pub fn named(name: &str) -> Option<&'static Scene> {
    ALL.into_iter().find(|scene| scene.name == name)
}
