//! A Bevy app with a player and a camera, stepped by hand.

use std::io;
use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy::ecs::component::Mutable;
use bevy::log::tracing_subscriber;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_camera_kit::camera_kit::Event;
use bevy_camera_kit::*;

use crate::engines::{Engine, Wall};

pub const HZ: f32 = 60.0;
pub const PLAYER_SIZE: Vec3 = Vec3::new(0.7, 1.8, 0.7);
/// How long a file may take to load before a test gives up on it.
const LONGEST_LOAD: Duration = Duration::from_secs(60);

/// All that any test has logged.
static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct LogWriter;

impl io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The lines of the log that have this in them. Tests share the log, so it should be a test's own.
pub fn logged(text: &str) -> Vec<String> {
    let log = String::from_utf8_lossy(&LOG.lock().unwrap()).into_owned();
    let lines = log.lines().filter(|line| line.contains(text));
    lines.map(Into::into).collect()
}

/// An app with no renderer. Files in `assets` are watched.
pub fn headless_app(assets: Option<&Path>) -> App {
    static LOGGING: Once = Once::new();
    LOGGING.call_once(|| tracing_subscriber::fmt().with_writer(|| LogWriter).init());

    let mut asset_plugin = AssetPlugin {
        watch_for_changes_override: Some(assets.is_some()),
        ..default()
    };
    if let Some(folder) = assets {
        asset_plugin.file_path = folder.display().to_string();
    }
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        asset_plugin,
        bevy::input::InputPlugin,
        bevy::mesh::MeshPlugin,
        bevy::camera::CameraPlugin,
        bevy::world_serialization::WorldSerializationPlugin,
    ));
    app
}

pub struct Game {
    pub app: App,
    pub player: Entity,
    pub camera: Entity,
    /// Since they were last taken.
    pub messages: Vec<CameraMessage>,
    hz: f32,
}

impl Game {
    /// With no walls, and a player whose transform is at their feet.
    pub fn new() -> Self {
        Self::with_assets(None)
    }

    pub fn with_assets(folder: Option<&Path>) -> Self {
        let mut app = headless_app(folder);
        app.add_plugins(CameraKitPlugin::without_walls());
        Self::start(app)
    }

    /// With a floor, and a player who is a box with its transform in the middle.
    pub fn on<E: Engine>() -> Self {
        Self::with_plugin::<E>(CameraKitPlugin::default())
    }

    pub fn with_plugin<E: Engine>(plugin: CameraKitPlugin<E>) -> Self {
        let mut app = headless_app(None);
        E::add_plugins(&mut app, plugin);
        let mut game = Self::start(app);
        game.wall::<E>([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0]);
        game.transform(game.player).translation.y = PLAYER_SIZE.y / 2.0;
        E::add_box(&mut game.entity(game.player), PLAYER_SIZE);
        game
    }

    /// Finishes an app that has the plugin, and spawns the player and the camera.
    pub fn start(mut app: App) -> Self {
        app.finish();
        app.cleanup();
        let player = app.world_mut().spawn(FilmedPlayer).id();
        let lens = PerspectiveProjection {
            aspect_ratio: 16.0 / 9.0,
            ..default()
        };
        let camera = (PlayerCamera, Projection::from(lens));
        let camera = app.world_mut().spawn(camera).id();
        let mut game = Self {
            app,
            player,
            camera,
            messages: Vec::new(),
            hz: HZ,
        };
        game.set_rate(HZ);
        game
    }

    pub fn set_rate(&mut self, hz: f32) {
        self.hz = hz;
        let frame = Duration::from_secs_f32(1.0 / hz);
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.app.world().get(entity)
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.edit(entity)
    }

    pub fn cameras(&mut self) -> Mut<'_, Cameras> {
        self.edit(self.camera)
    }

    /// A box between two corners.
    pub fn wall<E: Engine>(&mut self, low: [f32; 3], high: [f32; 3]) -> Entity {
        let size = Vec3::from(high) - Vec3::from(low);
        let place = Transform::from_translation(Vec3::from(low) + size / 2.0);
        let mut wall = self.world().spawn((place, Wall(size)));
        E::add_box(&mut wall, size);
        wall.id()
    }

    /// A wall across the way that the camera starts out, 2 m behind the player.
    pub fn wall_behind<E: Engine>(&mut self) -> Entity {
        self.wall::<E>([-20.0, 0.0, 2.0], [20.0, 20.0, 2.2])
    }

    pub fn step(&mut self) {
        self.app.update();
        let mut messages = self.world().resource_mut::<Messages<CameraMessage>>();
        let new: Vec<_> = messages.drain().collect();
        self.messages.extend(new);
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_with(seconds, |_| {});
    }

    /// Calls `each` before every frame.
    pub fn run_with(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * self.hz).round() as u32 {
            each(self);
            self.step();
        }
    }

    /// Runs until something that is loading has happened.
    #[track_caller]
    pub fn wait_until(&mut self, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < LONGEST_LOAD, "{:#?}", logged("ERROR"));
            self.step();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn drawn(&self, entity: Entity) -> GlobalTransform {
        *self.get(entity).unwrap()
    }

    pub fn eye(&self) -> Vec3 {
        self.drawn(self.camera).translation()
    }

    /// Where a camera draws a point, from -1 to 1; `None` if it is behind the near plane.
    pub fn on_screen(&self, camera: Entity, point: Vec3) -> Option<Vec2> {
        let projection = self.get::<Projection>(camera).unwrap();
        let in_view = self
            .drawn(camera)
            .affine()
            .inverse()
            .transform_point3(point);
        let clip = projection.get_clip_from_view() * in_view.extend(1.0);
        (clip.w > 0.0 && clip.z <= clip.w).then(|| clip.xy() / clip.w)
    }

    pub fn active(&self, camera: Entity) -> String {
        let cameras = self.get::<Cameras>(camera).unwrap();
        cameras.manager.active().to_string()
    }

    /// A setting of `follow`, with its overrides.
    pub fn follow_setting(&mut self, name: &str) -> f32 {
        let settings = self.cameras().manager.settings("follow").unwrap();
        settings.get(name).unwrap().number().unwrap()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.messages.drain(..).map(|it| it.event).collect()
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
