//! What is drawn over the game. Sizes are in points.

use camera_kit::Manager;
use camera_kit::glam::{Vec2, Vec3};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Ui, vec2};

use super::widgets::*;
use crate::game::character::Character;
use crate::game::damage::Health;
use crate::game::enemies::{Enemy, EnemyState};
use crate::game::sim::Sim;
use crate::game::swing::Swinger;
use crate::game::{Locomotion, Player, car};
use crate::help::Help;

const UNDER_WATER: Color32 = Color32::from_rgba_premultiplied(8, 44, 60, 110);
const OBSTACLE_RING_RADIUS: f32 = 5.0;
const TARGET_RING_RADIUS: f32 = 13.0;
const KM_PER_HOUR_IN_METRE_PER_SECOND: f32 = 3.6;

/// What each player has in their own part of the screen.
pub fn player(painter: &Painter, area: Rect, sim: &Sim, player: &Player) {
    if player.filming.cameras.is_under_water() {
        painter.rect_filled(area, 0.0, UNDER_WATER);
    }
    if player.filming.is_in_photo_mode() {
        return;
    }
    gauges(
        painter,
        area,
        Align2::RIGHT_BOTTOM,
        &player_gauges(sim, player),
    );

    let cameras = &player.filming.cameras;
    threat_arrows(painter, area, sim, cameras);
    if player.aiming {
        aiming_reticle(painter, area, sim, cameras);
    } else if player.locomotion == Locomotion::Swinging {
        let would_catch = player.grapple_point.is_some();
        let colour = if would_catch { ACCENT } else { TEXT };
        reticle(painter, area.center(), colour);
    }

    let locked_point = player.targeting.lock().map(|lock| lock.to);
    if let Some(target) = locked_point.or(player.grapple_point)
        && let Some(centre) = project(cameras, area, target)
        && area.contains(centre)
    {
        painter.circle_stroke(centre, TARGET_RING_RADIUS, (LINE_WIDTH, ACCENT));
    }
}

/// An arrow on the screen's edge for each enemy who is after a player and isn't in the picture.
fn threat_arrows(painter: &Painter, area: Rect, sim: &Sim, cameras: &Manager) {
    /// Half heights of the screen.
    const INSET: f32 = 0.08;
    const LENGTH: f32 = 14.0;

    for (enemy, character) in &mut sim.entities.query::<(&Enemy, &Character)>() {
        let marker = cameras
            .view()
            .marker(character.subject.core(Vec3::Y), INSET);
        if marker.on_screen || enemy.state == EnemyState::Patrol {
            continue;
        }
        let base = in_area(area, marker.position);
        let ahead = vec2(marker.direction.x, -marker.direction.y) * LENGTH;
        let aside = ahead.rot90() / 2.0;
        let corners = vec![base + ahead, base - aside, base + aside];
        painter.add(Shape::convex_polygon(corners, WARNING, (1.0, PANEL)));
    }
}

/// Health and energy while they aren't full, and the speed of a swinger or a car.
fn player_gauges(sim: &Sim, player: &Player) -> Vec<Gauge> {
    let mut rows = Vec::new();
    if let Ok(health) = sim.entities.get::<&Health>(player.entity) {
        if health.left < health.max {
            rows.push(Gauge::new("health", health.left / health.max, WARNING));
        }
        if player.gadget.energy < 1.0 {
            rows.push(Gauge::new("energy", player.gadget.energy, ENERGY));
        }
    }

    let speed = match sim.body_of(player.entity) {
        Some(body) => sim.physics.bodies[body].linvel().with_y(0.0).length(),
        None => 0.0,
    };
    if let Ok(swinger) = sim.entities.get::<&Swinger>(player.entity) {
        let cap = swinger.cap.0;
        let label = format!("{speed:.0} of {cap:.0} m/s");
        rows.push(Gauge::new(label, speed / cap, ACCENT));
    } else if player.locomotion == Locomotion::Driving {
        let label = format!("{:.0} km/h", KM_PER_HOUR_IN_METRE_PER_SECOND * speed);
        rows.push(Gauge::new(label, speed / car::TOP_SPEED, ACCENT));
    }
    rows
}

/// Red, with a ring on the obstacle, when the shot would not get to what the reticle is on.
fn aiming_reticle(painter: &Painter, area: Rect, sim: &Sim, cameras: &Manager) {
    let aim = cameras.aim(&sim.camera_world(), Vec2::ZERO);
    let Some(hit) = aim.blocked else {
        reticle(painter, area.center(), TEXT);
        return;
    };
    reticle(painter, area.center(), WARNING);
    let obstacle = aim.muzzle.move_towards(aim.point, hit.distance);
    if let Some(centre) = project(cameras, area, obstacle) {
        painter.circle_stroke(centre, OBSTACLE_RING_RADIUS, (LINE_WIDTH, WARNING));
    }
}

/// Where a point in the world is drawn, for a view that fills `area`.
fn project(cameras: &Manager, area: Rect, point: Vec3) -> Option<Pos2> {
    let on_screen = cameras.view().world_to_screen(point)?;
    Some(in_area(area, on_screen))
}

/// `on_screen` is from -1 to 1, with +Y up.
fn in_area(area: Rect, on_screen: Vec2) -> Pos2 {
    area.center() + vec2(on_screen.x, -on_screen.y) * area.size() / 2.0
}

/// The blend stack, and under it the notes on what decides it.
pub fn cameras(painter: &Painter, area: Rect, player: &Player) {
    const GAP: f32 = 4.0;

    let stack = blend_stack(&player.filming.cameras);
    let panel = gauges(painter, area, Align2::LEFT_TOP, &stack);
    let notes = camera_notes(player);
    if !notes.is_empty() {
        let below = area.with_min_y(panel.bottom() + GAP - MARGIN);
        let style = NoteStyle {
            align: Align2::LEFT_TOP,
            font_size: 12.0,
            colour: DIM,
        };
        note(painter, below, &notes.join("\n"), style);
    }
}

fn blend_stack(cameras: &Manager) -> Vec<Gauge> {
    let mut rows = Vec::new();
    if let Some(mask) = cameras.mask() {
        rows.push(Gauge::new(format!("{mask} (mask)"), 1.0, ENERGY));
    }
    for layer in cameras.layers() {
        let label = layer.camera.map_or("...".into(), |name| name.to_string());
        rows.push(Gauge::new(label, layer.share, ACCENT));
    }
    rows
}

/// The zones that are in effect, the sequence that is playing, and the director's reasons.
fn camera_notes(player: &Player) -> Vec<String> {
    let cameras = &player.filming.cameras;
    let mut notes = Vec::new();
    for zone in cameras.zones_in_effect() {
        notes.push(format!("in {zone}"));
    }
    if let Some(sequence) = cameras.sequence() {
        notes.push(format!("playing {sequence}"));
    }
    if let Some(director) = &player.filming.director
        && let Some(reasons) = director.notes()
    {
        notes.push(reasons.to_string());
    }
    notes
}

pub fn caption(painter: &Painter, area: Rect, text: &str) {
    let inset = vec2(0.12 * area.width(), 16.0);
    let style = NoteStyle {
        align: Align2::CENTER_BOTTOM,
        font_size: 18.0,
        colour: TEXT,
    };
    note(painter, area.shrink2(inset), text, style);
}

pub fn warning(painter: &Painter, area: Rect, text: &str) {
    let style = NoteStyle {
        align: Align2::CENTER_TOP,
        font_size: 15.0,
        colour: WARNING.lerp_to_gamma(TEXT, 0.35),
    };
    note(painter, area, text, style);
}

/// The scene's controls, unless the camera has its own.
pub fn controls_of(player: &Player, of_scene: &'static [Help]) -> &'static [Help] {
    if player.filming.is_in_photo_mode() {
        &Help::IN_PHOTO_MODE
    } else if player.filming.cameras.replay_time().is_some() {
        &Help::IN_REPLAY
    } else if player.filming.is_viewer() {
        &Help::IN_VIEWER
    } else {
        of_scene
    }
}

/// A list of controls, for the devices that are there.
pub fn help(ui: &Ui, area: Rect, controls: &[Help], has_gamepad: bool) {
    let corner = egui::Area::new(ui.scope_id().with("help"))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(area.right_top() + vec2(-MARGIN, MARGIN))
        .interactable(false)
        .fade_in(false);
    let panel = egui::Frame::NONE
        .fill(PANEL)
        .corner_radius(CORNER_RADIUS)
        .inner_margin(9);
    let rows = controls.iter().chain(&Help::ALWAYS);
    corner.show(ui.ctx(), |ui| {
        panel.show(ui, |ui| help_table(ui, rows, has_gamepad));
    });
}
