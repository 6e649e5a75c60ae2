use camera_core::glam::Vec3;
use camera_core::{
    CameraType, Context, DebugRole, GameCamera, Handover, Pose, Shot, Spline, Spring, Warp,
};

use super::gaze::{Gaze, GazeSettings};

/// Metres along the guide, either way, that are searched for the subject beyond what it moved.
const SEARCH: f32 = 1.0;
/// The subject has left its stretch of the guide once another is this many metres nearer.
const SHORTCUT: f32 = 2.0;

camera_core::settings! {
    struct RailSettings {
        /// The eye's path. With `[]` it stays at the current view.
        rail: Option<Spline> = None;
        /// The subject's path: its share of the way along this is the eye's along the rail. With `[]` the rail is its
        /// own guide.
        guide: Option<Spline> = None;
        /// Rides the whole rail in this time, whatever the subject does; 0 to go by the subject.
        duration: f32 = 0.0, Seconds, 0.0..=3600.0;
        /// How far the eye is ahead of its place on the rail. Negative is behind.
        lead: f32 = 0.0, Metres, -1000.0..=1000.0;
        /// How far the eye trails its place on the rail.
        rail_lag: f32 = 0.3, Seconds, 0.0..=10.0;
        /// The fastest that it makes up for a subject that has cut across the guide.
        catch_up_speed: f32 = 12.0, MetresPerSecond, 0.1..=200.0;
    }
}

pub(super) fn spline() -> CameraType {
    let doc = "Rides a rail, by the subject's progress along a guide or by time, and looks at the subject.";
    CameraType::new("spline", doc, Rider::default())
        .with_settings(RailSettings::default())
        .with_settings(GazeSettings {
            dead_zone: 0.0,
            lag: 0.1,
            ..GazeSettings::default()
        })
}

#[derive(Clone, Debug, Default)]
struct Rider {
    inherited: Pose,
    gaze: Gaze,
    time: f32,
    /// Metres along the guide: where the subject is, and where the eye has caught up to.
    progress: Option<(f32, f32)>,
    along: Option<Spring<f32>>,
}

impl Rider {
    /// The subject's share of the way along the guide.
    fn follow_guide(&mut self, cx: &Context, settings: &RailSettings, guide: &Spline) -> f32 {
        let feet = cx.subject.feet - cx.origin;
        let anywhere = guide.closest(feet, 0.0..=f32::MAX);
        let (found, caught_up) = self.progress.get_or_insert((anywhere, anywhere));
        // Staying on the same stretch is what prevents a jump where the guide doubles back.
        let moved = (cx.motion.step + cx.subject.platform_velocity * cx.dt).length();
        let nearby = guide.closest(feet, *found - SEARCH - moved..=*found + SEARCH + moved);
        let strayed =
            feet.distance(guide.at(nearby)) > feet.distance(guide.at(anywhere)) + SHORTCUT;
        *found = if strayed { anywhere } else { nearby };
        let most = moved + settings.catch_up_speed * cx.dt;
        *caught_up += (*found - *caught_up).clamp(-most, most);
        *caught_up / guide.length()
    }

    fn eye(&mut self, cx: &mut Context, settings: &RailSettings, rail: &Spline) -> Vec3 {
        self.time = (self.time + cx.dt).min(settings.duration);
        let share = match cx.phase {
            Some(phase) => phase,
            None if settings.duration > 0.0 => self.time / settings.duration,
            None => self.follow_guide(cx, settings, settings.guide.as_ref().unwrap_or(rail)),
        };
        let wanted = (share * rail.length() + settings.lead).clamp(0.0, rail.length());
        for pair in rail.points().windows(2) {
            cx.debug
                .line(pair[0] + cx.origin, pair[1] + cx.origin, DebugRole::Pivot);
        }
        rail.at(self.along.get_or_insert(Spring::new(wanted)).follow(
            wanted,
            settings.rail_lag,
            cx.dt,
        )) + cx.origin
    }
}

impl GameCamera for Rider {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        *self = Self {
            inherited: cx.view_to_start_from(from),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, gaze): (RailSettings, GazeSettings) =
            (cx.settings.read(), cx.settings.read());
        let eye = settings
            .rail
            .as_ref()
            .map_or(self.inherited.position, |rail| {
                self.eye(cx, &settings, rail)
            });
        // Its limits are about the way that the rail runs.
        let ahead = settings
            .rail
            .as_ref()
            .zip(self.along)
            .map(|(rail, along)| rail.direction(along.value));
        let rest = cx
            .horizon
            .angles_toward(ahead.unwrap_or(self.inherited.forward()));
        let angles = self.gaze.update(cx, &gaze, gaze.mark(cx) - eye, rest);
        let mut shot = Shot::new(Pose::new(eye, cx.horizon.rotation(angles)), cx.lens);
        shot.finished = settings.duration > 0.0 && self.time >= settings.duration;
        shot
    }

    fn warp(&mut self, _: &Warp) {
        *self = Self {
            inherited: self.inherited,
            time: self.time,
            ..Self::default()
        };
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.inherited.position += offset;
    }
}
