use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Handover, Pose};
use camera_parts::subject;
use camera_parts::tools::{Gaze, GazeInput, PlacementSettings, ReachSettings, ScreenSettings};

use super::watching;

pub(crate) fn pivot() -> Result<CameraType, Error> {
    let doc = "Swings about a placed point, so that the point and the subject stay in line.";
    let swivel = PartType::new::<Swivel>(
        "swivel",
        "Swings the eye about a placed point, in line with the target.",
    );
    watching(CameraType::from_parts("pivot", doc, [subject(), swivel])?)
}

camera_core::settings! {
    struct SwivelSettings {
        /// From the placed point to the eye, or from the subject if `behind_subject` is on.
        distance: f32 = 2.0, Metres, 0.0..=200.0;
        /// Looks past the subject at the point, and not past the point at the subject.
        behind_subject: bool = false;
        /// The subject can move this fraction of the way to the screen's edges without turning it.
        dead_zone: f32 = 0.0, Factor, 0.0..=1.0;
        /// How far its turning trails the subject.
        lag: f32 = 0.2, Seconds, 0.0..=5.0;
    }
}

#[derive(Clone, Default)]
struct Swivel {
    inherited: Pose,
    /// The `distance` that goes with that point.
    inherited_distance: f32,
    gaze: Gaze,
}

impl Part for Swivel {
    type Settings = (SwivelSettings, PlacementSettings, ReachSettings);
    const STAGE: Stage = Stage::Body;

    /// With no point of its own, it takes one that leaves the eye where it is.
    fn start(
        &mut self,
        (settings, ..): &Self::Settings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        let view = cx.view_to_start_from(from);
        let toward = draft.target - view.position;
        let along = if settings.behind_subject {
            2.0 * toward.length()
        } else {
            settings.distance.min(toward.length() / 2.0)
        };
        let point = view.position + toward.normalize_or(view.forward()) * along;
        self.inherited = Pose::new(point, view.rotation);
        self.inherited_distance = if settings.behind_subject {
            settings.distance.min(toward.length())
        } else {
            along
        };
        self.gaze = Gaze::default();
    }

    fn update(
        &mut self,
        (settings, placement, reach): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let (point, distance) = match placement.pose(cx) {
            Some(point) => (point, settings.distance),
            None => (self.inherited, self.inherited_distance),
        };
        let mut line = draft.damped_target() - point.position;
        let mut distance = draft.distance(distance);
        if settings.behind_subject {
            distance += line.length();
            line = -line;
        }

        let mut screen = ScreenSettings::default();
        screen.screen_dead_zone = Vec2::splat(settings.dead_zone);
        screen.screen_lag = settings.lag;
        // The line is from the point and not from the eye, so places on it aren't places on screen.
        screen.screen_limit = Vec2::MAX;
        let rest = cx.horizon.angles_of(point.rotation);
        let angles = self
            .gaze
            .update(cx, &GazeInput::new(line, rest, &screen, reach));

        let rotation = cx.horizon.rotation(angles);
        draft.shot.pose = Pose::new(point.position + rotation * Vec3::Z * distance, rotation);
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.inherited.position);
        if jump.is_teleport() {
            self.gaze = Gaze::default();
        }
    }
}
