use crate::view::lens::LensSettings;
use crate::{DebugShapes, Frame, Horizon, Lens, Motion, Pose, Probe, Settings, Steering, Subject};

/// All that a [`GameCamera`](crate::GameCamera) knows in one frame. Its numbers have been checked.
#[non_exhaustive]
pub struct Context<'a> {
    /// The frame as the game gave it. Take input from [`steering`](Self::steering) and time from [`dt`](Self::dt).
    pub frame: &'a Frame<'a>,
    /// Seconds since the last update, in game or real time as the camera's `real_time` setting has it.
    pub dt: f32,
    /// Whom to film. If the game has dropped it, this is a stand-in that comes to rest where it was.
    pub subject: Subject,
    /// How the subject moves.
    pub motion: Motion,
    /// The request's second subject, with a stand-in likewise.
    pub target: Option<Subject>,
    /// The request's anchor.
    pub anchor: Option<Pose>,
    /// Up, and the zero of yaw.
    pub horizon: Horizon,
    /// What the player and the game want of the angles.
    pub steering: Steering,
    /// The camera's settings, overrides included.
    pub settings: &'a Settings,
    /// The lens that those settings describe, fitted to the viewport.
    pub lens: Lens,
    /// The level.
    pub probe: Probe<'a>,
    /// Takes shapes that explain what the camera is doing.
    pub debug: &'a mut DebugShapes,
}

impl<'a> Context<'a> {
    /// A context with a still subject and no steering. The manager fills in the rest; do so yourself to run a camera
    /// without one.
    pub fn new(
        frame: &'a Frame<'a>,
        subject: Subject,
        settings: &'a Settings,
        probe: Probe<'a>,
        debug: &'a mut DebugShapes,
    ) -> Self {
        let common: LensSettings = settings.read();
        Self {
            frame,
            dt: if common.real_time { frame.real_dt } else { frame.dt },
            subject,
            motion: Motion::default(),
            target: None,
            anchor: None,
            horizon: Horizon::new(frame.up),
            steering: Steering::default(),
            settings,
            lens: common.lens(frame.aspect),
            probe,
            debug,
        }
    }

    /// The yaw that looks the way the subject faces.
    pub fn facing_yaw(&self) -> f32 {
        self.horizon.angles_toward(self.subject.facing).yaw
    }
}
