//! What is drawn over the game.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, Vec2, vec2};

use crate::controls::Help;
use crate::game::damage::Absorbs;
use crate::game::swing::Swinger;
use crate::game::{Game, Player};
use crate::scenes::Gait;

pub const ACCENT: Color32 = Color32::from_rgb(255, 184, 64);
const TEXT: Color32 = Color32::from_rgb(245, 245, 245);
const DIM: Color32 = Color32::from_rgb(190, 200, 212);
const PANEL: Color32 = Color32::from_rgba_premultiplied(8, 11, 16, 160);
const WARNING: Color32 = Color32::from_rgb(255, 84, 64);
const ENERGY: Color32 = Color32::from_rgb(110, 210, 255);
/// Points from the edge of the screen.
const MARGIN: f32 = 12.0;

/// Words on a dark panel. Returns the panel.
fn note(
    painter: &Painter,
    area: Rect,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let words = painter.layout(
        text.into(),
        FontId::proportional(size),
        colour,
        0.7 * area.width(),
    );
    let panel = align.align_size_within_rect(words.size() + vec2(20.0, 12.0), area.shrink(MARGIN));
    painter.rect_filled(panel, 5.0, PANEL);
    painter.galley(panel.min + vec2(10.0, 6.0), words, colour);
    panel
}

/// What each player has in their own part of the screen.
pub fn player(painter: &Painter, area: Rect, game: &Game, player: &Player) {
    let (cameras, entities) = (&player.filming.cameras, &game.sim.entities);
    let mut bars = Vec::new();
    if let Ok(health) = entities.get::<&Absorbs>(player.entity) {
        let gauges = [
            ("health", health.left / health.most, WARNING),
            ("energy", player.gadget.energy, ENERGY),
        ];
        bars.extend(
            gauges
                .into_iter()
                .filter(|(_, share, _)| *share < 1.0)
                .map(|(name, share, colour)| (name.into(), share, colour)),
        );
    }
    let speed = game.sim.body_of(player.entity).map_or(0.0, |body| {
        game.sim.physics.bodies[body].linvel().with_y(0.0).length()
    });
    if let Ok(swinger) = entities.get::<&Swinger>(player.entity) {
        bars.push((
            format!("{speed:.0} of {:.0} m/s", swinger.cap.0),
            speed / swinger.cap.0,
            ACCENT,
        ));
    } else if player.gait == Gait::Driving {
        bars.push((format!("{:.0} km/h", 3.6 * speed), speed / 32.0, ACCENT));
    }
    gauges(painter, area, Align2::RIGHT_BOTTOM, &bars);

    let on_screen = |point| {
        cameras
            .view()
            .world_to_screen(point)
            .map(|at| area.center() + vec2(at.x, -at.y) * area.size() / 2.0)
    };
    if player.aiming {
        // Red, with a mark on the obstacle, when the shot would not get to what the reticle is on.
        let aim = cameras.aim(&game.sim.camera_world(), [0.0, 0.0]);
        reticle(
            painter,
            area.center(),
            if aim.blocked.is_some() { WARNING } else { TEXT },
        );
        if let Some(at) = aim
            .blocked
            .and_then(|hit| on_screen(aim.muzzle.move_towards(aim.point, hit.distance)))
        {
            painter.circle_stroke(at, 5.0, (2.0, WARNING));
        }
    } else if player.gait == Gait::Swinging {
        reticle(
            painter,
            area.center(),
            if player.catch.is_some() { ACCENT } else { TEXT },
        );
    }
    for at in player
        .targeting
        .lock()
        .map(|lock| lock.to)
        .or(player.catch)
        .and_then(on_screen)
        .into_iter()
        .filter(|at| area.contains(*at))
    {
        painter.circle_stroke(at, 13.0, (2.0, ACCENT));
    }
}

fn reticle(painter: &Painter, centre: Pos2, colour: Color32) {
    for (width, colour) in [(4.0, PANEL), (2.0, colour)] {
        for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            painter.line_segment([centre + way * 5.0, centre + way * 12.0], (width, colour));
        }
    }
}

/// Rows of a name and a bar. Returns their panel.
fn gauges(painter: &Painter, area: Rect, align: Align2, rows: &[(String, f32, Color32)]) -> Rect {
    let panel = align.align_size_within_rect(
        vec2(210.0, 10.0 + 18.0 * rows.len() as f32),
        area.shrink(MARGIN),
    );
    painter.rect_filled(
        panel,
        5.0,
        if rows.is_empty() {
            Color32::TRANSPARENT
        } else {
            PANEL
        },
    );
    for (row, (name, share, colour)) in rows.iter().enumerate() {
        let at = panel.min + vec2(10.0, 14.0 + 18.0 * row as f32);
        painter.text(
            at,
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(13.0),
            TEXT,
        );
        painter.rect_filled(
            Rect::from_min_size(
                at + vec2(115.0, -3.0),
                vec2(75.0 * share.clamp(0.0, 1.0), 6.0),
            ),
            3.0,
            *colour,
        );
    }
    panel
}

/// The blend stack, and under it the zones that are in effect and the director's account of itself.
pub fn cameras(painter: &Painter, area: Rect, player: &Player) {
    let cameras = &player.filming.cameras;
    let mask = cameras
        .mask()
        .map(|name| (format!("{name} (mask)"), 1.0, ENERGY));
    let layers = cameras.layers().map(|layer| {
        (
            layer.camera.map_or("...".into(), |name| name.to_string()),
            layer.share,
            ACCENT,
        )
    });
    let panel = gauges(
        painter,
        area,
        Align2::LEFT_TOP,
        &mask.into_iter().chain(layers).collect::<Vec<_>>(),
    );
    let zones = cameras.zones_in_effect().map(|zone| format!("in {zone}"));
    let directed = player
        .filming
        .director
        .iter()
        .filter_map(|director| Some(director.notes()?.to_string()));
    let notes: Vec<_> = zones
        .chain(cameras.sequence().map(|name| format!("playing {name}")))
        .chain(directed)
        .collect();
    if !notes.is_empty() {
        note(
            painter,
            area.with_min_y(panel.bottom() + 4.0 - MARGIN),
            Align2::LEFT_TOP,
            &notes.join("\n"),
            12.0,
            DIM,
        );
    }
}

pub fn caption(painter: &Painter, area: Rect, text: &str) {
    note(
        painter,
        area.shrink2(vec2(0.12 * area.width(), 16.0)),
        Align2::CENTER_BOTTOM,
        text,
        18.0,
        TEXT,
    );
}

pub fn warning(painter: &Painter, area: Rect, text: &str) {
    note(
        painter,
        area,
        Align2::CENTER_TOP,
        text,
        15.0,
        WARNING.lerp_to_gamma(TEXT, 0.35),
    );
}

/// The scene's controls, for the device that is in use.
pub fn help(ui: &Ui, area: Rect, game: &Game, gamepad: bool) {
    let panel = egui::Area::new(ui.scope_id().with("help"))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(area.right_top() + vec2(-MARGIN, MARGIN));
    panel
        .interactable(false)
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            let rows = game.scene.help.iter().chain(&Help::ALWAYS);
            egui::Frame::NONE
                .fill(PANEL)
                .corner_radius(5)
                .inner_margin(9)
                .show(ui, |ui| {
                    help_rows(ui, rows, &[0, 1, 2][..2 + usize::from(gamepad)])
                });
        });
}

pub fn help_rows<'a>(ui: &mut Ui, rows: impl Iterator<Item = &'a Help>, columns: &[usize]) {
    egui::Grid::new("help")
        .min_row_height(0.0)
        .spacing([16.0, 3.0])
        .show(ui, |ui| {
            for Help(row) in rows {
                columns.iter().for_each(|column| {
                    drop(ui.colored_label(if *column == 0 { TEXT } else { DIM }, row[*column]))
                });
                ui.end_row();
            }
        });
}
