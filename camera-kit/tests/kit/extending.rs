//! What a game can bring of its own.

use std::sync::Arc;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

#[expect(dead_code, reason = "its `main` runs as the example")]
#[path = "../../../camera-blend/examples/own_camera.rs"]
mod own_camera;

#[test]
fn a_games_own_type_loads_from_a_file_and_takes_an_eased_override() {
    let mut registry = stock_registry();
    registry.register(own_camera::crane()).unwrap();
    let text = "version = 1\n[cameras.high]\ntype = 'Crane'\nheight = 7.3";
    let rig = parse_rig(text, &registry).unwrap();
    assert!(write_rig(&rig).contains("# Above the subject's feet. (1 to 50 m)\nheight = 7.3\n"));

    let mut play = Play::with_rig(rig, "high");
    assert_eq!(play.settle().pose.position.y, 7.3);

    // It eases in over 1 s, along a smoothstep, which is 0.15625 a quarter of the way in.
    let higher = Override::new("high", "height", 11.3).with_ease(1.0, 2.0);
    play.cameras.set_override("boss", higher).unwrap();
    assert_near(play.run(0.25).pose.position.y, 7.3 + 4.0 * 0.15625, 1e-3);
    assert_near(play.run(0.25).pose.position.y, 9.3, 1e-3);
    assert_eq!(play.run(0.6).pose.position.y, 11.3);

    // It eases out over 2 s.
    play.cameras.release_override("boss");
    assert_near(play.run(1.0).pose.position.y, 9.3, 1e-3);
    assert_eq!(play.run(1.1).pose.position.y, 7.3);
    assert_under(play.worst_pop(), 0.5);
}

/// A camera that counts the calls that it gets, and shows the counts as its position.
#[derive(Clone, Default)]
struct Counter {
    observes: bool,
    observations: f32,
    updates: f32,
    activations: f32,
}

impl GameCamera for Counter {
    fn observes(&self) -> bool {
        self.observes
    }

    fn observe(&mut self, _: &Context) {
        self.observations += 1.0;
    }

    fn activate(&mut self, _: &Context, _: Option<&Handover>) {
        self.activations += 1.0;
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        self.updates += 1.0;
        let counts = Vec3::new(self.observations, self.updates, self.activations);
        Shot::new(Pose::new(counts, Quat::IDENTITY), cx.lens)
    }
}

#[test]
fn an_idle_camera_sees_frames_only_if_it_asks_and_none_updates_twice() {
    for observes in [true, false] {
        let counter = Counter {
            observes,
            ..Counter::default()
        };
        let mut rig = default_rig();
        rig.add_camera("counter", &CameraType::new("counter", "Counts.", counter))
            .unwrap();
        let mut play = Play::with_rig(rig, "follow");

        // It is idle for 30 frames, and then on the stack for 65.
        play.run(0.5);
        for camera in ["counter", "follow", "counter", "follow", "counter"] {
            play.ask(Request::new(camera).with_blend(Blend::default()));
            play.step(1.0 / HZ);
        }
        play.run(1.0);

        let [observations, updates, activations] = play.eye().to_array();
        assert_eq!(observations, if observes { 30.0 } else { 0.0 });
        assert_eq!(updates, 65.0);
        assert_eq!(activations, 1.0);
    }
}

/// An endless plane.
struct Wall {
    id: u64,
    /// Points into the room.
    normal: Vec3,
    /// How far the origin is from the wall, in metres.
    offset: f32,
}

impl Wall {
    fn new(id: u64, normal: Vec3, offset: f32) -> Self {
        Self { id, normal, offset }
    }

    /// The gap between the wall and a sphere, which is negative if they overlap.
    fn gap(&self, centre: Vec3, radius: f32) -> f32 {
        centre.dot(self.normal) + self.offset - radius
    }

    /// Where a sphere cast of unlimited length meets the wall. One that never does gets a distance
    /// far beyond the room.
    fn hit(&self, sweep: &Sweep) -> Hit {
        let gap = self.gap(sweep.origin, sweep.radius);
        let closing_rate = (-self.normal.dot(sweep.direction)).max(1e-9);
        let distance = if gap < 0.0 { 0.0 } else { gap / closing_rate };
        Hit::new(distance, self.normal, self.id, Surface::Solid)
    }
}

/// The inside of a convex room. No physics engine is involved.
struct Room {
    walls: Vec<Wall>,
}

impl Room {
    /// A box that is 4 m square and 2.4 m high, with the origin in the middle of its floor.
    fn small() -> Self {
        let walls = vec![
            Wall::new(100, Vec3::Y, 0.0),
            Wall::new(101, -Vec3::Y, 2.4),
            Wall::new(102, Vec3::X, 2.0),
            Wall::new(103, -Vec3::X, 2.0),
            Wall::new(104, Vec3::Z, 2.0),
            Wall::new(105, -Vec3::Z, 2.0),
        ];
        Self { walls }
    }

    fn accepted_walls(&self, filter: &Filter) -> impl Iterator<Item = &Wall> {
        self.walls
            .iter()
            .filter(|wall| filter.accepts(wall.id, Surface::Solid))
    }
}

impl World for Room {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.accepted_walls(filter)
            .map(|wall| wall.hit(sweep))
            .filter(|hit| hit.distance <= sweep.distance)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let gap_to = |wall: &Wall| wall.gap(centre, radius);
        let nearest = self
            .accepted_walls(filter)
            .min_by(|a, b| gap_to(a).total_cmp(&gap_to(b)))?;
        let gap = gap_to(nearest);
        if gap < 0.0 {
            Some(Overlap::new(nearest.normal * -gap, nearest.id))
        } else {
            None
        }
    }
}

#[test]
fn a_world_that_is_not_rapier_holds_the_camera_in() {
    let room = Room::small();
    let mut cameras = Manager::new(default_rig());

    // The player wanders the room and turns the view, while the camera changes every 50 frames.
    let mut nearest = f32::MAX;
    for index in 0..1200 {
        let time = index as f32 / HZ;
        cameras
            .request(GUARDED[index / 50 % GUARDED.len()])
            .unwrap();
        cameras.shake("shake", 0.05).unwrap();
        let feet = [1.6 * time.sin(), 0.0, 1.6 * (1.7 * time).cos()];
        let player = [Subject::new(PLAYER, feet)];
        let look = LookInput::from_stick([0.6, time.sin()]);
        let view = cameras.update(&Frame::new(1.0 / HZ, &player).with_look(look), &room);

        assert_eq!(view.cut, index == 0);
        let near_corners = &view.frustum().corners()[..4];
        for corner in near_corners {
            for wall in &room.walls {
                nearest = nearest.min(wall.gap(*corner, 0.0));
            }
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
    let shared = Arc::new(cameras);

    let elsewhere = std::thread::spawn(move || {
        let mut cameras = Manager::clone(&shared);
        let player = [Subject::new(PLAYER, Vec3::ZERO)];
        cameras.update(&Frame::new(0.1, &player), &EmptyWorld);
        cameras.active()
    });
    assert_eq!(elsewhere.join().unwrap(), "aim");
}
