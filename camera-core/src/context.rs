use glam::Vec3;

use crate::{
    Angles, Clip, CommonSettings, DebugShapes, Frame, Handover, Horizon, Lens, Motion,
    PointOfInterest, Pose, Probe, Settings, Shot, Steering, Subject,
};

/// All that a [`GameCamera`](crate::GameCamera) knows in one frame. Its numbers have been checked.
#[non_exhaustive]
pub struct Context<'a> {
    /// The frame as the game gave it. Take input from [`steering`](Self::steering) and time from [`dt`](Self::dt).
    pub frame: &'a Frame<'a>,
    /// Seconds since the last update, in game or real time as the camera's `real_time` setting has it.
    pub dt: f32,
    /// Whom to film. If the game has dropped it, this is a stand-in that comes to rest where it was. For a
    /// moment at the end of a fall of over 10 m/s, it is one that brakes before the ground.
    pub subject: Subject,
    /// How the subject moves.
    pub motion: Motion,
    /// The request's second subject, with a stand-in likewise. If the request has a target point, it is
    /// a stand-in of the subject's size with its chest there.
    pub target: Option<Subject>,
    /// The request's anchor.
    pub anchor: Option<Pose>,
    /// The takes of the request's clip, or else of the clip that has the camera's own name.
    pub clips: &'a [Clip],
    /// How far through the clip the game says it is, from 0 to 1.
    pub phase: Option<f32>,
    /// Where the level's origin is, now that the game has shifted its own. [`in_world`](Self::in_world) adds it to
    /// authored positions.
    pub origin: Vec3,
    /// What rounding has left out of `origin`, which is up to a millimetre at 20 km.
    pub origin_remainder: Vec3,
    /// The rig's points of interest, in the level's coordinates. The frame may have more.
    pub interests: &'a [PointOfInterest],
    /// This frame's shots of the cameras that it [uses](crate::parts::Ability::UsesCameras), in order.
    pub inputs: &'a [Shot],
    /// The player's wish for head bob and the like: 1 as authored, 0 for none.
    pub bob_scale: f32,
    /// Up, and the zero of yaw.
    pub horizon: Horizon,
    /// What the player and the game want of the angles.
    pub steering: Steering,
    /// The camera's settings, overrides included.
    pub settings: &'a Settings,
    /// The lens that those settings describe, fitted to the viewport.
    pub lens: Lens,
    /// That lens as it will be drawn, after the player's field of view, split screen and stereo. Keep room for this one.
    pub screen_lens: Lens,
    /// The level.
    pub probe: Probe<'a>,
    /// Takes shapes that explain what the camera is doing.
    pub debug: &'a mut DebugShapes,
}

impl<'a> Context<'a> {
    /// A context with a still subject and no steering. The manager fills in the rest; do so yourself to run a camera
    /// without one.
    #[inline]
    pub fn new(
        frame: &'a Frame<'a>,
        subject: Subject,
        settings: &'a Settings,
        probe: Probe<'a>,
        debug: &'a mut DebugShapes,
    ) -> Self {
        let common: CommonSettings = settings.read();
        let lens = common.lens(frame.aspect);
        Self {
            frame,
            dt: if common.real_time {
                frame.real_dt
            } else {
                frame.dt
            },
            subject,
            motion: Motion::default(),
            target: None,
            anchor: None,
            clips: &[],
            phase: None,
            origin: Vec3::ZERO,
            origin_remainder: Vec3::ZERO,
            interests: &[],
            inputs: &[],
            bob_scale: 1.0,
            horizon: Horizon::new(frame.up),
            steering: Steering::default(),
            settings,
            lens,
            screen_lens: lens,
            probe,
            debug,
        }
    }

    /// This context, for a part.
    #[inline]
    pub(crate) fn with_other_settings<'b>(&'b mut self, settings: &'b Settings) -> Context<'b> {
        Context {
            settings,
            debug: self.debug,
            ..*self
        }
    }

    /// This context, for finding where a camera would start. No time passes, nobody steers, and
    /// no queries are spent on precautions.
    pub(crate) fn for_preview<'b>(
        &'b self,
        settings: &'b Settings,
        debug: &'b mut DebugShapes,
    ) -> Context<'b> {
        Context {
            dt: 0.0,
            motion: Motion {
                step: Vec3::ZERO,
                ..self.motion
            },
            steering: Steering {
                limits: self.steering.limits,
                assists: self.steering.assists,
                ..Steering::default()
            },
            probe: self.probe.with_none_to_spare(),
            settings,
            debug,
            ..*self
        }
    }

    /// The pose of the view that is taken over, or with none, a view from behind the subject.
    pub fn view_to_start_from(&self, from: Option<&Handover>) -> Pose {
        match from {
            Some(handover) => handover.shot.pose,
            None => self.view_from_behind(),
        }
    }

    fn view_from_behind(&self) -> Pose {
        /// Radians: a little downward, to show the ground ahead.
        const PITCH: f32 = -0.25;
        /// How far back the eye is, in heights of the subject.
        const DISTANCE_IN_HEIGHTS: f32 = 2.0;
        /// The ratio of the swept sphere's radius to the near plane's, which leaves some clearance from walls.
        const CLEARANCE_RATIO: f32 = 1.2;

        let core = self.subject.core(self.horizon.up());
        let rotation = self.horizon.rotation(Angles::new(self.facing_yaw(), PITCH));
        let distance = DISTANCE_IN_HEIGHTS * self.subject.height;
        let goal = core + rotation * Vec3::Z * distance;
        let radius = CLEARANCE_RATIO * self.screen_lens.near_radius();
        let eye = self.probe.reach(core, goal, radius);
        Pose::new(eye, rotation)
    }

    /// Where a point of the level is in the game's world.
    pub fn in_world(&self, point: Vec3) -> Vec3 {
        // The large numbers cancel first, and exactly.
        (point + self.origin) + self.origin_remainder
    }

    /// The yaw that looks the way the subject faces.
    pub fn facing_yaw(&self) -> f32 {
        self.horizon.angles_toward(self.subject.facing).yaw
    }
}
