//! The boom, in two steps: the `sensor` sweeps the world and returns `readings`, and the `solver`
//! picks a length from those numbers alone. `docs/internals/boom.md` has the idea and the maths.

mod interface;
mod planned;
mod readings;
mod sensor;
mod settings;
mod sidestep;
mod solver;

use camera_core::glam::Vec3;
use camera_core::parts::Carry;
use camera_core::{Context, Spring, Warp};

use crate::guard::clearance;
pub use interface::{Arm, Reach};
pub use planned::{PlannedArm, PlannedBoom};
use sensor::{Sensor, SensorInput};
pub use settings::BoomSettings;
use sidestep::Sidestep;
use solver::Continuity;

/// Slides the eye along an [`Arm`] to stay clear of obstacles, and never turns the view.
///
/// It sweeps the arm as it is, as it will be over the next third of a second, and in two fans
/// around it. Each sweep allows its free length plus some slack for being later or off to the side;
/// the boom heads for the least of them. Its speed is limited, so for a few frames after a surprise
/// the eye may be in a wall. The [`Guard`](crate::Guard) covers those.
#[derive(Clone, Debug, Default)]
pub struct Boom {
    /// The fraction of the arm in use. Damping this, and not a length, lets the arm change its
    /// length in free space without lag.
    fraction: Spring<f32>,
    sensor: Sensor,
    sidestep: Sidestep,
    last_eye: Option<Vec3>,
    /// The subject has teleported since the last frame.
    warped: bool,
}

impl Boom {
    /// The radius that its sweeps have.
    pub fn radius(cx: &Context, settings: &BoomSettings) -> f32 {
        clearance(&cx.screen_lens) + settings.wall_margin
    }

    /// A boom that starts all the way out, at `eye`, where a new one would settle at once. For a
    /// shot whose first frame has been chosen already.
    pub fn extended_to(eye: Vec3) -> Self {
        Self {
            fraction: Spring::new(1.0),
            last_eye: Some(eye),
            ..Self::default()
        }
    }

    /// The fraction of the arm in use, from 0 to 1.
    pub fn share(&self) -> f32 {
        if self.last_eye.is_some() {
            self.fraction.value
        } else {
            1.0
        }
    }

    /// Moves through one frame. A new boom settles at once.
    pub fn update(&mut self, cx: &mut Context, settings: &BoomSettings, arm: &Arm) -> Reach {
        let continuity = self.continuity(arm);
        let mut stepped = *arm;
        stepped.angles.yaw += self.sidestep.update(cx, settings);
        let input = SensorInput {
            arm: &stepped,
            radius: Self::radius(cx, settings),
            fraction: self.share(),
            last_eye: if self.warped { None } else { self.last_eye },
        };
        let (readings, along_arm) = self.sensor.read(cx, settings, &input);
        let solution = solver::solve(self.fraction, continuity, &readings, settings, cx.dt);

        let eye = along_arm.at(solution.fraction.value * along_arm.distance);
        let toward_room = solution.toward_room.yaw;
        self.sidestep
            .observe(cx, settings, arm, &readings, toward_room);
        self.fraction = solution.fraction;
        self.last_eye = Some(eye);
        self.warped = false;
        Reach {
            eye,
            obstacle: solution.obstacle,
            toward_room: solution.toward_room,
        }
    }

    /// Moves with a teleported subject, and pulls in at once if there is less room there.
    pub fn warp(&mut self, warp: &Warp) {
        self.last_eye = self.last_eye.map(|eye| warp.point(eye));
        self.warped = true;
        self.sensor.forget();
    }

    /// Moves with the origin.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.last_eye = self.last_eye.map(|eye| eye + offset);
        self.sensor.shift_origin(offset);
    }

    /// [`warp`](Self::warp) or [`shift_origin`](Self::shift_origin), for a part that has a boom.
    pub fn carry(&mut self, jump: &Carry) {
        match jump {
            Carry::Teleport(warp) => self.warp(warp),
            Carry::OriginShift(offset) => self.shift_origin(*offset),
            _ => {}
        }
    }

    fn continuity(&self, arm: &Arm) -> Continuity {
        if self.last_eye.is_none() {
            Continuity::FirstFrame
        } else if self.warped {
            Continuity::Teleported
        } else if arm.is_flicked {
            Continuity::Flicked
        } else {
            Continuity::Continuous
        }
    }
}
