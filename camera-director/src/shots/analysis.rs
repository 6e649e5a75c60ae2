//! Each kind of shot's analyser, which fits its constraints to the scene.

use super::settings::Composition;
use crate::Staging;
use crate::solver::Problem;

/// The gap between two who talk that `over_shoulder`'s settings are for, as a share of their height.
const TALKING_DISTANCE: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Establishing,
    #[default]
    Track,
    PointOfView,
    OverShoulder,
    CloseShot,
    GunFight,
    CloseFight,
}

impl Kind {
    /// The problem to solve for a shot of this kind. Its lens may be longer than the staging's.
    pub(crate) fn analyse<'a>(
        self,
        mut staging: Staging<'a>,
        settings: &Composition,
        side: f32,
        leaning: f32,
    ) -> Problem<'a> {
        let (subject, half, up) = (
            staging.subject,
            staging.lens.half_extents(1.0),
            staging.horizon.up(),
        );
        let span = staging
            .target
            .map(|target| staging.head_of(&target) - staging.head_of(&subject));
        let mut settings = settings.clone();
        match (self, span) {
            // Far enough for everyone, with as much again of the place.
            (Self::Establishing, _) => {
                let others = staging
                    .target
                    .iter()
                    .chain(staging.company(settings.company));
                let spread = others
                    .map(|other| other.feet.distance(subject.feet))
                    .fold(0.0, f32::max);
                settings.size = settings
                    .size
                    .min(subject.height * half.x / (half.y * (2.0 * spread + subject.height)));
            }
            // The eye rises as the actor looks down, and sinks as it looks up.
            (Self::PointOfView, _) => {
                settings.height_angle -= staging
                    .horizon
                    .angles_toward(subject.facing)
                    .pitch
                    .to_degrees()
                    .clamp(-35.0, 25.0);
            }
            // The look passes as near to the shoulder however far apart they stand, and a longer lens brings the face up.
            (Self::OverShoulder, Some(span)) => {
                let gap = staging.horizon.level(span).length();
                let apart = (gap / (TALKING_DISTANCE * subject.height)).max(0.5);
                let sine = settings.line_angle.min(90.0).to_radians().sin() / apart;
                settings.line_angle = sine
                    .min(1.0)
                    .asin()
                    .to_degrees()
                    .max(settings.line_angle.min(6.0));
                settings.height_angle +=
                    span.dot(up).atan2(gap).to_degrees().clamp(-30.0, 30.0) * 0.7;
                staging.lens = staging.lens.zoomed(apart.clamp(1.0, 4.0).sqrt());
            }
            (Self::OverShoulder, None) if settings.size == 0.0 => settings.size = 1.2,
            // Level with the line of fire, so that a target on a roof or in a pit is in view with the subject.
            (Self::GunFight, Some(span)) => {
                let slope = span
                    .dot(up)
                    .atan2(staging.horizon.level(span).length() + 2.0 * subject.height);
                settings.height_angle -= slope.to_degrees().clamp(-35.0, 25.0);
            }
            // No nearer than `size` as they close in, so their places on screen draw together instead.
            (Self::CloseFight, Some(span)) if settings.size > 0.0 && settings.target_room > 0.0 => {
                let tallest = staging
                    .target
                    .map_or(subject.height, |target| target.height.max(subject.height));
                let width = tallest / settings.size * half.x / half.y;
                let rooms = settings.looking_room + settings.target_room;
                let share = (2.0 * staging.horizon.level(span).length()
                    / (width * rooms.max(0.01)))
                .clamp(0.02, 1.0);
                (settings.looking_room, settings.target_room) =
                    (settings.looking_room * share, settings.target_room * share);
                // Side on means square to the middle of the line, which is less than square to the subject's end.
                settings.line_angle -= (settings.looking_room * half.x).atan().to_degrees();
                settings.size = 0.0;
            }
            _ => {}
        }
        Problem::new(staging, settings.constraints(side, leaning))
    }
}
