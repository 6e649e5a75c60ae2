//! Lines in the world, drawn by egui.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use camera_kit::{DebugShape, RenderCamera};
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

pub(super) struct Canvas {
    pub painter: Painter,
    pub picture: Rect,
    pub view: RenderCamera,
}

impl Canvas {
    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let screen = self.view.world_to_screen(point)?;
        Some(self.picture.center() + vec2(screen.x, -screen.y) * self.picture.size() / 2.0)
    }

    /// The move in the world, square to the view, that shifts a point on screen by `drag`.
    pub(super) fn unproject(&self, point: Vec3, drag: Vec2) -> Vec3 {
        let half = self
            .view
            .lens
            .half_extents(-self.view.pose.to_local(point).z);
        let share = 2.0 * drag / self.picture.size();
        self.view.pose.right() * share.x * half.x - self.view.pose.up() * share.y * half.y
    }

    pub(super) fn line(&self, from: Vec3, to: Vec3, colour: Color32) {
        let clipped =
            self.view
                .frustum()
                .planes()
                .iter()
                .try_fold([from, to], |[from, to], plane| {
                    let [a, b] = [from, to].map(|end| plane.dot(end.extend(1.0)));
                    let crossing = from.lerp(to, a / (a - b));
                    (a >= 0.0 || b >= 0.0).then_some([
                        if a < 0.0 { crossing } else { from },
                        if b < 0.0 { crossing } else { to },
                    ])
                });
        if let Some([Some(from), Some(to)]) = clipped.map(|ends| ends.map(|end| self.project(end)))
        {
            self.painter.line_segment([from, to], (1.5, colour));
        }
    }

    pub(super) fn path(&self, points: impl IntoIterator<Item = Vec3>, colour: Color32) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, colour);
            to
        });
    }

    /// `origin` is added to the shape's points.
    pub(super) fn shape(&self, shape: DebugShape, origin: Vec3, colour: Color32) {
        match shape {
            DebugShape::Line { from, to } => self.line(from + origin, to + origin, colour),
            // A small one around the eye would only scribble over the view.
            DebugShape::Sphere { centre, radius }
                if radius > 1.0 || (centre + origin).distance(self.view.pose.position) > 1.0 =>
            {
                for [a, b] in [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z], [Vec3::Z, Vec3::X]] {
                    let turns = (0..=24).map(|i| i as f32 / 24.0 * TAU);
                    self.path(
                        turns.map(|turn| {
                            centre + origin + (a * turn.cos() + b * turn.sin()) * radius
                        }),
                        colour,
                    );
                }
            }
            _ => {}
        }
    }

    /// The first metre and a half of another view, with a mark on its top.
    pub(super) fn frustum(&self, mut view: RenderCamera, colour: Color32) {
        if view.pose.position.distance(self.view.pose.position) < 0.5 {
            return;
        }
        view.lens.far = view.lens.near + 1.5;
        let corners = view.frustum().corners();
        for i in 0..4 {
            self.path(
                [
                    corners[(i + 1) % 4],
                    corners[i],
                    corners[4 + i],
                    corners[4 + (i + 1) % 4],
                ],
                colour,
            );
        }
        self.path(
            [
                corners[6],
                corners[6].midpoint(corners[7]) + view.pose.up() * 0.3,
                corners[7],
            ],
            colour,
        );
    }
}
