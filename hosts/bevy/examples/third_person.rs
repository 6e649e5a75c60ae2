//! A third-person game on avian, in a level from glTF whose markup has two zones and a camera.

mod common;

use avian3d::prelude::*;
use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;
use bevy_camera_kit::*;

const HELP: &str = "Click to look, Esc to let go. WASD runs, Space jumps, the right button aims.\n\
                    M: isometric view. P: probes. Edit assets/third_person.rig.toml as you play.";
const START: Vec3 = Vec3::new(0.0, 1.0, 3.0);
const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.35;
/// Metres a second.
const RUN_SPEED: f32 = 4.5;
const JUMP_SPEED: f32 = 5.0;
/// How opaque something is that hides the player.
const FADED_OPACITY: f32 = 0.25;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
        .add_plugins(CameraKitPlugin::avian())
        .add_systems(Startup, (common::daylight, spawn_level, spawn_camera))
        .add_observer(spawn_player)
        .add_systems(Update, (run, aim, toggle_views, mark_hedges, log_events))
        .add_systems(PostUpdate, draw_fades.after(CameraKitSystems))
        .run();
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        common::yard(&assets),
        RigidBody::Static,
        ColliderConstructorHierarchy::new(ColliderConstructor::ConvexHullFromMesh),
    ));
    let lamp = PointLight {
        intensity: 300_000.0,
        range: 7.0,
        ..default()
    };
    commands.spawn((lamp, Transform::from_xyz(-2.0, 2.6, -12.0)));
    // A zone can be a component too. This one is on the terrace.
    commands.spawn((
        CameraZone::cuboid(Vec3::new(7.0, 3.0, 10.0)).with_override("follow", "distance", 8.0),
        Transform::from_xyz(12.5, 3.5, -13.0),
    ));
    commands.spawn(common::caption(HELP));
}

fn spawn_camera(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        PlayerCamera,
        CameraRig(assets.load("third_person.rig.toml")),
        DepthOfField::default(),
        TemporalAntiAliasing::default(),
        Msaa::Off,
    ));
}

/// Once there is ground to stand on.
fn spawn_player(
    _: On<ColliderConstructorHierarchyReady>,
    players: Query<(), With<FilmedPlayer>>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    if !players.is_empty() {
        return;
    }
    let body = Capsule3d::new(RADIUS, HEIGHT - 2.0 * RADIUS);
    commands.spawn((
        FilmedPlayer,
        Transform::from_translation(START),
        RigidBody::Dynamic,
        Collider::from(body),
        LockedAxes::ROTATION_LOCKED,
        Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
        Mesh3d(meshes.add(body)),
        MeshMaterial3d(materials.add(Color::srgb(0.9, 0.35, 0.1))),
    ));
}

fn run(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    space: SpatialQuery,
    mut cameras: Single<&mut Cameras>,
    player: Single<(Entity, &mut Transform, &mut LinearVelocity), With<FilmedPlayer>>,
) {
    let (entity, mut transform, mut velocity) = player.into_inner();
    let stick =
        common::stick_of(&keys, common::WASD) + pads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let way = cameras.move_direction(stick);
    velocity.0 = (way * RUN_SPEED).with_y(velocity.y);
    if way != Vec3::ZERO {
        transform.look_to(way, Vec3::Y);
    }

    let wants_jump = keys.just_pressed(KeyCode::Space)
        || pads
            .iter()
            .any(|pad| pad.just_pressed(GamepadButton::South));
    let others = SpatialQueryFilter::from_excluded_entities([entity]);
    let reach = HEIGHT / 2.0 + RADIUS / 2.0;
    let ground = space.cast_ray(transform.translation, Dir3::NEG_Y, reach, true, &others);
    if wants_jump && ground.is_some() {
        velocity.y = JUMP_SPEED;
    }
}

/// A request that is a component holds until it is removed.
fn aim(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    player: Single<Entity, With<FilmedPlayer>>,
) {
    if buttons.just_pressed(MouseButton::Right) {
        commands.entity(*player).insert(CameraRequest::new("aim"));
    }
    if buttons.just_released(MouseButton::Right) {
        commands.entity(*player).remove::<CameraRequest>();
    }
}

fn toggle_views(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(Entity, Has<CameraRequest>, Has<ShowProbes>), With<PlayerCamera>>,
) {
    let (camera, is_isometric, shows_probes) = *camera;
    let mut camera = commands.entity(camera);
    match (keys.just_pressed(KeyCode::KeyM), is_isometric) {
        (true, false) => _ = camera.insert(CameraRequest::new("isometric")),
        (true, true) => _ = camera.remove::<CameraRequest>(),
        _ => {}
    }
    match (keys.just_pressed(KeyCode::KeyP), shows_probes) {
        (true, false) => _ = camera.insert(ShowProbes),
        (true, true) => _ = camera.remove::<ShowProbes>(),
        _ => {}
    }
}

fn mark_hedges(mut commands: Commands, nodes: Query<(Entity, &Name), Added<Name>>) {
    for (node, name) in &nodes {
        if name.starts_with("Hedge") {
            commands.entity(node).insert(CameraSurface::SeeThrough);
        }
    }
}

/// A faded mesh has a material of its own, and this is the one that it had.
#[derive(Component)]
struct SharedMaterial(Handle<StandardMaterial>);

type Fading<'a> = (
    Entity,
    &'a mut MeshMaterial3d<StandardMaterial>,
    AnyOf<(&'a Faded, &'a SharedMaterial)>,
);

fn draw_fades(
    mut commands: Commands,
    mut meshes: Query<Fading>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, mut material, (faded, shared)) in &mut meshes {
        if shared.is_none()
            && let Some(mut own) = materials.get(&material.0).cloned()
        {
            own.alpha_mode = AlphaMode::Blend;
            let shared = std::mem::replace(&mut material.0, materials.add(own));
            commands.entity(entity).insert(SharedMaterial(shared));
        }
        if let Some(faded) = faded
            && let Some(mut own) = materials.get_mut(&material.0)
        {
            own.base_color.set_alpha(faded.opacity(FADED_OPACITY));
        } else if let Some(SharedMaterial(shared)) = shared {
            material.0 = shared.clone();
            commands.entity(entity).remove::<SharedMaterial>();
        }
    }
}

fn log_events(mut messages: MessageReader<CameraMessage>) {
    for message in messages.read() {
        info!("{:?}", message.event);
    }
}
