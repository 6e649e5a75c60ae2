//! Lines in the world, drawn by egui.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use camera_kit::{DebugShape, RenderCamera};
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

/// In points.
const LINE_WIDTH: f32 = 1.5;
/// Straight segments that a circle is drawn with.
const CIRCLE_SEGMENTS: usize = 24;
/// A sphere is drawn only if its radius or its distance from the eye is over this many metres. A
/// small one around the eye would only scribble over the view.
const EYE_CLEARANCE: f32 = 1.0;
/// A frustum whose eye is within this many metres of ours is not drawn, for the same reason.
const MIN_FRUSTUM_DISTANCE: f32 = 0.5;
/// Metres of a frustum that are drawn, from its near plane on.
const FRUSTUM_DEPTH: f32 = 1.5;
/// The height in metres of the mark that shows which side of a frustum is up.
const UP_MARK_HEIGHT: f32 = 0.3;

pub(super) struct Canvas {
    pub painter: Painter,
    /// Where the game's picture is on screen.
    pub picture: Rect,
    pub view: RenderCamera,
}

impl Canvas {
    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let screen = self.view.world_to_screen(point)?;
        let from_centre = vec2(screen.x, -screen.y) * self.picture.size() / 2.0;
        Some(self.picture.center() + from_centre)
    }

    /// The move in the world, square to the view, that shifts `point` on screen by `drag`.
    pub(super) fn unproject(&self, point: Vec3, drag: Vec2) -> Vec3 {
        let pose = self.view.pose;
        let depth = -pose.to_local(point).z;
        let half_extents = self.view.lens.half_extents(depth);
        // In units of half the picture, as the extents are.
        let screen_drag = 2.0 * drag / self.picture.size();
        let rightward = pose.right() * screen_drag.x * half_extents.x;
        let downward = pose.up() * screen_drag.y * half_extents.y;
        rightward - downward
    }

    /// Draws the part of a line that is in view.
    pub(super) fn line(&self, mut from: Vec3, mut to: Vec3, colour: Color32) {
        // Each plane of the frustum cuts off the end that is outside it. The signed distance from a
        // plane is linear along the line, so it is 0 at the fraction d(from) / (d(from) - d(to)).
        for plane in self.view.frustum().planes() {
            let from_distance = plane.dot(from.extend(1.0));
            let to_distance = plane.dot(to.extend(1.0));
            let has_end_inside = from_distance >= 0.0 || to_distance >= 0.0;
            if !has_end_inside {
                return;
            }
            let crossing = from.lerp(to, from_distance / (from_distance - to_distance));
            if from_distance < 0.0 {
                from = crossing;
            }
            if to_distance < 0.0 {
                to = crossing;
            }
        }
        if let Some(from) = self.project(from)
            && let Some(to) = self.project(to)
        {
            self.painter.line_segment([from, to], (LINE_WIDTH, colour));
        }
    }

    pub(super) fn polyline(&self, points: impl IntoIterator<Item = Vec3>, colour: Color32) {
        let mut previous = None;
        for point in points {
            if let Some(previous) = previous {
                self.line(previous, point, colour);
            }
            previous = Some(point);
        }
    }

    /// `origin` is added to the shape's points.
    pub(super) fn shape(&self, shape: DebugShape, origin: Vec3, colour: Color32) {
        match shape {
            DebugShape::Line { from, to } => self.line(from + origin, to + origin, colour),
            DebugShape::Sphere { centre, radius } => self.sphere(centre + origin, radius, colour),
            _ => {}
        }
    }

    /// Draws a circle about each of the three axes.
    fn sphere(&self, centre: Vec3, radius: f32, colour: Color32) {
        let distance = centre.distance(self.view.pose.position);
        let is_clear_of_eye = radius > EYE_CLEARANCE || distance > EYE_CLEARANCE;
        if !is_clear_of_eye {
            return;
        }
        for [u, v] in [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z], [Vec3::Z, Vec3::X]] {
            let circle = (0..=CIRCLE_SEGMENTS).map(|i| {
                let angle = i as f32 / CIRCLE_SEGMENTS as f32 * TAU;
                centre + (u * angle.cos() + v * angle.sin()) * radius
            });
            self.polyline(circle, colour);
        }
    }

    /// Draws the start of another view's frustum, with a mark on its top.
    pub(super) fn frustum(&self, mut view: RenderCamera, colour: Color32) {
        if view.pose.position.distance(self.view.pose.position) < MIN_FRUSTUM_DISTANCE {
            return;
        }
        view.lens.far = view.lens.near + FRUSTUM_DEPTH;
        let corners = view.frustum().corners();
        // Each four run anticlockwise from the bottom left.
        let (near, far) = corners.split_at(4);
        for corner in 0..4 {
            let next = (corner + 1) % 4;
            self.polyline([near[next], near[corner], far[corner], far[next]], colour);
        }
        let top_right = far[2];
        let top_left = far[3];
        let tip = top_right.midpoint(top_left) + view.pose.up() * UP_MARK_HEIGHT;
        self.polyline([top_right, tip, top_left], colour);
    }
}
