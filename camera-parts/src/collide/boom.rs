use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::parts::{ArmLayout, Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, DebugRole, Motion};

/// How fast the shoulder plans to give way to an obstacle, in m/s.
const SHOULDER_SPEED: f32 = 1.5;
/// With fewer queries to spare than this, they are left to the main boom.
const ROOM_FOR_TWO_BOOMS: usize = 40;
/// Metres. The size of the debug sphere at the boom's start.
const MARKER_RADIUS: f32 = 0.05;

/// Slides the eye toward the target to stay clear of walls.
pub fn boom() -> PartType {
    let doc = "Slides the eye along its arm, or with none toward the target, to stay clear of walls. It looks ahead, and never turns the view.";
    PartType::new::<Booms>("boom", doc)
}

#[derive(Clone, Default)]
struct Booms {
    main: Boom,
    /// Takes the main boom's start out to the arm's elbow.
    shoulder: Option<Boom>,
}

impl Booms {
    /// Where the main boom starts, for an arm that has a `shoulder`.
    fn reach_elbow(
        &mut self,
        settings: &BoomSettings,
        cx: &mut Context,
        arm: &Arm,
        shoulder: Vec3,
    ) -> Vec3 {
        // The main boom starts where this one ends, so this one can never wait behind an obstacle.
        let mut own = settings.clone();
        own.occlusion_time = 0.0;
        own.sidestep = 0.0;
        own.comfort_distance = 0.0;
        own.pull_in_speed = SHOULDER_SPEED;
        if cx.probe.spare_queries() < ROOM_FOR_TWO_BOOMS {
            own.foresight = 0.0;
            own.fan_angle = 0.0;
        }
        let mut to_elbow = *arm;
        to_elbow.offset = shoulder;
        let elbow = self
            .shoulder
            .get_or_insert_default()
            .update(cx, &own, &to_elbow)
            .eye;
        cx.probe
            .reach(arm.origin, elbow, Boom::radius(cx, settings))
    }
}

impl Part for Booms {
    type Settings = BoomSettings;
    const STAGE: Stage = Stage::Collide;

    fn update(&mut self, settings: &BoomSettings, cx: &mut Context, draft: &mut Draft) {
        if draft.shot.cut {
            *self = Self::default();
        }
        let radius = Boom::radius(cx, settings);
        let wanted_start = draft
            .arm
            .map_or(draft.damped_target(), |layout| layout.start);
        let start = if draft.follows_subject {
            reachable(cx, wanted_start, radius)
        } else {
            wanted_start
        };
        let mut arm = match draft.arm {
            Some(layout) => along_arm(draft, start, &layout),
            None => toward_eye(cx, draft, start),
        };
        if !draft.follows_subject {
            arm.motion = Some(Motion::default());
        }

        match draft.arm.map(|layout| layout.shoulder) {
            Some(shoulder) if shoulder != Vec3::ZERO => {
                arm.origin = self.reach_elbow(settings, cx, &arm, shoulder);
            }
            _ => self.shoulder = None,
        }
        let reach = if draft.arm.is_some_and(is_off_centre) && settings.sidestep > 0.0 {
            let mut own = settings.clone();
            own.sidestep = 0.0;
            self.main.update(cx, &own, &arm)
        } else {
            self.main.update(cx, settings, &arm)
        };
        cx.debug.sphere(arm.origin, MARKER_RADIUS, DebugRole::Pivot);

        // A pivot at the arm's start goes where that has gone.
        if draft.shot.pivot == Some(wanted_start) {
            draft.shot.pivot = Some(arm.origin);
        }
        draft.shot.pose.position = reach.eye;
        draft.shot.obstacle = reach.obstacle;
        draft.boom_fraction = self.main.share();
        draft.toward_room = reach.toward_room;
    }

    fn carry(&mut self, jump: &Carry) {
        self.main.carry(jump);
        if let Some(shoulder) = &mut self.shoulder {
            shoulder.carry(jump);
        }
    }
}

/// Whether the designer has given the target a place on screen, which stepping aside would spoil.
fn is_off_centre(layout: ArmLayout) -> bool {
    layout.offset.x != 0.0 || layout.shoulder.x != 0.0
}

fn along_arm(draft: &Draft, start: Vec3, layout: &ArmLayout) -> Arm {
    let mut arm = Arm::new(start, draft.view_angles(), layout.offset);
    arm.turn_rate = draft.turn_rate;
    arm.room_to_pitch_down = draft.room_to_pitch_down;
    arm.room_to_pitch_up = draft.room_to_pitch_up;
    arm.climb_rate = draft.climb_rate;
    arm.is_flicked = draft.is_flicked;
    arm
}

/// The straight line to an eye that is on no arm.
fn toward_eye(cx: &Context, draft: &Draft, start: Vec3) -> Arm {
    let line = start - draft.shot.pose.position;
    let angles: Angles = cx.horizon.angles_toward(line);
    Arm::new(start, angles, Vec3::Z * line.length())
}
