//! Two ray-traced pictures of a fault: what the player saw, and the place from above.

use anyhow::Result;
use camera_kit::glam::{DQuat, DVec2, DVec3, UVec2, Vec3};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;
use rayon::prelude::*;

use super::culprit::{self, Culprit};
use super::image::{self, Rgba};
use crate::audit::spots::Incident;
use crate::score::body::{Body, usual_height};
use crate::score::visibility::{half_extents, is_visible};
use crate::stage::{Moment, RayHit};

/// In pixels.
const SIZE: UVec2 = UVec2::new(512, 288);
/// In metres.
const RAY_LENGTH: f32 = 1e4;

const SKY: Vec3 = Vec3::new(0.70, 0.81, 0.93);
const STONE: Vec3 = Vec3::new(0.86, 0.80, 0.70);
const CHARACTER: Vec3 = Vec3::new(0.10, 0.55, 0.85);
const RIVAL: Vec3 = Vec3::new(0.60, 0.25, 0.80);
const EYE: Vec3 = Vec3::new(1.0, 0.85, 0.0);
const AT_FAULT: Vec3 = Vec3::new(0.95, 0.15, 0.10);
const CUT_FACE: Vec3 = Vec3::splat(0.15);

const TOWARD_LIGHT: Vec3 = Vec3::new(0.4, 0.8, 0.45);
/// The brightness of a surface that is edge on to the light.
const AMBIENT: f32 = 0.62;
/// The brightness that a surface gains by facing the light, or loses by facing away.
const DIFFUSE: f32 = 0.38;
/// Metres over which fog leaves 1/e of a surface's colour.
const FOG_DISTANCE: f32 = 60.0;
/// The brightness of the darker cubes in the chequered pattern that gives a sense of scale.
const DARK_CHEQUER: f32 = 0.92;
/// Metres off a surface that the pattern is sampled, so a face on a cube's boundary isn't speckled.
const CHEQUER_OFFSET: f64 = 0.01;

/// The character is drawn with this fraction of its radius.
const BODY_RADIUS_FRACTION: f32 = 0.7;
/// From above, the bodies and the eye show through whatever occludes them, with this opacity.
const OCCLUDED_OPACITY: f32 = 0.55;
/// From above, the opacity of a ceiling that is at fault.
const CEILING_OPACITY: f32 = 0.45;
/// From above, the brightness of what the eye can't see.
const UNSEEN_BRIGHTNESS: f32 = 0.7;

/// Radians by which the view from above looks down, and by which it is turned from facing the surface at fault.
const CUT_AWAY_PITCH: f64 = -1.0;
const CUT_AWAY_TURN: f64 = 0.7;
// These lengths are in units of the character's height.
/// Half the height of the view from above, beyond what it takes to hold the character and the eye.
const CUT_AWAY_MARGIN: f64 = 1.6;
/// How far above the head or the eye the level is cut off.
const CUT_CLEARANCE: f64 = 0.03;
/// How far along the surface at fault it is coloured, and how far off its plane.
const CULPRIT_RADIUS: f64 = 0.9;
const CULPRIT_THICKNESS: f64 = 0.1;
const EYE_RADIUS: f32 = 0.07;
const BOOM_RADIUS: f32 = 0.015;

pub struct Scene<'a> {
    level: &'a Moment<'a>,
    incident: &'a Incident,
    culprit: Option<Culprit>,
}

/// Something that is drawn besides the level.
struct Figure {
    /// Relative to the character's feet.
    shape: Capsule,
    colour: Vec3,
    opacity: f32,
}

/// What a ray meets in the level.
struct Backdrop {
    colour: Vec3,
    distance: f64,
}

impl<'a> Scene<'a> {
    pub fn new(level: &'a Moment<'a>, incident: &'a Incident) -> Self {
        Self {
            level,
            incident,
            culprit: culprit::find(level, incident),
        }
    }

    /// What the player saw, traced from the near plane, as a URI.
    pub fn as_seen(&self) -> Result<String> {
        let view = &self.incident.view;
        let figures = self.bodies(self.incident.opacity);
        render(|on_screen| {
            let to_unit_depth = view.rotation * (on_screen * half_extents(view)).extend(-1.0);
            let from = view.eye + to_unit_depth * view.near;
            let direction = to_unit_depth.normalize();
            let backdrop = self.backdrop(from, direction, |point, hit| {
                let clarity = (-hit.distance as f32 / FOG_DISTANCE).exp();
                SKY.lerp(STONE * shade(point, hit), clarity)
            });
            self.draw_over(&backdrop, &figures, from, direction, 0.0)
        })
    }

    /// The place from above with no perspective, and with all that is over the head and the eye cut away, as a URI.
    pub fn cut_away(&self) -> Result<String> {
        let Incident { row, view, .. } = self.incident;
        let height = f64::from(row.height);
        let body = Body::of_player(row);
        let centre = body.chest.midpoint(view.eye);
        let half_height = body.chest.distance(view.eye) / 2.0 + CUT_AWAY_MARGIN * height;
        let half_size = DVec2::new(f64::from(SIZE.x) / f64::from(SIZE.y), 1.0) * half_height;
        let cut_height = view.eye.y.max(body.head.y) + CUT_CLEARANCE * height;
        let rotation = self.cut_away_rotation();
        let direction = rotation * DVec3::NEG_Z;

        let mut figures = self.bodies(1.0);
        let [head, eye] =
            [body.head, view.eye].map(|point| (point - row.feet.as_dvec3()).as_vec3());
        for shape in [
            Capsule::new(head, eye, BOOM_RADIUS * row.height),
            Capsule::new(eye, eye, EYE_RADIUS * row.height),
        ] {
            figures.push(Figure {
                shape,
                colour: EYE,
                opacity: 1.0,
            });
        }
        render(|on_screen| {
            let through = centre + rotation * (on_screen * half_size).extend(0.0);
            let on_cut = through + direction * (cut_height - through.y) / direction.y;
            let mut backdrop = self.backdrop(on_cut, direction, |point, hit| {
                self.cut_away_colour(point, hit)
            });
            if self.meets_cut_away_culprit(on_cut, direction, cut_height) {
                backdrop.colour = backdrop.colour.lerp(AT_FAULT, CEILING_OPACITY);
            }
            // The figures aren't cut, so their ray starts further back.
            backdrop.distance += height;
            self.draw_over(
                &backdrop,
                &figures,
                on_cut - direction * height,
                direction,
                OCCLUDED_OPACITY,
            )
        })
    }

    /// Whether a line of sight passes through a ceiling that is at fault, and has been cut away.
    fn meets_cut_away_culprit(&self, through: DVec3, direction: DVec3, cut_height: f64) -> bool {
        let Some(ceiling) = self.culprit.filter(|culprit| culprit.point.y > cut_height) else {
            return false;
        };
        let height = f64::from(self.incident.row.height);
        let point = through + direction * (ceiling.point.y - through.y) / direction.y;
        point.distance(ceiling.point) < CULPRIT_RADIUS * height
            && self.level.is_within(point, CULPRIT_THICKNESS * height)
    }

    /// It faces the surface at fault, or else looks the way that the player did, and is turned aside from that.
    fn cut_away_rotation(&self) -> DQuat {
        let view_back = self.incident.view.rotation * DVec3::Z;
        let facing_wall = self
            .culprit
            .map(|culprit| culprit.normal)
            .filter(|normal| normal.y.abs() < normal.with_y(0.0).length());
        let back = facing_wall.unwrap_or(view_back);
        DQuat::from_rotation_y(back.x.atan2(back.z) + CUT_AWAY_TURN)
            * DQuat::from_rotation_x(CUT_AWAY_PITCH)
    }

    fn cut_away_colour(&self, point: DVec3, hit: &RayHit) -> Vec3 {
        let height = f64::from(self.incident.row.height);
        let is_at_fault = self.culprit.is_some_and(|culprit| {
            let offset = point - culprit.point;
            offset.length() < CULPRIT_RADIUS * height
                && offset.dot(culprit.normal).abs() < CULPRIT_THICKNESS * height
        });
        if is_at_fault {
            return AT_FAULT * shade(point, hit).sqrt();
        }
        if !hit.is_front_face {
            return CUT_FACE;
        }
        let off_surface = point + hit.normal.as_dvec3() * CHEQUER_OFFSET;
        let is_seen = is_visible(self.level, &self.incident.view, off_surface);
        STONE * shade(point, hit) * if is_seen { 1.0 } else { UNSEEN_BRIGHTNESS }
    }

    fn bodies(&self, player_opacity: f32) -> Vec<Figure> {
        let row = &self.incident.row;
        let body = |feet: Vec3, height: f32| {
            let radius = BODY_RADIUS_FRACTION * row.radius;
            Capsule::new(
                feet + Vec3::Y * radius,
                feet + Vec3::Y * (height - radius).max(radius),
                radius,
            )
        };
        let rival = row.other.map(|feet| Figure {
            shape: body(feet - row.feet, usual_height()),
            colour: RIVAL,
            opacity: 1.0,
        });
        let player = Figure {
            shape: body(Vec3::ZERO, row.height),
            colour: CHARACTER,
            opacity: player_opacity,
        };
        rival.into_iter().chain([player]).collect()
    }

    fn backdrop(
        &self,
        from: DVec3,
        direction: DVec3,
        colour_of: impl Fn(DVec3, &RayHit) -> Vec3,
    ) -> Backdrop {
        match self.level.cast_ray(from, direction, RAY_LENGTH.into()) {
            Some(hit) => Backdrop {
                colour: colour_of(from + direction * hit.distance, &hit),
                distance: hit.distance,
            },
            None => Backdrop {
                colour: SKY,
                distance: RAY_LENGTH.into(),
            },
        }
    }

    /// The colour along a ray, with each figure over those before it.
    fn draw_over(
        &self,
        backdrop: &Backdrop,
        figures: &[Figure],
        from: DVec3,
        direction: DVec3,
        occluded_opacity: f32,
    ) -> Vec3 {
        let ray = Ray::new(
            (from - self.incident.row.feet.as_dvec3()).as_vec3(),
            direction.as_vec3(),
        );
        let mut colour = backdrop.colour;
        for figure in figures {
            let Some(hit) = figure
                .shape
                .cast_local_ray_and_get_normal(&ray, RAY_LENGTH, false)
            else {
                continue;
            };
            let is_occluded = backdrop.distance < f64::from(hit.time_of_impact);
            let opacity = if is_occluded {
                occluded_opacity
            } else {
                figure.opacity
            };
            colour = colour.lerp(figure.colour * lighting(hit.normal), opacity);
        }
        colour
    }
}

/// `colour_at` is given a place on the screen from -1 to 1, rightward and upward.
fn render(colour_at: impl Fn(DVec2) -> Vec3 + Sync) -> Result<String> {
    let pixel = |index: u32| -> Rgba {
        let centre = UVec2::new(index % SIZE.x, index / SIZE.x).as_dvec2() + 0.5;
        let on_screen = (2.0 * centre / SIZE.as_dvec2() - 1.0) * DVec2::new(1.0, -1.0);
        colour_at(on_screen)
            .extend(1.0)
            .to_array()
            .map(|channel| (255.0 * channel) as u8)
    };
    let pixels: Vec<Rgba> = (0..SIZE.x * SIZE.y).into_par_iter().map(pixel).collect();
    image::data_uri(SIZE, &pixels)
}

/// The brightness of the level at a point.
fn shade(point: DVec3, hit: &RayHit) -> f32 {
    let metre_cube = (point + hit.normal.as_dvec3() * CHEQUER_OFFSET).floor();
    let is_light_cube = metre_cube.element_sum().rem_euclid(2.0) < 1.0;
    let chequer = if is_light_cube { 1.0 } else { DARK_CHEQUER };
    lighting(hit.normal) * chequer
}

fn lighting(normal: Vec3) -> f32 {
    AMBIENT + DIFFUSE * normal.dot(TOWARD_LIGHT)
}
