//! What a game can bring of its own.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[expect(dead_code, reason = "its `main` runs as the example")]
#[path = "../../../camera-blend/examples/own_camera.rs"]
mod own_camera;

#[test]
fn a_games_own_type_loads_from_a_file_and_takes_an_eased_override() {
    let mut registry = stock_registry();
    registry.register(own_camera::crane()).unwrap();
    let rig = parse_rig(
        "version = 1\n[cameras.high]\ntype = 'Crane'\nheight = 7.3",
        &registry,
    )
    .unwrap();
    assert!(write_rig(&rig).contains("# Above the subject's feet. (1 to 50 m)\nheight = 7.3\n"));

    let mut play = Play::with_rig(rig, "high");
    assert_eq!(play.settle().pose.position.y, 7.3);
    play.cameras
        .set_override(
            "boss",
            Override::new("high", "height", 11.3).with_ease(1.0, 2.0),
        )
        .unwrap();
    assert_near(play.run(0.25).pose.position.y, 7.3 + 4.0 * 0.15625, 1e-3);
    assert_near(play.run(0.25).pose.position.y, 9.3, 1e-3);
    assert_eq!(play.run(0.6).pose.position.y, 11.3);
    play.cameras.release_override("boss");
    assert_near(play.run(1.0).pose.position.y, 9.3, 1e-3);
    assert_eq!(play.run(1.1).pose.position.y, 7.3);
    assert_under(play.worst_pop(), 0.5);
}

#[test]
fn an_idle_camera_sees_frames_only_if_it_asks_and_none_updates_twice() {
    /// Shows how many frames it has observed, updated in and been activated in.
    #[derive(Clone)]
    struct Counter(bool, Vec3);
    impl GameCamera for Counter {
        fn observes(&self) -> bool {
            self.0
        }
        fn observe(&mut self, _: &Context) {
            self.1.x += 1.0;
        }
        fn activate(&mut self, _: &Context, _: Option<&Handover>) {
            self.1.z += 1.0;
        }
        fn update(&mut self, cx: &mut Context) -> Shot {
            self.1.y += 1.0;
            Shot::new(Pose::new(self.1, Default::default()), cx.lens)
        }
    }
    for observes in [true, false] {
        let mut rig = default_rig();
        rig.add_camera(
            "counter",
            &CameraType::new("counter", "Counts.", Counter(observes, Vec3::ZERO)),
        )
        .unwrap();
        let mut play = Play::with_rig(rig, "follow");
        play.run(0.5);
        for camera in ["counter", "follow", "counter", "follow", "counter"] {
            play.ask(camera);
            play.step(1.0 / HZ);
        }
        assert_eq!(
            play.run(1.0).pose.position,
            Vec3::new(if observes { 30.0 } else { 0.0 }, 65.0, 1.0)
        );
    }
}

/// The inside of a convex room: each wall is an inward normal and an offset. No physics engine is involved.
struct Room(Vec<(Vec3, f32)>);

impl Room {
    fn walls(
        &self,
        centre: Vec3,
        radius: f32,
        filter: &Filter,
    ) -> impl Iterator<Item = (u64, Vec3, f32)> {
        let walls = (100..)
            .zip(&self.0)
            .filter(|(id, _)| filter.accepts(*id, Surface::Solid));
        walls
            .map(move |(id, (normal, offset))| (id, *normal, centre.dot(*normal) + offset - radius))
    }
}

impl World for Room {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.walls(sweep.origin, sweep.radius, filter)
            .map(|(id, normal, gap)| {
                let distance = if gap < 0.0 {
                    0.0
                } else {
                    gap / (-normal.dot(sweep.direction)).max(1e-9)
                };
                Hit::new(distance, normal, id, Surface::Solid)
            })
            .filter(|hit| hit.distance <= sweep.distance)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let (id, normal, gap) = self
            .walls(centre, radius, filter)
            .min_by(|a, b| a.2.total_cmp(&b.2))?;
        (gap < 0.0).then(|| Overlap::new(normal * -gap, id))
    }
}

#[test]
fn a_world_that_is_not_rapier_holds_the_camera_in() {
    let room = Room(vec![
        (Vec3::Y, 0.0),
        (-Vec3::Y, 2.4),
        (Vec3::X, 2.0),
        (-Vec3::X, 2.0),
        (Vec3::Z, 2.0),
        (-Vec3::Z, 2.0),
    ]);
    let (mut cameras, mut nearest) = (Manager::new(default_rig()), f32::MAX);
    for frame in 0..1200 {
        let time = frame as f32 / HZ;
        cameras.request(GUARDED[frame / 50 % 3]).unwrap();
        cameras.shake("shake", 0.05).unwrap();
        let player = [Subject::new(
            PLAYER,
            [1.6 * time.sin(), 0.0, 1.6 * (1.7 * time).cos()],
        )];
        let view = cameras.update(
            &Frame::new(1.0 / HZ, &player).with_look(LookInput::from_stick([0.6, time.sin()])),
            &room,
        );
        assert_eq!(view.cut, frame == 0);
        for corner in &view.frustum().corners()[..4] {
            nearest = room
                .0
                .iter()
                .map(|(normal, offset)| corner.dot(*normal) + offset)
                .fold(nearest, f32::min);
        }
    }
    assert!(
        (0.0..0.15).contains(&nearest),
        "the near plane came to {nearest} m from a wall"
    );
}

#[test]
fn a_manager_can_go_to_another_thread() {
    let mut cameras = Manager::new(default_rig());
    cameras.request("aim").unwrap();
    let shared = std::sync::Arc::new(cameras);
    let elsewhere = std::thread::spawn(move || {
        let mut cameras = Manager::clone(&shared);
        cameras.update(
            &Frame::new(0.1, &[Subject::new(PLAYER, Vec3::ZERO)]),
            &EmptyWorld,
        );
        cameras.active()
    });
    assert_eq!(elsewhere.join().unwrap(), "aim");
}
