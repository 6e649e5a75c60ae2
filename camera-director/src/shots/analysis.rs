//! Each kind of shot's analyser, which fits its constraints to the scene.

use camera_core::glam::Vec3;
use camera_core::ops;

use super::kind::Kind;
use super::settings::Composition;
use crate::solver::Problem;
use crate::staging::Staging;

/// Degrees. The view tilts no further down or up than this to follow a gaze or a line of fire.
const LOWEST_TILT: f32 = -35.0;
const HIGHEST_TILT: f32 = 25.0;

impl Kind {
    /// The problem to solve for a shot of this kind. Its lens may be longer than the staging's.
    ///
    /// `side` and `damped_side` are as for [`Composition::constraints`].
    pub(crate) fn analyse<'a>(
        self,
        mut staging: Staging<'a>,
        composition: &Composition,
        side: f32,
        damped_side: f32,
    ) -> Problem<'a> {
        let mut composition = composition.clone();
        if composition.looks_ahead && staging.target.is_none() {
            composition.line_angle = 180.0 - composition.line_angle;
        }
        match self {
            Self::Establishing => fit_group(&staging, &mut composition),
            Self::PointOfView => tilt_with_gaze(&staging, &mut composition),
            Self::OverShoulder => stay_at_shoulder(&mut staging, &mut composition),
            Self::GunFight => level_with_line_of_fire(&staging, &mut composition),
            Self::CloseFight => hold_distance_as_they_close(&staging, &mut composition),
            Self::Track | Self::CloseShot => {}
        }
        Problem::new(staging, composition.constraints(side, damped_side))
    }
}

/// Backs far enough away for everyone, with as much again of the place.
fn fit_group(staging: &Staging, composition: &mut Composition) {
    let subject = &staging.subject;
    let company = staging.company(composition.company);
    let mut group_radius = 0.0_f32;
    for other in staging.target.iter().chain(company) {
        group_radius = group_radius.max(other.feet.distance(subject.feet));
    }
    let width_to_show = 2.0 * group_radius + subject.height;
    let half_extents = staging.lens.half_extents(1.0);
    let size_that_fits = subject.height * half_extents.x / (half_extents.y * width_to_show);
    composition.size = composition.size.min(size_that_fits);
}

/// The eye rises as the actor looks down, and sinks as the actor looks up.
fn tilt_with_gaze(staging: &Staging, composition: &mut Composition) {
    let gaze = staging.horizon.angles_toward(staging.subject.facing);
    composition.height_angle -= gaze.pitch.to_degrees().clamp(LOWEST_TILT, HIGHEST_TILT);
}

/// The line of sight passes equally near the target's shoulder however far apart the two stand, and a longer lens keeps
/// the subject's face large.
fn stay_at_shoulder(staging: &mut Staging, composition: &mut Composition) {
    /// The gap that the shot's settings are written for, over the subject's height.
    const TALKING_GAP: f32 = 0.9;
    /// The least ratio of the real gap to that one. Any nearer, and the eye would go round to a profile.
    const MIN_GAP_RATIO: f32 = 0.5;
    /// The ratio beyond which the lens gets no longer. The zoom is its square root.
    const MAX_ZOOMED_GAP_RATIO: f32 = 4.0;
    /// Degrees. A wide gap brings the eye no nearer to the line than this, or the target would hide the subject.
    const MIN_LINE_ANGLE: f32 = 6.0;
    /// Degrees. A steeper slope between the heads is followed no further.
    const MAX_SLOPE: f32 = 30.0;
    /// The fraction of that slope which the eye follows, to stay by the shoulder of a taller or shorter target.
    const SLOPE_FOLLOWED: f32 = 0.7;
    /// The subject's size when there is no target to set the distance: about from the thighs up.
    const SIZE_ALONE: f32 = 1.2;

    let Some(to_target) = staging.subject_to_target() else {
        if composition.size == 0.0 {
            composition.size = SIZE_ALONE;
        }
        return;
    };
    let gap = staging.horizon.level(to_target).length();
    let gap_ratio = (gap / (TALKING_GAP * staging.subject.height)).max(MIN_GAP_RATIO);

    // The line of sight passes the target at `gap * sin(line_angle)`, which is held constant.
    let authored_angle = composition.line_angle;
    let sine = ops::sin(authored_angle.min(90.0).to_radians()) / gap_ratio;
    let fitted_angle = ops::asin(sine.min(1.0)).to_degrees();
    composition.line_angle = fitted_angle.max(authored_angle.min(MIN_LINE_ANGLE));

    let slope = slope_in_degrees(staging, to_target, gap);
    composition.height_angle += slope.clamp(-MAX_SLOPE, MAX_SLOPE) * SLOPE_FOLLOWED;

    let zoom = gap_ratio.clamp(1.0, MAX_ZOOMED_GAP_RATIO).sqrt();
    staging.lens = staging.lens.zoomed(zoom);
}

/// Levels with the line of fire, so that a target on a roof or in a pit is in view with the subject.
fn level_with_line_of_fire(staging: &Staging, composition: &mut Composition) {
    /// The slope is measured from this many of the subject's heights behind it, which is about where the eye is.
    const HEIGHTS_BEHIND: f32 = 2.0;

    let Some(to_target) = staging.subject_to_target() else {
        return;
    };
    let gap = staging.horizon.level(to_target).length();
    let run = gap + HEIGHTS_BEHIND * staging.subject.height;
    let slope = slope_in_degrees(staging, to_target, run);
    composition.height_angle -= slope.clamp(LOWEST_TILT, HIGHEST_TILT);
}

/// The eye comes no nearer than `size` asks as the fighters close in. Their places on screen draw together instead.
fn hold_distance_as_they_close(staging: &Staging, composition: &mut Composition) {
    /// Screen units. The separation that the settings ask for is divided by, so it must be positive.
    const MIN_AUTHORED_SEPARATION: f32 = 0.01;
    /// Under this fraction of that separation the size sets the distance, which two heads at one place on screen can't.
    const MIN_FRACTION_KEPT: f32 = 0.02;

    let Some(target) = staging.target else {
        return;
    };
    if composition.size <= 0.0 || composition.target_room <= 0.0 {
        return;
    }
    let half_extents = staging.lens.half_extents(1.0);
    let tallest = target.height.max(staging.subject.height);
    let to_target = staging.head_of(&target) - staging.subject_head();
    // The taller fighter has `size`, unless one is so far above the other that they need more.
    let rise = to_target.dot(staging.horizon.up()).abs();
    let view_height = (tallest / composition.size).max(rise + staging.subject.height);
    let view_width = view_height * half_extents.x / half_extents.y;
    let gap = staging.horizon.level(to_target).length();

    // The screen is 2 units across.
    let authored_separation = composition.looking_room + composition.target_room;
    let fraction = 2.0 * gap / (view_width * authored_separation.max(MIN_AUTHORED_SEPARATION));
    if fraction < MIN_FRACTION_KEPT {
        composition.size = staging.subject.height / view_height;
        composition.looking_room *= MIN_FRACTION_KEPT;
        composition.target_room = 0.0;
        return;
    }
    let fraction = fraction.min(1.0);
    composition.looking_room *= fraction;
    composition.target_room *= fraction;

    // Side on means square to the middle of the line, which is less than square to the subject's end.
    let subject_off_centre = ops::atan(composition.looking_room * half_extents.x);
    composition.line_angle -= subject_off_centre.to_degrees();
    // The two places on screen set the distance.
    composition.size = 0.0;
}

/// The slope of a line that rises as much as `to_target` does over `run` level metres.
fn slope_in_degrees(staging: &Staging, to_target: Vec3, run: f32) -> f32 {
    let rise = to_target.dot(staging.horizon.up());
    ops::atan2(rise, run).to_degrees()
}
