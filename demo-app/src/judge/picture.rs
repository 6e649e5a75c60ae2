//! What one view shows, found with rays against the models that are drawn. It uses no colliders but
//! a level's mesh, and none of the cameras' own queries.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Fade, RenderCamera, Subject};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::prelude::{Ball, Collider, Cone, Cuboid, Cylinder};

use crate::render::{Model, Shape};

/// Under this opacity, the surface shader's dither draws no pixel.
const LEAST_DRAWN: f32 = 1.0 / 32.0;
/// Over this opacity, a thing hides what is behind it.
const HIDING_OPACITY: f32 = 0.5;
/// The head, chest and hips, as fractions of a subject's height.
const BODY_POINTS: [f32; 3] = [0.9, 0.7, 0.5];

pub struct Picture<'a> {
    pub view: RenderCamera,
    pub models: &'a [Model],
    pub fades: &'a [Fade],
    /// The triangles of a level from a file.
    pub level: Option<&'a Collider>,
}

impl Picture<'_> {
    /// Whether any of the subject's head, chest and hips is on screen, with nothing before it.
    pub fn shows(&self, subject: &Subject) -> bool {
        let is_own = |model: &Model| model.id == subject.id;
        let is_drawn = |model: &Model| is_own(model) && self.opacity_of(model) >= LEAST_DRAWN;
        let hides = |model: &Model| !is_own(model) && self.opacity_of(model) > HIDING_OPACITY;
        let is_seen = |fraction: f32| {
            let point = subject.feet + Vec3::Y * fraction * subject.height;
            let Some(place) = self.view.world_to_screen(point) else {
                return false;
            };
            let line = Segment::new(self.on_near_plane(place), point);
            place.abs().max_element() <= 1.0 && !self.is_blocked(line, hides)
        };
        self.models.iter().any(is_drawn) && BODY_POINTS.into_iter().any(is_seen)
    }

    /// Whether the eye is inside something that is drawn, or the near plane cuts through it.
    pub fn is_clipped(&self) -> bool {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|corner| self.on_near_plane(corner.into()));
        let is_drawn = |model: &Model| self.opacity_of(model) >= LEAST_DRAWN;
        (0..corners.len()).any(|index| {
            let from_eye = Segment::new(self.view.pose.position, corners[index]);
            let edge = Segment::new(corners[index], corners[(index + 1) % corners.len()]);
            self.is_blocked(from_eye, is_drawn) || self.is_blocked(edge, is_drawn)
        })
    }

    /// The fraction of the screen that has something half faded in it.
    pub fn dithered_fraction(&self) -> f32 {
        /// Samples each way.
        const GRID: usize = 8;

        let is_dithered = |model: &&Model| (LEAST_DRAWN..1.0).contains(&self.opacity_of(model));
        let dithered: Vec<_> = self.models.iter().filter(is_dithered).collect();
        let mut count = 0;
        for cell in 0..GRID * GRID {
            let centre = Vec2::new((cell % GRID) as f32, (cell / GRID) as f32) + 0.5;
            let line = self.line_through(2.0 * centre / GRID as f32 - 1.0);
            if dithered.iter().any(|model| line.meets(model)) {
                count += 1;
            }
        }
        count as f32 / (GRID * GRID) as f32
    }

    /// Whether the subject's own body is at the screen's centre, or within `margin` of it as a
    /// fraction of half the screen's height.
    pub fn has_at_centre(&self, subject: &Subject, margin: f32) -> bool {
        let reach = Vec2::new(margin / self.view.lens.aspect, margin);
        let places = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let lines = places.map(|place| self.line_through(place * reach));
        self.models
            .iter()
            .filter(|model| model.id == subject.id && self.opacity_of(model) > HIDING_OPACITY)
            .any(|model| lines.iter().any(|line| line.meets(model)))
    }

    fn opacity_of(&self, model: &Model) -> f32 {
        model.opacity_with(self.fades)
    }

    fn on_near_plane(&self, place: Vec2) -> Vec3 {
        let ray = self.view.screen_to_ray(place);
        ray.at(self.view.lens.near / ray.direction.dot(self.view.pose.forward()))
    }

    /// All that is seen at a place on screen.
    fn line_through(&self, place: Vec2) -> Segment {
        let far_end = self.view.screen_to_ray(place).at(self.view.lens.far);
        Segment::new(self.on_near_plane(place), far_end)
    }

    /// Whether the segment meets the level, or one of the models that count.
    fn is_blocked(&self, segment: Segment, counts: impl Fn(&Model) -> bool) -> bool {
        let ray = Ray::new(segment.start, segment.span);
        let meets_level = |level: &Collider| level.shape().intersects_local_ray(&ray, 1.0);
        let meets_model = |model: &Model| segment.meets(model) && counts(model);
        self.level.is_some_and(meets_level) || self.models.iter().any(meets_model)
    }
}

#[derive(Clone, Copy)]
struct Segment {
    start: Vec3,
    span: Vec3,
}

impl Segment {
    fn new(start: Vec3, end: Vec3) -> Self {
        Self {
            start,
            span: end - start,
        }
    }

    /// Whether any of it is inside the model.
    fn meets(&self, model: &Model) -> bool {
        if self.distance_to(model.position) > model.radius() {
            return false;
        }
        // Every model is a shape one metre each way, stretched and turned. Undoing those keeps the
        // segment straight, and its ends at 0 and 1 along the ray.
        let to_local = |vector: Vec3| model.rotation.conjugate() * vector / model.size;
        let ray = Ray::new(to_local(self.start - model.position), to_local(self.span));
        let shape: &dyn RayCast = match model.shape {
            Shape::Cube => &Cuboid::new(Vec3::splat(0.5)),
            Shape::Cylinder => &Cylinder::new(0.5, 0.5),
            Shape::Cone => &Cone::new(0.5, 0.5),
            Shape::Ball => &Ball::new(0.5),
            Shape::Level => return false,
        };
        shape.intersects_local_ray(&ray, 1.0)
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        let fraction = (point - self.start).dot(self.span) / self.span.length_squared();
        point.distance(self.start + self.span * fraction.clamp(0.0, 1.0))
    }
}
