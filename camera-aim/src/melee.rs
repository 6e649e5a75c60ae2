use std::f32::consts::FRAC_PI_2;

use camera_collision::{Arm, Boom, BoomSettings, clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Clip, Context, GameCamera, Handover, Pose, RenderCamera, Shot, Spring,
    Subject, Tier, Warp, wrap_angle,
};

use crate::playback::{Playback, PlaybackSettings, at_anchor};

/// Seconds between the points at which a path is tried.
const TRIAL_STEP: f32 = 0.05;
/// The most such points, which bounds the cost of a long clip.
const MOST_TRIALS: f32 = 64.0;

camera_core::settings! {
    struct MeleeSettings {
        /// The share of a path for which both fighters must be in sight, or it is ruled out.
        least_visible: f32 = 0.85, Factor, 0.0..=1.0;
        /// With no path left: the room kept on screen beside the fighters.
        margin: f32 = 1.4, Metres, 0.1..=20.0;
        /// With no path left: the pitch. Negative looks down.
        pitch: f32 = -10.0, Degrees, -89.0..=89.0;
        /// With no path left: how far it trails the fighters.
        lag: f32 = 0.2, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn melee() -> CameraType {
    let doc = "Plays the best of a move's authored paths that is clear of walls, or else frames the fighters side on.";
    CameraType::new("melee", doc, Melee::default())
        .with_tier(Tier::Special)
        .with_settings(MeleeSettings::default())
        .with_settings(PlaybackSettings::default())
        .with_settings(BoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Melee {
    playback: Option<Playback>,
    /// No path was clear, and the playback only keeps the move's time.
    procedural: bool,
    /// Where the move began, for a request with no anchor.
    anchor: Pose,
    /// From the line between the fighters to the view's yaw: a right angle, to one side or the other.
    side: f32,
    yaw: Spring<f32>,
    /// From the subject's feet, which keeps it precise far from the origin.
    centre: Spring<Vec3>,
    distance: Spring<f32>,
    boom: Boom,
}

fn fighters(cx: &Context) -> [Subject; 2] {
    [cx.subject, cx.target.unwrap_or(cx.subject)]
}

/// The yaw from the subject to its opponent, the point between them, and the distance that frames them.
fn layout(cx: &Context, settings: &MeleeSettings) -> (f32, Vec3, f32) {
    let [a, b] =
        fighters(cx).map(|fighter| fighter.feet + cx.horizon.up() * (0.7 * fighter.height));
    // The subject's facing takes over as the two come together and the line between them loses its meaning.
    let line =
        cx.horizon.level(b - a) + cx.horizon.level(cx.subject.facing).normalize_or_zero() * 0.1;
    let (half, tallest) = (
        cx.screen_lens.half_extents(1.0),
        fighters(cx)
            .map(|fighter| fighter.height)
            .into_iter()
            .fold(0.0, f32::max),
    );
    let distance = ((a.distance(b) / 2.0 + settings.margin) / half.x).max(0.9 * tallest / half.y);
    (cx.horizon.angles_toward(line).yaw, a.midpoint(b), distance)
}

/// How good a path is from `anchor`; `None` if it would hit a wall or lose the fighters.
fn merit(
    cx: &Context,
    settings: &MeleeSettings,
    clip: &Clip,
    anchor: &Pose,
    from: Option<&Handover>,
) -> Option<f32> {
    let trials = (clip.duration() / TRIAL_STEP)
        .ceil()
        .clamp(1.0, MOST_TRIALS);
    let chests = fighters(cx).map(|fighter| fighter.core(cx.horizon.up()));
    let view_at = |trial: f32| {
        let sample = clip.sample(clip.duration() * trial / trials, cx.lens);
        RenderCamera::new(at_anchor(anchor, &sample.pose), sample.lens)
    };
    let (first, mut seen) = (view_at(0.0), 0.0);
    let mut last = first.pose.position;
    for trial in 0..=trials as u16 {
        let view = view_at(trial.into());
        let (eye, frustum) = (view.pose.position, view.frustum());
        cx.probe
            .is_clear(
                last,
                eye,
                clearance(&view.lens).max(clearance(&cx.screen_lens)),
            )
            .then_some(())?;
        seen += f32::from(chests.iter().all(|chest| {
            frustum.touches_sphere(*chest, 0.3) && cx.probe.is_clear(*chest, eye, 0.0)
        }));
        last = eye;
    }
    let visible = seen / (trials + 1.0);
    // Of paths that show the fight equally, the one that starts nearest to the present view is least jarring.
    let likeness = from.map_or(0.0, |from| {
        from.shot.pose.forward().dot(first.pose.forward())
    });
    (visible >= settings.least_visible).then_some(visible + 0.05 * likeness)
}

impl GameCamera for Melee {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let settings: MeleeSettings = cx.settings.read();
        let anchor = cx.anchor.unwrap_or(Pose::new(
            cx.subject.feet,
            cx.horizon.rotation(Angles::new(cx.facing_yaw(), 0.0)),
        ));
        let merits = cx
            .clips
            .iter()
            .filter_map(|clip| Some((clip, merit(cx, &settings, clip, &anchor, from)?)));
        let best = merits.min_by(|a, b| b.1.total_cmp(&a.1));

        // The side with more room, or with about as much, the side that the view is already on.
        let (line, centre, distance) = layout(cx, &settings);
        let [left, right] = [FRAC_PI_2, -FRAC_PI_2].map(|side| {
            let heading = cx.horizon.heading(line + side);
            let room = centre.distance(cx.probe.reach(
                centre,
                centre - heading * distance,
                clearance(&cx.screen_lens),
            ));
            room / distance + from.map_or(0.0, |from| 0.15 * from.shot.pose.forward().dot(heading))
        });
        let side = if left >= right { FRAC_PI_2 } else { -FRAC_PI_2 };
        let (yaw, centre, distance) = (
            Spring::new(line + side),
            Spring::trailing(centre - cx.subject.feet, cx.motion.velocity, settings.lag),
            Spring::new(distance),
        );
        *self = Self {
            playback: best
                .map(|(clip, _)| clip)
                .or(cx.clips.first())
                .map(Playback::new),
            procedural: best.is_none(),
            anchor,
            side,
            yaw,
            centre,
            distance,
            boom: Boom::default(),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom): (MeleeSettings, BoomSettings) =
            (cx.settings.read(), cx.settings.read());
        let (line, centre, distance) = layout(cx, &settings);
        let authored = self
            .playback
            .as_mut()
            .map(|playback| playback.advance(cx, &cx.anchor.unwrap_or(self.anchor)));
        if let Some(shot) = authored.filter(|_| !self.procedural) {
            return shot.with_pivot(centre);
        }
        let yaw = self.yaw.value + wrap_angle(line + self.side - self.yaw.value);
        let angles = Angles::new(
            self.yaw.seek(yaw, 2.0 * settings.lag, cx.dt),
            settings.pitch.to_radians(),
        );
        self.centre.shift(-cx.motion.step);
        let smoothed = cx.subject.feet
            + self
                .centre
                .follow(centre - cx.subject.feet, settings.lag, cx.dt);
        let origin = reachable(cx, smoothed, Boom::radius(cx, &boom));
        let mut arm = Arm::new(
            origin,
            angles,
            Vec3::Z * self.distance.follow(distance, settings.lag, cx.dt),
        );
        arm.turn_rate.yaw = self.yaw.velocity;
        let reach = self.boom.update(cx, &boom, &arm);
        let mut shot = Shot::new(Pose::new(reach.eye, cx.horizon.rotation(angles)), cx.lens);
        shot.finished = authored.is_some_and(|authored| authored.finished);
        shot.with_pivot(origin).with_obstacle(reach.obstacle)
    }

    fn warp(&mut self, warp: &Warp) {
        self.anchor = Pose::new(
            warp.point(self.anchor.position),
            warp.rotation * self.anchor.rotation,
        );
        self.yaw.shift(warp.yaw);
        self.centre.transform(|vector| warp.rotation * vector);
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.anchor.position += offset;

        self.boom.shift_origin(offset);
    }
}
