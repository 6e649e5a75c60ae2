//! A game in miniature, which checks the guard's promise in every frame that it plays.

mod stage;
mod types;

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

pub use stage::{Stage, between};
pub use types::*;

pub const PLAYER: u64 = 1;
pub const HZ: f32 = 60.0;
/// The change of the eye's velocity within a frame, in m/s, that counts as a pop at 60 Hz.
pub const POP: f32 = 15.0;
/// The same for the view's turn rate, in degrees a second.
pub const JOLT: f32 = 120.0;

pub struct Play {
    pub cameras: Manager,
    pub stage: Stage,
    pub player: Subject,
    /// The player is left out of the frames.
    pub absent: bool,
    pub others: Vec<Subject>,
    pub velocity: Vec3,
    pub look: LookInput,
    pub request: Option<Request>,
    pub mode: Mode,
    pub up: Vec3,
    pub aspect: f32,
    /// Every frame's step and view.
    pub history: Vec<(f32, RenderCamera)>,
    /// Counts frames in which the promise was broken, where it would otherwise panic.
    pub breaches: Option<usize>,
    /// The queries that a frame may make, and those that the last one did.
    pub budget: usize,
    pub spent: usize,
}

impl Play {
    /// A player at the origin who faces -Z, in empty space.
    pub fn new(camera: &str) -> Self {
        Self::with_rig(rig_of_every_type(Pose::default()), camera)
    }

    pub fn with_rig(rig: Rig, camera: &str) -> Self {
        Self {
            cameras: Manager::new(rig),
            stage: Stage::default(),
            player: Subject::new(PLAYER, Vec3::ZERO),
            absent: false,
            others: Vec::new(),
            velocity: Vec3::ZERO,
            look: LookInput::default(),
            request: Some(camera.into()),
            mode: Mode::Traversal,
            up: Vec3::Y,
            aspect: 16.0 / 9.0,
            history: Vec::new(),
            breaches: None,
            budget: usize::MAX,
            spent: 0,
        }
    }

    /// The same, on a floor.
    pub fn on_floor(camera: &str) -> Self {
        let mut play = Self::new(camera);
        play.stage.floor();
        play
    }

    pub fn set(&mut self, camera: &str, setting: &str, value: impl Into<Value>) {
        self.cameras
            .edit_rig(|rig| rig.settings_mut(camera)?.set(setting, value))
            .unwrap();
    }

    pub fn assists_off(&mut self) {
        self.cameras.comfort_mut().set("assists", false).unwrap();
    }

    /// Adds a camera that stays at `eye` and looks at `target`.
    pub fn place(&mut self, name: &str, eye: [f32; 3], target: [f32; 3]) {
        let angles = Horizon::default().angles_toward(Vec3::from(target) - Vec3::from(eye));
        self.add(
            name,
            "fixed",
            [
                ("position", Some(Vec3::from(eye)).into()),
                (
                    "angles",
                    [angles.yaw.to_degrees(), angles.pitch.to_degrees(), 0.0].into(),
                ),
            ],
        );
    }

    /// Adds a camera of a stock type.
    pub fn add<const N: usize>(
        &mut self,
        name: &str,
        camera_type: &str,
        settings: [(&str, Value); N],
    ) {
        self.cameras
            .edit_rig(|rig| {
                rig.add_camera(name, stock_registry().get(camera_type)?)
                    .map(drop)
            })
            .unwrap();
        settings
            .into_iter()
            .for_each(|(setting, value)| self.set(name, setting, value));
    }

    /// Where a point is on the screen.
    pub fn on_screen(&self, point: impl Into<Vec3>) -> Vec2 {
        self.view()
            .world_to_screen(point)
            .expect("it is behind the eye")
    }

    pub fn ask(&mut self, request: impl Into<Request>) {
        self.request = Some(request.into());
    }

    pub fn stick(&mut self, x: f32, y: f32) {
        self.look = LookInput::from_filtered_stick([x, y]);
    }

    pub fn step(&mut self, dt: f32) -> RenderCamera {
        self.player.feet += self.velocity * dt;
        self.frame(dt, dt)
    }

    /// One frame, with the player where it is.
    pub fn frame(&mut self, dt: f32, real_dt: f32) -> RenderCamera {
        if let Some(request) = self.request {
            self.cameras.request(request).unwrap();
        }
        let subjects: Vec<_> = (!self.absent)
            .then_some(self.player)
            .into_iter()
            .chain(self.others.clone())
            .collect();
        let frame = Frame::new(dt, &subjects)
            .with_real_dt(real_dt)
            .with_look(self.look)
            .with_mode(self.mode);
        let before = *self.cameras.view();
        let was_guarded = self.cameras.guarded().is_some() && self.cameras.mask().is_none();
        let world = self.stage.world();
        let world = Budget::new(&world, self.budget);
        let view = self
            .cameras
            .update(&frame.with_up(self.up).with_aspect(self.aspect), &world);
        self.spent = world.spent();
        assert!(
            view.pose.is_valid() && view.lens.is_valid(),
            "frame {}: {view:?}",
            self.history.len()
        );

        let guarded = self.cameras.guarded().is_some() && self.cameras.mask().is_none();
        let travelled =
            !view.cut && !self.history.is_empty() && (was_guarded || self.breaches.is_some());
        let tunnels = travelled && self.stage.blocked(before.pose.position, view.pose.position);
        let clips = self.stage.clips(&view);
        match &mut self.breaches {
            Some(count) => *count += usize::from(clips || tunnels),
            None => assert!(
                !guarded || !(clips || tunnels),
                "frame {}: clips {clips}, tunnels {tunnels}, {view:?}",
                self.history.len()
            ),
        }
        self.history.push((dt, view));
        view
    }

    pub fn run(&mut self, seconds: f32) -> RenderCamera {
        self.run_at(HZ, seconds)
    }

    pub fn run_at(&mut self, hz: f32, seconds: f32) -> RenderCamera {
        for _ in 0..(seconds * hz).round() as u32 {
            self.step(1.0 / hz);
        }
        self.view()
    }

    /// Runs, calling `each` before every frame.
    pub fn run_with(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * HZ).round() as u32 {
            each(self);
            self.step(1.0 / HZ);
        }
    }

    /// Runs until everything is steady, and forgets all but the last two frames.
    pub fn settle(&mut self) -> RenderCamera {
        self.run(6.0);
        self.history.drain(..self.history.len() - 2);
        self.view()
    }

    pub fn view(&self) -> RenderCamera {
        *self.cameras.view()
    }

    pub fn eye(&self) -> Vec3 {
        self.view().pose.position
    }

    pub fn offset(&self) -> Vec3 {
        self.eye() - self.player.feet
    }

    /// From the eye to the player's head.
    pub fn distance(&self) -> f32 {
        self.eye().distance(self.player.head_or_default(self.up))
    }

    /// The gameplay view's yaw and pitch, in degrees.
    pub fn degrees(&self) -> Vec2 {
        Vec2::new(
            self.cameras.angles().yaw.to_degrees(),
            self.cameras.angles().pitch.to_degrees(),
        )
    }

    pub fn sees_player(&self) -> bool {
        let head = self.player.head_or_default(self.up);
        let shows = self.view().frustum().contains(head)
            || ON_BOARD
                .iter()
                .any(|camera| self.cameras.active() == *camera);
        shows && !self.stage.blocked(self.eye(), head)
    }

    pub fn views(&self) -> impl Iterator<Item = RenderCamera> {
        self.history.iter().map(|(_, view)| *view)
    }

    /// Cuts after the first frame in the history.
    pub fn cuts(&self) -> usize {
        self.views().skip(1).filter(|view| view.cut).count()
    }

    /// The largest change in the eye's velocity from one frame to the next, in m/s, cuts aside.
    pub fn worst_pop(&self) -> f32 {
        self.worst_change(|view| view.pose.position)
    }

    /// The same for the view's turn rate, in degrees a second.
    pub fn worst_jolt(&self) -> f32 {
        self.worst_change(|view| view.pose.forward())
            .max(self.worst_change(|view| view.pose.right()))
            .to_degrees()
    }

    /// The horizon's greatest tilt, in degrees.
    pub fn worst_roll(&self) -> f32 {
        self.views()
            .map(|view| view.pose.right().dot(self.up).asin().abs().to_degrees())
            .fold(0.0, f32::max)
    }

    fn worst_change(&self, of: impl Fn(&RenderCamera) -> Vec3) -> f32 {
        assert!(self.history.len() > 2, "too few frames to judge");
        let runs = self
            .history
            .array_windows()
            .filter(|[_, b, c]| !b.1.cut && !c.1.cut);
        runs.map(|[a, b, c]| ((of(&c.1) - of(&b.1)) / c.0).distance((of(&b.1) - of(&a.1)) / b.0))
            .fold(0.0, f32::max)
    }
}

/// A clip that moves through `points` at even times, always looking at `target`.
pub fn clip_through(points: &[[f32; 3]], seconds: f32, target: [f32; 3]) -> Clip {
    let times: Vec<_> = (0..points.len())
        .map(|i| seconds * i as f32 / (points.len() - 1) as f32)
        .collect();
    let rotations: Vec<_> = points
        .iter()
        .map(|point| {
            Pose::looking_at(*point, target, Vec3::Y)
                .rotation
                .to_array()
        })
        .collect();
    let keys = [
        Keys::new(KeyKind::Linear, &times, points),
        Keys::new(KeyKind::Linear, &times, &rotations),
    ];
    Clip::new(
        [Property::Translation(0), Property::Rotation(0)]
            .into_iter()
            .zip(keys.map(Result::unwrap)),
    )
}

/// Degrees between two orientations, precise for small angles too.
pub fn degrees_between(a: &Pose, b: &Pose) -> f32 {
    let chord = a
        .forward()
        .distance(b.forward())
        .max(a.right().distance(b.right()));
    2.0 * (chord / 2.0).min(1.0).asin().to_degrees()
}

#[track_caller]
pub fn assert_under(value: f32, limit: f32) {
    assert!(value.abs() <= limit, "{value} is over {limit}");
}

#[track_caller]
pub fn assert_over(value: f32, limit: f32) {
    assert!(value >= limit, "{value} is under {limit}");
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
