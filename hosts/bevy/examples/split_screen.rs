//! Two players, each with half of the window. There is no physics engine: the cameras collide with the level's
//! meshes, and the players ask the same world how far they can walk.

mod common;

use bevy::prelude::*;
use bevy_camera_kit::camera_kit::Probe;
use bevy_camera_kit::*;

const HELP: [&str; 2] = [
    "WASD runs. Click to look with the mouse.",
    "The arrows run. A gamepad's right stick looks.",
];
const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.35;
/// Metres a second.
const RUN_SPEED: f32 = 4.5;

#[derive(Component)]
struct RunKeys([KeyCode; 4]);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CameraKitPlugin::meshes()))
        .add_systems(Startup, (common::daylight, spawn))
        .add_systems(Update, run)
        .run();
}

fn spawn(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn(common::yard(&assets));
    let body = meshes.add(Capsule3d::new(RADIUS, HEIGHT - 2.0 * RADIUS));
    let players = [
        (common::WASD, 0.0, Color::srgb(0.9, 0.35, 0.1)),
        (common::ARROWS, -3.0, Color::srgb(0.1, 0.4, 0.9)),
    ];
    for ((keys, x, colour), help) in players.into_iter().zip(HELP) {
        commands.spawn((
            FilmedPlayer,
            RunKeys(keys),
            Transform::from_xyz(x, HEIGHT / 2.0, 3.0),
            Mesh3d(body.clone()),
            MeshMaterial3d(materials.add(colour)),
        ));
        // Screens take players in the order in which they were spawned. `Films` would choose one.
        let camera = (Camera3d::default(), PlayerCamera, SplitScreen);
        let camera = commands.spawn(camera).id();
        commands.spawn((common::caption(help), UiTargetCamera(camera)));
    }
}

fn run(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    world: CameraWorld<Meshes>,
    scale: Res<WorldScale>,
    mut screens: Query<&mut Cameras>,
    mut players: Query<(&mut Transform, &RunKeys)>,
) {
    let world = world.get();
    let walls = Probe::new(&world, &[]);
    for mut cameras in &mut screens {
        let own = cameras.player().and_then(|own| players.get_mut(own).ok());
        let Some((mut transform, RunKeys(four))) = own else {
            continue;
        };
        let way = cameras.move_direction(common::stick_of(&keys, *four));
        let step = way * RUN_SPEED * time.delta_secs();
        // One axis at a time, which slides along this level's walls.
        for part in [step * Vec3::X, step * Vec3::Z] {
            let from = transform.translation;
            if walls.is_clear(scale.to_metres(from), scale.to_metres(from + part), RADIUS) {
                transform.translation += part;
            }
        }
        if way != Vec3::ZERO {
            transform.look_to(way, Vec3::Y);
        }
    }
}
