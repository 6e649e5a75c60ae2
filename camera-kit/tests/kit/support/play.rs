//! Setting up a game and playing its frames.

use camera_kit::glam::Vec3;
use camera_kit::parts::{NamedPoint, PointOfInterest};
use camera_kit::*;

use super::camera_types::rig_of_every_type;
use super::guard_check::{Breach, find_breach, is_guarded};
use super::stage::Stage;

/// The player's subject id.
pub const PLAYER: u64 = 1;
/// Frames a second, unless a test gives another rate.
pub const HZ: f32 = 60.0;
/// Seconds in which every stock camera's damping dies away.
const SETTLING_TIME: f32 = 6.0;

/// A manager, a level and a player.
///
/// Every frame panics if its view is invalid, or is guarded and breaks the guard's promise. A test
/// has no way to switch that off.
pub struct Play {
    pub cameras: Manager,
    /// The level as it is drawn, which every frame is checked against.
    pub stage: Stage,
    /// The colliders that the cameras are given, if they aren't where the level is drawn.
    pub physics: Option<Stage>,
    pub player: Subject,
    /// The player is left out of the frames.
    pub absent: bool,
    pub others: Vec<Subject>,
    pub points: Vec<NamedPoint>,
    pub interests: Vec<PointOfInterest>,
    /// The player's, in m/s. [`step`](Self::step) applies it, whatever is in the way.
    pub velocity: Vec3,
    pub look: LookInput,
    /// The request that is made in every frame.
    pub request: Option<Request>,
    pub mode: Mode,
    pub up: Vec3,
    pub aspect: f32,
    /// A point on the surface of water.
    pub water: Option<Vec3>,
    /// Every frame's time step and view.
    pub history: Vec<(f32, RenderCamera)>,
    /// The queries that a frame may make.
    pub budget: usize,
    /// The queries that the last frame made.
    pub spent: usize,
    /// The allocations that the manager made in the last frame.
    pub allocations: u64,
    last_breach: Option<Breach>,
    /// A wall has jumped onto or over the eye, so the next frame can only be checked for clipping.
    pub is_overtaken: bool,
}

impl Play {
    /// A player at the origin who faces -Z, in empty space.
    pub fn new(camera: &str) -> Self {
        Self::with_rig(rig_of_every_type(Pose::default()), camera)
    }

    /// The same, on a floor.
    pub fn on_floor(camera: &str) -> Self {
        let mut play = Self::new(camera);
        play.stage.floor();
        play
    }

    /// The default rig with these lines of a rig file, in empty space.
    pub fn with_rig_file(lines: &str, camera: &str) -> Self {
        Self::with_rig(
            parse_rig(&format!("version = 1\n{lines}"), &stock_registry()).unwrap(),
            camera,
        )
    }

    pub fn with_rig(rig: Rig, camera: &str) -> Self {
        Self {
            cameras: Manager::new(rig),
            stage: Stage::default(),
            physics: None,
            player: Subject::new(PLAYER, Vec3::ZERO),
            absent: false,
            others: Vec::new(),
            points: Vec::new(),
            interests: Vec::new(),
            velocity: Vec3::ZERO,
            look: LookInput::default(),
            request: Some(camera.into()),
            mode: Mode::Traversal,
            up: Vec3::Y,
            aspect: 16.0 / 9.0,
            water: None,
            history: Vec::new(),
            budget: usize::MAX,
            spent: 0,
            allocations: 0,
            last_breach: None,
            is_overtaken: false,
        }
    }

    pub fn has_setting(&self, camera: &str, setting: &str) -> bool {
        let camera = self.cameras.rig().camera(camera).unwrap();
        camera.settings().get(setting).is_ok()
    }

    pub fn set(&mut self, camera: &str, setting: &str, value: impl Into<Value>) {
        self.cameras
            .edit_rig(|rig| rig.settings_mut(camera)?.set(setting, value))
            .unwrap();
    }

    /// Changes a setting of the default rig's shake, which is named `shake`.
    pub fn set_shake(&mut self, setting: &str, value: impl Into<Value>) {
        self.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set(setting, value))
            .unwrap();
    }

    pub fn set_comfort(&mut self, setting: &str, value: impl Into<Value>) {
        self.cameras.comfort_mut().set(setting, value).unwrap();
    }

    pub fn assists_off(&mut self) {
        self.set_comfort("assists", false);
    }

    /// Adds a camera that stays at `eye` and looks at `target`.
    pub fn place(&mut self, name: &str, eye: [f32; 3], target: [f32; 3]) {
        let eye = Vec3::from(eye);
        let angles = Horizon::default().angles_toward(Vec3::from(target) - eye);
        let degrees = [angles.yaw.to_degrees(), angles.pitch.to_degrees(), 0.0];
        let settings = [("position", Some(eye).into()), ("angles", degrees.into())];
        self.add(name, "fixed", settings);
    }

    /// Adds a camera of a stock type.
    pub fn add<const N: usize>(
        &mut self,
        name: &str,
        camera_type: &str,
        settings: [(&str, Value); N],
    ) {
        let registry = stock_registry();
        self.add_of_type(name, registry.get(camera_type).unwrap());
        for (setting, value) in settings {
            self.set(name, setting, value);
        }
    }

    /// Adds a camera of any type, with its default settings.
    pub fn add_of_type(&mut self, name: &str, camera_type: &CameraType) {
        self.cameras.edit_rig(|rig| {
            rig.add_camera(name, camera_type).unwrap();
        });
    }

    /// Makes this request in every frame from here on.
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.request = Some(request.into());
    }

    /// Holds the look stick here.
    pub fn stick(&mut self, x: f32, y: f32) {
        self.look = LookInput::from_filtered_stick([x, y]);
    }

    /// Adds `offset` to every position in the game, as a game with a floating origin does.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.stage.shift_all(offset);
        self.cameras.shift_origin(offset).unwrap();
        self.player.feet += offset;
        for other in &mut self.others {
            other.feet += offset;
        }
        for point in &mut self.points {
            point.position += offset;
        }
        for interest in &mut self.interests {
            interest.position += offset;
        }
        if let Some(request) = &mut self.request
            && let Some(anchor) = &mut request.anchor
        {
            anchor.position += offset;
        }
    }

    /// Saves the cameras as JSON, and restores that to new ones with this rig, as a game that was started again would.
    /// Returns what was left out.
    pub fn save_and_load(&mut self, rig: Rig) -> Vec<String> {
        let json = serde_json::to_string(&self.cameras.save()).unwrap();
        self.cameras = Manager::new(rig);
        let saved = serde_json::from_str(&json).unwrap();
        self.cameras.restore(&saved).unwrap()
    }

    /// Moves the player by its velocity, and plays one frame.
    pub fn step(&mut self, dt: f32) -> RenderCamera {
        self.player.feet += self.velocity * dt;
        self.frame(dt, dt)
    }

    /// One frame, with the player where it is.
    pub fn frame(&mut self, dt: f32, real_dt: f32) -> RenderCamera {
        let last_eye = self.cameras.view().pose.position;
        let was_guarded = is_guarded(&self.cameras);
        let view = self.update_cameras(dt, real_dt);
        self.check_frame(last_eye, was_guarded);
        self.stage.end_frame();
        self.history.push((dt, view));
        view
    }

    fn update_cameras(&mut self, dt: f32, real_dt: f32) -> RenderCamera {
        if let Some(request) = self.request {
            self.cameras.request(request).unwrap();
        }
        let mut subjects = Vec::new();
        if !self.absent {
            subjects.push(self.player);
        }
        subjects.extend(&self.others);
        let mut frame = Frame::new(dt, &subjects)
            .with_real_dt(real_dt)
            .with_points(&self.points)
            .with_interests(&self.interests)
            .with_look(self.look)
            .with_mode(self.mode)
            .with_up(self.up)
            .with_aspect(self.aspect);
        frame.water = self.water;
        let world = self.physics.as_ref().unwrap_or(&self.stage).world();
        let world = Budget::new(&world, self.budget);
        let mut view = RenderCamera::default();
        let counted = allocation_counter::measure(|| view = self.cameras.update(&frame, &world));
        self.allocations = counted.count_total;
        self.spent = world.spent();
        view
    }

    fn check_frame(&mut self, last_eye: Vec3, was_guarded: bool) {
        let frame = self.history.len();
        let view = self.cameras.view();
        assert!(
            view.pose.is_valid() && view.lens.is_valid(),
            "frame {frame} has an invalid view: {view:?}"
        );

        // The guard may take over an eye that is inside a wall, and can't answer for its way out.
        let guarded = is_guarded(&self.cameras);
        let guard_takes_over = guarded && !was_guarded;
        let was_overtaken = std::mem::take(&mut self.is_overtaken);
        let travelled_from = if guard_takes_over || was_overtaken {
            None
        } else {
            Some(last_eye)
        };
        self.last_breach = find_breach(&self.stage, &self.cameras, travelled_from);
        if guarded && let Some(breach) = self.last_breach {
            let report = self.cameras.guarded();
            panic!("{breach:?} in frame {frame}, from {last_eye} to {view:?}. {report:?}");
        }
    }

    /// How the last frame broke the guard's promise, which only an unguarded view survives.
    pub fn last_breach(&self) -> Option<Breach> {
        self.last_breach
    }

    pub fn run(&mut self, seconds: f32) -> RenderCamera {
        self.run_at(HZ, seconds)
    }

    pub fn run_at(&mut self, hz: f32, seconds: f32) -> RenderCamera {
        let frames = (seconds * hz).round() as u32;
        for _ in 0..frames {
            self.step(1.0 / hz);
        }
        self.view()
    }

    /// Runs, calling `each` before every frame.
    pub fn run_with(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        let frames = (seconds * HZ).round() as u32;
        for _ in 0..frames {
            each(self);
            self.step(1.0 / HZ);
        }
    }

    /// Runs, calling `inspect` after every frame.
    pub fn run_inspecting(&mut self, seconds: f32, mut inspect: impl FnMut(&Self)) {
        let frames = (seconds * HZ).round() as u32;
        for _ in 0..frames {
            self.step(1.0 / HZ);
            inspect(self);
        }
    }

    /// Runs until everything is steady, and forgets all but the last two frames, which give the
    /// velocity that the next frame's is compared with.
    pub fn settle(&mut self) -> RenderCamera {
        self.run(SETTLING_TIME);
        self.history.drain(..self.history.len() - 2);
        self.view()
    }

    pub fn view(&self) -> RenderCamera {
        *self.cameras.view()
    }
}
