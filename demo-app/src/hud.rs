//! What is written over the picture.

use camera_kit::glam::Vec2;

use crate::controls::HELP;
use crate::game::{Game, Player};
use crate::render::{Colour, Overlay};

const TEXT: Colour = [1.0, 1.0, 1.0, 0.95];
const DIM: Colour = [0.78, 0.83, 0.88, 0.9];
const PANEL: Colour = [0.05, 0.07, 0.1, 0.6];
const ACCENT: Colour = [1.0, 0.72, 0.25, 1.0];
const WARNING: Colour = [1.0, 0.3, 0.25, 1.0];

pub fn build(game: &Game, player: &Player, size: [u32; 2]) -> Overlay {
    let mut overlay = Overlay::new(size);
    stack(&mut overlay, player);
    if game.show_help && player.entity == game.players[0].entity {
        help(&mut overlay);
    }
    if player.aiming {
        reticle(&mut overlay, game, player);
    }
    overlay
}

/// The blend stack, with each camera's share as a bar, and under it the zones that are in effect.
fn stack(overlay: &mut Overlay, player: &Player) {
    let cameras = &player.filming.cameras;
    let mask = cameras.mask().map(|name| (format!("{name} (mask)"), 1.0));
    let layers =
        cameras.layers().map(|layer| (layer.camera.map_or("...".into(), |name| name.to_string()), layer.share));
    let zones = cameras.zones_in_effect().map(|zone| format!("in {zone}"));
    let notes = zones
        .chain(cameras.sequence().map(|name| format!("playing {name}")))
        .chain(player.filming.gentle.then(|| "comfort options on".into()));
    let rows: Vec<_> = mask.into_iter().chain(layers).chain(notes.map(|note| (note, 0.0))).collect();
    overlay.rectangle(Vec2::splat(12.0), Vec2::new(216.0, 26.0 + 14.0 * rows.len() as f32), PANEL);
    overlay.text(Vec2::splat(20.0), &format!("cameras         hits {:>4}", player.hits), DIM);
    for (row, (name, share)) in rows.iter().enumerate() {
        let at = Vec2::new(20.0, 36.0 + 14.0 * row as f32);
        overlay.text(at, name, TEXT);
        overlay.rectangle(at + Vec2::X * 120.0, Vec2::new(80.0 * share, 8.0), ACCENT);
    }
}

fn help(overlay: &mut Overlay) {
    let size = Vec2::new(328.0, 12.0 + 12.0 * HELP.len() as f32);
    let corner = Vec2::new(12.0, overlay.size().y - size.y - 12.0);
    overlay.rectangle(corner, size, PANEL);
    for (row, [action, key, pad]) in HELP.iter().enumerate() {
        let at = corner + Vec2::new(8.0, 8.0 + 12.0 * row as f32);
        overlay.text(at, action, TEXT);
        overlay.text(at + Vec2::X * 112.0, &format!("{key:<13}{pad}"), DIM);
    }
}

/// Red, with a mark on the obstacle, when the shot would not get to what the reticle is on.
fn reticle(overlay: &mut Overlay, game: &Game, player: &Player) {
    let (centre, aim) = (overlay.size() / 2.0, game.aim(player));
    let colour = if aim.blocked.is_some() { WARNING } else { TEXT };
    for (border, colour) in [(1.0, PANEL), (0.0, colour)] {
        for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let half = way.abs() * 3.0 + 1.0 + border;
            overlay.rectangle(centre + way * 10.0 - half, half * 2.0, colour);
        }
    }
    let obstacle = aim.blocked.map(|hit| aim.muzzle.move_towards(aim.point, hit.distance));
    if let Some(screen) = obstacle.and_then(|point| player.filming.cameras.view().world_to_screen(point)) {
        overlay.text(centre + centre * screen * Vec2::new(1.0, -1.0) - 4.0, "X", WARNING);
    }
}
