use camera_core::parts::{Ability, Carry, Draft, Part, PartType, RailPosition, Stage};
use camera_core::{Context, DebugRole, Handover, Pose, Spline, Spring};

use super::track::{Track, ends_meet};

/// Metres along the guide, either way, that are searched for the subject beyond what it moved.
const SEARCH: f32 = 1.0;
/// The subject has left its stretch of the guide once another is this many metres nearer.
const SHORTCUT: f32 = 2.0;

camera_core::settings! {
    struct RailSettings {
        /// The eye's path. With `[]` it stays at the current view.
        rail: Option<Spline> = None;
        /// The subject's path: its fraction of the way along this is the eye's along the rail. With `[]` the rail is its own guide.
        #[condition(ReplacedBy("duration"))]
        guide: Option<Spline> = None;
        /// Joins the ends of the rail, and of the guide, into a loop. It needs three points. Going by the subject, paths that end where they start are a loop without it.
        #[condition(Needs("rail"))]
        rail_closed: bool = false;
        /// Rides the whole rail in this time, whatever the subject does; 0 to go by the subject.
        duration: f32 = 0.0, Seconds, 0.0..=3600.0;
        /// How far the eye is ahead of its place on the rail. Negative is behind.
        rail_lead: f32 = 0.0, Metres, -1000.0..=1000.0;
        /// How far the eye trails its place on the rail.
        rail_lag: f32 = 0.3, Seconds, 0.0..=10.0;
        /// The fastest that it makes up for a subject that has cut across the guide.
        #[condition(ReplacedBy("duration"))]
        catch_up_speed: f32 = 12.0, MetresPerSecond, 0.1..=200.0;
    }
}

impl RailSettings {
    /// Whether it goes by the subject round paths that end where they start. Left open, the eye
    /// would run the whole rail backward each time that the subject crossed the seam. A ride by
    /// time or phase has no such trouble, and is meant to finish.
    fn is_lap(&self, cx: &Context) -> bool {
        let goes_by_subject = self.duration == 0.0 && cx.phase.is_none();
        let mut paths = self.rail.iter().chain(&self.guide);
        goes_by_subject && paths.all(|path| ends_meet(path.points()))
    }
}

/// Rides a rail, by the subject's progress or by time.
pub fn rail() -> PartType {
    let doc = "Rides a rail, by the request's phase, by time, or by the subject's progress along a guide. It faces the way that the rail runs.";
    PartType::new::<Rail>("rail", doc).with_ability(Ability::NeedsAuthoredData)
}

#[derive(Clone, Default)]
struct Rail {
    rail: Option<Track>,
    guide: Option<Track>,
    ride: Ride,
}

/// What starts afresh with the camera.
#[derive(Clone, Default)]
struct Ride {
    inherited: Pose,
    /// Seconds along a timed rail.
    time: f32,
    progress: Option<Progress>,
    eye: Option<Eye>,
}

/// Metres along the guide.
#[derive(Clone, Copy)]
struct Progress {
    subject: f32,
    /// How far the eye has caught up with that.
    caught_up: f32,
}

/// Metres along the rail.
#[derive(Clone, Copy)]
struct Eye {
    wanted: f32,
    /// From there to where it is. As an offset it has no seam on a closed rail.
    trail: Spring<f32>,
}

impl Ride {
    /// The subject's fraction of the way along the guide.
    fn follow_guide(&mut self, settings: &RailSettings, cx: &Context, guide: &Track) -> f32 {
        let feet = cx.subject.feet;
        let anywhere = guide.closest(cx, feet);
        let progress = self.progress.get_or_insert(Progress {
            subject: anywhere,
            caught_up: anywhere,
        });

        // Staying on the same stretch is what prevents a jump where the guide doubles back.
        let moved = (cx.motion.step + cx.subject.platform_velocity * cx.dt).length();
        let nearby = guide.closest_near(cx, feet, progress.subject, SEARCH + moved);
        let has_strayed =
            feet.distance(guide.at(cx, nearby)) > feet.distance(guide.at(cx, anywhere)) + SHORTCUT;
        progress.subject = if has_strayed { anywhere } else { nearby };

        let most = moved + settings.catch_up_speed * cx.dt;
        let step = guide
            .gap(progress.caught_up, progress.subject)
            .clamp(-most, most);
        progress.caught_up = guide.onto(progress.caught_up + step);
        progress.caught_up / guide.length()
    }

    /// The fraction of the rail that time has covered. A closed rail goes round and round.
    fn follow_time(&mut self, settings: &RailSettings, cx: &Context, rail: &Track) -> f32 {
        let time = self.time + cx.dt;
        self.time = if rail.is_closed() {
            time % settings.duration
        } else {
            time.min(settings.duration)
        };
        self.time / settings.duration
    }

    /// Metres along the rail, after lead and lag.
    fn follow_fraction(
        &mut self,
        settings: &RailSettings,
        cx: &Context,
        rail: &Track,
        fraction: f32,
    ) -> f32 {
        let wanted = rail.onto(fraction * rail.length() + settings.rail_lead);
        let eye = self.eye.get_or_insert(Eye {
            wanted,
            trail: Spring::default(),
        });
        eye.trail.shift(-rail.gap(eye.wanted, wanted));
        eye.wanted = wanted;
        rail.onto(wanted + eye.trail.follow(0.0, settings.rail_lag, cx.dt))
    }
}

impl Part for Rail {
    type Settings = RailSettings;
    const STAGE: Stage = Stage::Body;

    fn start(&mut self, _: &RailSettings, cx: &Context, _: &mut Draft, from: Option<&Handover>) {
        self.ride = Ride {
            inherited: cx.view_to_start_from(from),
            ..Ride::default()
        };
    }

    fn update(&mut self, settings: &RailSettings, cx: &mut Context, draft: &mut Draft) {
        let ride = &mut self.ride;
        let Some(path) = &settings.rail else {
            draft.put_at(ride.inherited);
            return;
        };
        let is_closed = settings.rail_closed || settings.is_lap(cx);
        let rail = Track::of(&mut self.rail, path, is_closed);
        let guide = match &settings.guide {
            Some(path) => Track::of(&mut self.guide, path, is_closed),
            None => rail,
        };

        let by_time = (settings.duration > 0.0).then(|| ride.follow_time(settings, cx, rail));
        let fraction = match cx.phase.or(by_time) {
            Some(fraction) => fraction,
            None => ride.follow_guide(settings, cx, guide),
        };
        let along = ride.follow_fraction(settings, cx, rail, fraction);

        let direction = rail.direction(along);
        let rotation = cx.horizon.rotation(cx.horizon.angles_toward(direction));
        draft.put_at(Pose::new(rail.at(cx, along), rotation));
        draft.rail = Some(RailPosition::new(along / rail.length(), direction));
        draft.shot.finished = by_time.is_some_and(|fraction| fraction >= 1.0);
        if cx.debug.is_on() {
            for [from, to] in rail.points().array_windows() {
                cx.debug
                    .line(from + cx.origin, to + cx.origin, DebugRole::Pivot);
            }
        }
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.ride.inherited.position);
        if jump.is_teleport() {
            self.ride.progress = None;
            self.ride.eye = None;
        }
    }
}
