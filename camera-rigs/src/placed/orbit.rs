use camera_core::glam::Vec2;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Spring, Tier, ops, wrap_angle};
use camera_parts::tools::{ArmRequest, PlayerZoom, ScreenSettings, Slant};
use camera_parts::{anchor, boom, lag, steer, subject};

use crate::rigid;

/// Seconds in which its height and its turning by itself respond.
const EASE_TIME: f32 = 0.15;
/// Metres. A distance that it inherits is at least this.
const LEAST_DISTANCE: f32 = 0.1;
/// Radians of turning over which a target that started off centre comes 63% of the way there.
const CENTRING_TURN: f32 = 0.3;

pub(crate) fn orbit() -> Result<CameraType, Error> {
    let doc = "Turns about a point, by itself or by hand: for menus and photo mode.";
    let centre_doc =
        "The point that it turns about. With `[]` it is the request's anchor, or else the subject.";
    let turntable = PartType::new::<Turntable>(
        "turntable",
        "Starts from the view before, and turns by itself when left alone.",
    );
    let radius = PartType::new::<Radius>(
        "radius",
        "An arm that the player can zoom, and that can keep the view's distance.",
    );
    let parts = [
        subject(),
        lag(),
        anchor(),
        steer(),
        turntable,
        radius,
        boom(),
    ];
    CameraType::from_parts("orbit", doc, parts)?
        .with_tier(Tier::Designer)
        .on_real_time()
        .with_settings(rigid())
        .with_default("crouch_time", EASE_TIME)?
        .with_default("target_height", 0.75)?
        .redeclare("anchor_position", |setting| {
            setting.renamed("centre").with_doc(centre_doc)
        })?
        .with_default("min_pitch", -85.0)?
        .with_default("max_pitch", 60.0)
}

camera_core::settings! {
    struct TurntableSettings {
        /// How fast it turns by itself, anticlockwise from above.
        turn_rate: f32 = 12.0, DegreesPerSecond, -360.0..=360.0;
        /// How long after the player lets go it starts to turn again.
        #[condition(Needs("turn_rate"))]
        turn_delay: f32 = 3.0, Seconds, 0.0..=600.0;
    }
}

#[derive(Clone, Default)]
struct Turntable {
    /// Radians a second.
    rate: Spring<f32>,
}

impl Part for Turntable {
    type Settings = TurntableSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        _: &TurntableSettings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        self.rate = Spring::default();
        if !keeps_aim(draft, from) {
            let toward = draft.target - cx.view_to_start_from(from).position;
            draft.face(draft.limits.clamp(cx.horizon.angles_toward(toward)));
        }
    }

    fn update(&mut self, settings: &TurntableSettings, cx: &mut Context, draft: &mut Draft) {
        let spins = cx.steering.assists && cx.steering.idle > settings.turn_delay;
        let wanted = if spins {
            settings.turn_rate.to_radians()
        } else {
            0.0
        };
        let turned = self.rate.seek_and_sum(wanted, EASE_TIME, cx.dt);
        draft.turn(Angles::new(turned, 0.0));
        draft.turn_rate.yaw += self.rate.value;
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        memory.set_number("turntable.rate", self.rate.value);
    }

    fn restore(&mut self, memory: &Memory) {
        self.rate = Spring::new(memory.number("turntable.rate").unwrap_or(0.0));
    }
}

camera_core::settings! {
    struct RadiusSettings {
        /// From that point to the eye; 0 to keep the current view's distance.
        distance: f32 = 0.0, Metres, 0.0..=1000.0;
        /// The nearest that the player can zoom.
        min_distance: f32 = 0.8, Metres, 0.1..=1000.0;
        /// The furthest that the player can zoom.
        max_distance: f32 = 50.0, Metres, 0.1..=1000.0;
    }
}

#[derive(Clone, Default)]
struct Radius {
    /// Metres at the start.
    inherited: f32,
    /// Metres right and up that the eye started from the line through the target. They let it take
    /// over both the eye and the aim of a steered view, and go as it turns.
    off_centre: Vec2,
    zoom: PlayerZoom,
    slant: Slant,
}

impl Part for Radius {
    type Settings = (RadiusSettings, ScreenSettings);
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        (settings, _): &Self::Settings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        *self = Self::default();
        if settings.distance == 0.0 && keeps_aim(draft, from) {
            let to_eye = cx.view_to_start_from(from).position - draft.target;
            let in_view = draft.shot.pose.rotation.conjugate() * to_eye;
            self.off_centre = in_view.truncate();
            self.inherited = in_view.z.max(LEAST_DISTANCE);
        } else {
            let eye = cx.view_to_start_from(from).position;
            self.inherited = draft.target.distance(eye).max(LEAST_DISTANCE);
        }
    }

    fn update(&mut self, (settings, screen): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let usual = if settings.distance > 0.0 {
            settings.distance
        } else {
            self.inherited
        };
        let zoom = self.zoom.update(
            cx,
            settings.min_distance / usual..=settings.max_distance / usual,
        );
        let mut request = ArmRequest::new(draft.distance(usual * zoom));
        if draft.follows_subject {
            let turned = Vec2::new(
                wrap_angle(draft.angles.yaw - draft.last.angles.yaw),
                draft.angles.pitch - draft.last.angles.pitch,
            );
            self.off_centre *= ops::exp(-turned.length() / CENTRING_TURN);
            request.offset = (self.off_centre * zoom).extend(0.0);
            self.slant.place(cx, screen, draft, &request);
            return;
        }
        // A placed point is often inside the thing that it shows, so the arm starts at the nearest
        // distance.
        request.start.z = settings.min_distance.min(request.distance);
        request.distance -= request.start.z;
        self.slant.place(cx, screen, draft, &request);
        draft.shot.aim_point = draft.shot.pivot.take();
    }

    fn carry(&mut self, jump: &Carry) {
        self.slant.carry(jump);
    }

    fn save(&self, memory: &mut Memory) {
        self.slant.save(memory);
        self.zoom.save(memory);
        memory.set_number("radius.inherited", self.inherited);
        memory.set_number("radius.right", self.off_centre.x);
        memory.set_number("radius.up", self.off_centre.y);
    }

    fn restore(&mut self, memory: &Memory) {
        self.slant.restore(memory);
        self.zoom.restore(memory);
        self.inherited = memory
            .number("radius.inherited")
            .unwrap_or(self.inherited)
            .max(LEAST_DISTANCE);
        self.off_centre.x = memory.number("radius.right").unwrap_or(0.0);
        self.off_centre.y = memory.number("radius.up").unwrap_or(0.0);
    }
}

/// About the subject it keeps the player's aim. Otherwise it turns to the point from where the eye is.
fn keeps_aim(draft: &Draft, from: Option<&Handover>) -> bool {
    draft.follows_subject && from.is_some_and(|from| from.steered)
}
