//! Handles that move, turn and resize. Each returns the whole change since its press, to be made to the thing
//! as it was [before that](crate::pointer::before_press).

use std::f32::consts::TAU;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Pose, Ray};
use egui::{Align2, Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::canvas::Canvas;
use crate::pointer::{Drag, before_press};
use crate::style::SELECTED;

/// The area in which a handle can be grabbed, in points.
const GRAB_SIZE: Vec2 = vec2(18.0, 18.0);
/// The length of an arrow and the radius of a ring, in points.
const REACH: f32 = 56.0;
/// The side of a square knob, in points.
const KNOB_SIZE: f32 = 10.0;
/// An axis is of no use within about 8° of the line of sight, where a point on screen is a long way along it.
/// This is the square of the sine.
const LEAST_SLANT: f32 = 0.02;

/// The names and colours of the three axes.
pub(super) const AXES: [(&str, Color32); 3] = [
    ("x", Color32::from_rgb(255, 100, 90)),
    ("y", Color32::from_rgb(130, 230, 100)),
    ("z", Color32::from_rgb(100, 160, 255)),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Move,
    Turn,
    Size,
}

/// A change to a set of points, about their middle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Shift(Vec3),
    Turn(Quat),
    /// By this ratio.
    Scale(f32),
}

impl Motion {
    pub(super) fn apply_to(self, points: &[Vec3]) -> Vec<Vec3> {
        let middle = middle_of(points);
        let moved = |point: &Vec3| match self {
            Self::Shift(shift) => *point + shift,
            Self::Turn(turn) => middle + turn * (*point - middle),
            Self::Scale(ratio) => middle + (*point - middle) * ratio,
        };
        points
            .iter()
            .map(moved)
            .map(crate::placement::rounded)
            .collect()
    }
}

pub(super) fn middle_of(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}

#[derive(Clone, Copy)]
struct Ring {
    centre: Vec3,
    /// A unit vector.
    axis: Vec3,
    /// In metres.
    radius: f32,
}

/// The handles of one thing.
pub(super) struct Handles<'a> {
    pub ui: &'a Ui,
    pub canvas: &'a Canvas,
    pub id: Id,
    pub up: Vec3,
}

impl Handles<'_> {
    /// The handles of `tool` for a set of points.
    pub(super) fn for_points(&self, tool: Tool, points: &[Vec3]) -> Option<Motion> {
        let middle = middle_of(points);
        match tool {
            Tool::Move => self.shift(middle).map(Motion::Shift),
            Tool::Turn => {
                let level = Quat::from_rotation_arc(Vec3::Y, self.up);
                self.turn(Pose::new(middle, level)).map(Motion::Turn)
            }
            Tool::Size => {
                // Pulling the knob out by its own distance from the middle doubles the size.
                let reach = self.canvas.metres(REACH, middle);
                let right = self.canvas.view.pose.right();
                self.canvas.line(middle, middle + right * reach, SELECTED);
                let pulled = self.pull("size", middle + right * reach, right, SELECTED)?;
                Some(Motion::Scale((pulled / reach).exp2()))
            }
        }
    }

    /// An arrow along each of the level's axes, and a dot that moves square to the view.
    pub(super) fn shift(&self, point: Vec3) -> Option<Vec3> {
        let reach = self.canvas.metres(REACH, point);
        let mut shift = None;
        for (axis, (name, colour)) in Vec3::AXES.into_iter().zip(AXES) {
            let tip = point + axis * reach;
            self.canvas.line(point, tip, colour);
            shift = shift.or(self
                .pull(name, tip, axis, colour)
                .map(|metres| axis * metres));
        }
        let dragged = self
            .dot(self.id.with("middle"), point)
            .and_then(|dot| self.dragged_by(&dot, point));
        shift.or(dragged)
    }

    /// A round handle, if the point is in the picture.
    pub(super) fn dot(&self, id: Id, point: Vec3) -> Option<Response> {
        let centre = self.canvas.project(point)?;
        let handle = self.grab(id, centre);
        let radius = if handle.hovered() { 8.0 } else { 6.0 };
        self.canvas
            .painter
            .circle(centre, radius, SELECTED, (1.5, Color32::WHITE));
        Some(handle)
    }

    /// How far such a handle has been dragged, square to the view.
    pub(super) fn dragged_by(&self, dot: &Response, point: Vec3) -> Option<Vec3> {
        let start = before_press(self.ui, dot.id, point);
        Some(self.canvas.unproject(start, Drag::of(dot)?.by()))
    }

    /// A knob that slides along a line. Returns the metres that it has been pulled in the unit `direction`.
    pub(super) fn pull(
        &self,
        name: &str,
        point: Vec3,
        direction: Vec3,
        colour: Color32,
    ) -> Option<f32> {
        let id = self.id.with(name);
        let line = Ray {
            origin: before_press(self.ui, id, point),
            direction,
        };
        let drag = Drag::of(&self.knob(id, point, name, colour)?)?;
        let along = |pointer| nearest_along(line, self.canvas.ray(pointer));
        Some(along(drag.to)? - along(drag.from)?)
    }

    /// A ring each for yaw, pitch and roll, with a knob on it. Returns the turn, in the level's axes.
    pub(super) fn turn(&self, pose: Pose) -> Option<Quat> {
        let ahead = pose
            .forward()
            .reject_from_normalized(self.up)
            .normalize_or(pose.up());
        let rings = [
            ("yaw", self.up, AXES[1].1),
            (
                "pitch",
                ahead.cross(self.up).normalize_or(pose.right()),
                AXES[0].1,
            ),
            ("roll", -pose.forward(), AXES[2].1),
        ];
        let mut knobs = Vec::new();
        let mut turn = None;
        for (name, axis, colour) in rings {
            let ring = Ring {
                centre: pose.position,
                axis,
                radius: self.canvas.metres(REACH, pose.position),
            };
            turn = turn.or(self.ring(name, ring, colour, &mut knobs));
        }
        turn
    }

    /// The knob is dragged along the ring's tangent as that was at the press. That works from any side, where
    /// following the ring itself fails on seeing it edge on. `knobs` has the places of the other rings'.
    fn ring(&self, name: &str, ring: Ring, colour: Color32, knobs: &mut Vec<Pos2>) -> Option<Quat> {
        let id = self.id.with(name);
        let (axis, spoke) = before_press(self.ui, id, (ring.axis, self.best_spoke(ring, knobs)));
        self.canvas
            .circle(ring.centre, spoke, axis.cross(spoke), colour);
        let (place, onward) = self.on_ring(Ring { axis, ..ring }, spoke)?;
        knobs.push(place);

        let drag = Drag::of(&self.knob(id, ring.centre + spoke, name, colour)?)?;
        let turn = Quat::from_axis_angle(axis, drag.by().dot(onward.normalized()) / REACH);
        self.canvas.line(ring.centre, ring.centre + spoke, colour);
        self.canvas
            .line(ring.centre, ring.centre + turn * spoke, Color32::WHITE);
        Some(turn)
    }

    /// The way from a ring's centre to where its knob is best put: where the ring runs across the screen and
    /// not into it, and clear of the other knobs.
    fn best_spoke(&self, ring: Ring, knobs: &[Pos2]) -> Vec3 {
        const CANDIDATES: usize = 8;

        let merit = |spoke: &Vec3| {
            let Some((place, onward)) = self.on_ring(ring, *spoke) else {
                return 0;
            };
            let gaps = knobs.iter().map(|knob| knob.distance(place));
            // Whole steps, so that a tie doesn't flicker.
            (gaps.fold(onward.length(), f32::min) / GRAB_SIZE.x) as u32
        };
        let first = ring.axis.any_orthonormal_vector() * ring.radius;
        let spoke = |index| {
            Quat::from_axis_angle(ring.axis, TAU * index as f32 / CANDIDATES as f32) * first
        };
        (0..CANDIDATES)
            .map(spoke)
            .max_by_key(merit)
            .unwrap_or(first)
    }

    /// Where the end of a spoke is on screen, and its tangent there.
    fn on_ring(&self, ring: Ring, spoke: Vec3) -> Option<(Pos2, Vec2)> {
        let point = ring.centre + spoke;
        let place = self.canvas.project(point)?;
        Some((
            place,
            self.canvas.project(point + ring.axis.cross(spoke))? - place,
        ))
    }

    fn knob(&self, id: Id, point: Vec3, name: &str, colour: Color32) -> Option<Response> {
        let centre = self.canvas.project(point)?;
        let handle = self.grab(id, centre);
        let outline = if handle.hovered() { 2.5 } else { 1.0 };
        let square = Rect::from_center_size(centre, Vec2::splat(KNOB_SIZE));
        let stroke = (outline, Color32::WHITE);
        self.canvas
            .painter
            .rect(square, 1.0, colour, stroke, egui::StrokeKind::Outside);
        self.canvas.label(
            centre + vec2(KNOB_SIZE, 0.0),
            Align2::LEFT_CENTER,
            name,
            colour,
        );
        Some(handle)
    }

    fn grab(&self, id: Id, centre: Pos2) -> Response {
        let area =
            Rect::from_center_size(centre, GRAB_SIZE).intersect(self.canvas.painter.clip_rect());
        let handle = self.ui.interact(area, id, Sense::click_and_drag());
        if handle.is_pointer_button_down_on() {
            self.canvas.note_grab();
        }
        handle.on_hover_cursor(CursorIcon::Grab)
    }
}

/// Metres along `line` to where it passes nearest to the ray under the pointer.
///
/// With unit directions `d` and `r`, and `w` from the line's origin to the ray's, the gap between the points `t`
/// and `s` along them is square to both where `t - s c = w·d` and `t c - s = w·r`, with `c = d·r`.
fn nearest_along(line: Ray, sight: Ray) -> Option<f32> {
    let cosine = line.direction.dot(sight.direction);
    let slant = 1.0 - cosine * cosine;
    let between = sight.origin - line.origin;
    let along_line = (between.dot(line.direction) - cosine * between.dot(sight.direction)) / slant;
    let along_sight = along_line * cosine - between.dot(sight.direction);
    (slant > LEAST_SLANT && along_sight > 0.0).then_some(along_line)
}
