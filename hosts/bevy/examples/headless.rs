//! A Bevy game with no window: the player runs while the stick pitches the view into the ground, and then aims.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_camera_kit::{CameraKitPlugin, Cameras, Filmed, Physics};
use camera_kit::{Filter, Hit, LookInput, Overlap, Role, Surface, Sweep};

/// Metres a second.
const RUN_SPEED: f32 = 4.0;
/// Seconds into the game at which the player starts to aim.
const AIM_AFTER: f32 = 2.0;

/// Stands for a physics plugin's resource: solid ground below this height.
#[derive(Resource, Clone, Copy)]
struct Ground {
    height: f32,
}

#[derive(SystemParam)]
struct Level<'w> {
    ground: Res<'w, Ground>,
}

impl Physics for Level<'static> {
    fn world<'a>(level: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        *level.ground
    }
}

impl camera_kit::World for Ground {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let gap = sweep.origin.y - sweep.radius - self.height;
        let distance = if gap < 0.0 {
            0.0
        } else {
            gap / (-sweep.direction.y).max(0.0)
        };
        let hits = distance <= sweep.distance && filter.accepts(0, Surface::Solid);
        hits.then(|| Hit::new(distance, [0.0, 1.0, 0.0], 0, Surface::Solid))
    }

    fn overlap(
        &self,
        centre: camera_kit::glam::Vec3,
        radius: f32,
        filter: &Filter,
    ) -> Option<Overlap> {
        let depth = self.height + radius - centre.y;
        (depth > 0.0 && filter.accepts(0, Surface::Solid))
            .then(|| Overlap::new([0.0, depth, 0.0], 0))
    }
}

fn play(
    time: Res<Time>,
    mut cameras: Single<&mut Cameras>,
    mut player: Single<&mut Transform, With<Filmed>>,
) -> Result {
    let ahead = Vec3::from(cameras.manager.move_direction([0.0, 1.0]).to_array());
    player.translation += ahead * RUN_SPEED * time.delta_secs();
    cameras.look = LookInput::from_stick([0.0, 1.0]);
    let camera = if time.elapsed_secs() < AIM_AFTER {
        "follow"
    } else {
        "aim"
    };
    cameras.manager.request(camera)?;
    Ok(())
}

fn main() {
    let mut app = App::new();
    app.add_plugins((
        TimePlugin,
        TransformPlugin,
        CameraKitPlugin::<Level>::default(),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / 60,
    ))
    .insert_resource(Ground { height: 0.0 })
    .add_systems(Update, play);
    let player = app.world_mut().spawn(Filmed::new(Role::Player)).id();
    let camera = app
        .world_mut()
        .spawn(Cameras::new(camera_kit::default_rig()))
        .id();

    let place = |app: &App, entity| {
        app.world()
            .get::<GlobalTransform>(entity)
            .expect("it was spawned")
            .translation()
    };
    let mut lowest = f32::MAX;
    for _ in 0..180 {
        app.update();
        lowest = lowest.min(place(&app, camera).y);
    }
    let eye = place(&app, camera);
    let feet = place(&app, player);
    println!(
        "the player is at {feet:.1} and the eye at {eye:.1}; the eye came within {lowest:.2} m of the ground"
    );
    assert!(feet.z < -10.0);
    assert!(eye.distance(feet) < 2.0);
    assert!((0.1..0.3).contains(&lowest));
}
