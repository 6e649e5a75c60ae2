//! Clicks, drags and types at random. Whatever comes of that must save, and must undo.

use egui::{Key, Modifiers, PointerButton, pos2, vec2};
use fastrand::Rng;

use crate::game::*;

/// Set `MONKEY_SEEDS` for more.
const SEEDS: u64 = 6;
const ACTIONS: usize = 120;

/// The same rig twice, as two people might lay it out. No camera extends another: that would get its base's new
/// values only from the saved file.
const FILES: [&str; 2] = [
    r#"version = 1
# Ours.
[cameras.hero]
parts = ["subject", "steer", "arm"] # few
driven.distance = { by = "speed", curve = [[0, 3], [10, 7]] }

[cameras.post]
type = "fixed"
position = [2, 1, -4]

[shakes.thud]

[[blends]]
from = "hero"
time = 1

[sequences.intro]
shots = [
    { camera = "post", time = 1 }, # first
    { camera = "hero", time = 1, blend = 0.5 },
]

[zones.hall]
box = { centre = [-3, 1, -4], size = [2, 2, 2] }
shake = "thud"
overrides.follow.distance = { value = 2, ease_in = 2, ease_out = 2 }
"#,
    r#"version = 1
blends = [{ From = "hero", Time = 1 }]
shakes = { thud = {} }
cameras.hero = { parts = ["subject", "steer", "arm"] }
cameras.post.type = "fixed"
cameras.post.position = [2, 1, -4]

[[sequences.intro.shots]] # first
camera = "post"
time = 1
[[sequences.intro.shots]]
camera = "hero"
time = 1
blend.time = 0.5

[Zones.hall]
Shake = "thud"
[Zones.hall.box]
centre = [-3, 1, -4]
size = [2, 2, 2]
[Zones.hall.overrides.follow]
distance = 2
"#,
];

const WORDS: [&str; 12] = [
    "hero", "post", "dolly", "r", "p", "z", "b", "new name", "0", "1.5", "-7", "1e30",
];
const TABS: [&str; 5] = ["Cameras", "Zones", "Blends", "Shakes", "Sequences"];

fn act(game: &mut Game, rng: &mut Rng) {
    let texts: Vec<_> = game.texts().map(|(_, point)| point).collect();
    let on_text = rng.choice(texts).unwrap();
    let anywhere = pos2(
        rng.f32() * game.window.width(),
        rng.f32() * game.window.height(),
    );
    let by = vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 200.0;
    match rng.u8(..20) {
        0..=6 => game.click_at(on_text),
        7..=9 => {
            game.click_at(on_text);
            game.enter(rng.choice(WORDS).unwrap());
        }
        10..=11 => game.drag(on_text, by),
        // A handle is just left of its name.
        12..=13 => game.drag(on_text - vec2(17.0, 0.0), by),
        14 => game.drag(anywhere, by),
        15 => game.drag_with(PointerButton::Secondary, on_text, egui::Vec2::ZERO),
        16 => game.press_shortcut(rng.choice([Key::Z, Key::Z, Key::Y, Key::S]).unwrap()),
        17 => game.reload_file(),
        _ => {
            game.press(Key::Escape, Modifiers::NONE);
            game.click(rng.choice(TABS).unwrap());
        }
    }
}

fn save(game: &mut Game) {
    game.press(Key::Escape, Modifiers::NONE);
    if game.editor.has_unsaved_edits() {
        game.assert_saves();
    }
}

#[test]
fn whatever_is_done_is_saved_as_it_plays_and_can_be_undone() {
    let seeds = std::env::var("MONKEY_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let mut changed_files = 0;
    for seed in 0..seeds {
        println!("seed {seed}");
        let text = FILES[seed as usize % FILES.len()];
        let mut game = Game::with_text(text);
        game.window.max = pos2(960.0, 700.0);
        game.load_level();
        let original = game.cameras.rig().clone();

        let mut rng = Rng::with_seed(seed);
        for _ in 0..ACTIONS {
            act(&mut game, &mut rng);
            assert!(game.editor.view(&game.cameras).pose.is_valid());
        }
        save(&mut game);
        changed_files += u64::from(game.saved_text() != text);

        for _ in 0..ACTIONS {
            game.press_shortcut(Key::Z);
        }
        assert_same_rig(game.cameras.rig(), &original);
        save(&mut game);
    }
    assert!(2 * changed_files > seeds, "it hardly edits anything");
}
