//! Lines in the world, drawn by egui.

use std::cell::Cell;
use std::f32::consts::TAU;

use camera_kit::glam::{self, Vec3};
use camera_kit::{DebugRole, DebugShape, DebugShapes, Ray, RenderCamera, Volume};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

/// In points.
const LINE_WIDTH: f32 = 1.5;
/// Points around a label's words.
const LABEL_PADDING: Vec2 = vec2(3.0, 1.0);
/// Straight segments that a circle is drawn with.
const CIRCLE_SEGMENTS: usize = 32;
/// A sphere is drawn only if its radius or its distance from the eye is over this many metres. A
/// small one around the eye would only scribble over the view.
const EYE_CLEARANCE: f32 = 1.0;
/// A frustum whose eye is within this many metres of ours is not drawn, for the same reason.
const MIN_FRUSTUM_DISTANCE: f32 = 0.5;
/// Metres of a frustum that are drawn, from its near plane on.
const FRUSTUM_DEPTH: f32 = 0.7;
/// The height in metres of the mark that shows which side of a frustum is up.
const UP_MARK_HEIGHT: f32 = 0.15;

pub(super) struct Canvas {
    pub painter: Painter,
    /// Where the game's picture is on screen.
    pub picture: Rect,
    /// The view, in the coordinates that things are given in.
    pub view: RenderCamera,
    pub pointer: Option<Pos2>,
    /// Points from the pointer to the nearest line that has been drawn since [`Self::gap_to_pointer`].
    least_gap: Cell<f32>,
    has_grabbed_handle: Cell<bool>,
}

impl Canvas {
    pub(super) fn new(painter: Painter, picture: Rect, view: RenderCamera) -> Self {
        Self {
            pointer: painter.ctx().pointer_interact_pos(),
            least_gap: Cell::new(f32::INFINITY),
            has_grabbed_handle: Cell::new(false),
            painter,
            picture,
            view,
        }
    }

    /// Where a place on screen is, that is given from -1 to 1 with +Y up.
    pub(super) fn in_picture(&self, screen: glam::Vec2) -> Pos2 {
        self.picture.center() + vec2(screen.x, -screen.y) * self.picture.size() / 2.0
    }

    /// The reverse, for a movement.
    pub(super) fn on_screen(&self, movement: Vec2) -> glam::Vec2 {
        let halves = 2.0 * movement / self.picture.size();
        glam::Vec2::new(halves.x, -halves.y)
    }

    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        Some(self.in_picture(self.view.world_to_screen(point)?))
    }

    pub(super) fn ray(&self, pointer: Pos2) -> Ray {
        self.view
            .screen_to_ray(self.on_screen(pointer - self.picture.center()))
    }

    /// The metres that are `points` long on screen, at a place.
    pub(super) fn metres(&self, points: f32, place: Vec3) -> f32 {
        self.unproject(place, vec2(0.0, points)).length()
    }

    /// Points from the pointer to the nearest line that `draw` draws.
    pub(super) fn gap_to_pointer(&self, draw: impl FnOnce()) -> f32 {
        self.least_gap.set(f32::INFINITY);
        draw();
        self.least_gap.get()
    }

    /// Says that the pointer has hold of a handle in the world.
    pub(super) fn note_grab(&self) {
        self.has_grabbed_handle.set(true);
    }

    pub(super) fn has_grabbed_handle(&self) -> bool {
        self.has_grabbed_handle.get()
    }

    /// Writes on a dark patch, so that it can be read over any picture.
    pub(super) fn label(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        self.label_if(at, anchor, text, colour, |_| true);
    }

    /// The same, if there `is_room` for the patch. Returns that.
    pub(super) fn label_if(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        colour: Color32,
        is_room: impl FnOnce(Rect) -> bool,
    ) -> Option<Rect> {
        let words = self
            .painter
            .layout_no_wrap(text.into(), FontId::proportional(11.0), colour);
        let patch = anchor.anchor_size(at, words.size() + 2.0 * LABEL_PADDING);
        if !is_room(patch) {
            return None;
        }
        self.painter
            .rect_filled(patch, 2.0, Color32::from_black_alpha(170));
        self.painter
            .galley(patch.min + LABEL_PADDING, words, colour);
        Some(patch)
    }

    /// The move in the world, square to the view, that shifts `point` on screen by `drag`.
    pub(super) fn unproject(&self, point: Vec3, drag: Vec2) -> Vec3 {
        let pose = self.view.pose;
        let depth = -pose.to_local(point).z;
        let half_extents = self.view.lens.half_extents(depth);
        pose.rotation * (self.on_screen(drag) * half_extents).extend(0.0)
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
            if let Some(pointer) = self.pointer {
                let gap = distance_to_segment(pointer, from, to);
                self.least_gap.update(|least| least.min(gap));
            }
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

    /// `offset` is added to the shape's points.
    pub(super) fn shape(&self, shape: DebugShape, offset: Vec3, colour: Color32) {
        match shape {
            DebugShape::Line { from, to } => self.line(from + offset, to + offset, colour),
            DebugShape::Sphere { centre, radius } => self.sphere(centre + offset, radius, colour),
            _ => {}
        }
    }

    pub(super) fn volume(&self, volume: &Volume, colour: Color32) {
        let mut shapes = DebugShapes::default();
        shapes.restart(true);
        volume.draw(&mut shapes, DebugRole::Free);
        for (shape, _) in shapes.iter() {
            self.shape(shape, Vec3::ZERO, colour);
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
            self.circle(centre, u * radius, v * radius, colour);
        }
    }

    /// `u` and `v` are two radii at right angles.
    pub(super) fn circle(&self, centre: Vec3, u: Vec3, v: Vec3, colour: Color32) {
        let circle = (0..=CIRCLE_SEGMENTS).map(|i| {
            let angle = i as f32 / CIRCLE_SEGMENTS as f32 * TAU;
            centre + u * angle.cos() + v * angle.sin()
        });
        self.polyline(circle, colour);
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

fn distance_to_segment(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let span = to - from;
    let fraction = (point - from).dot(span) / span.length_sq().max(f32::EPSILON);
    point.distance(from + span * fraction.clamp(0.0, 1.0))
}
