//! The parts `confine` and `confine_picture`.

use camera_kit::glam::{Quat, Vec2, Vec3};
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

/// `follow_2d`'s picture is 21.3 m by 12. This is a hall, with a tower at its right end.
const ELL: [[f32; 2]; 6] = [
    [-30.0, -1.0],
    [30.0, -1.0],
    [30.0, 60.0],
    [5.0, 60.0],
    [5.0, 14.0],
    [-30.0, 14.0],
];
/// Two rooms, and between them a passage that is lower than the picture.
const DUMBBELL: [[f32; 2]; 8] = [
    [-15.0, -1.0],
    [75.0, -1.0],
    [75.0, 20.0],
    [45.0, 20.0],
    [45.0, 3.0],
    [15.0, 3.0],
    [15.0, 20.0],
    [-15.0, 20.0],
];

fn in_polygon(corners: &[[f32; 2]]) -> Play {
    let mut play = Play::new("follow_2d");
    let polygon = Spline::new(corners.iter().map(|[x, y]| [*x, *y, 0.0])).unwrap();
    play.set("follow_2d", "confine_polygon", Some(polygon));
    play
}

/// Points all round the picture's edge, a hair inside it.
fn edge_of_picture(play: &Play) -> impl Iterator<Item = Ray> {
    let view = play.view();
    (0..64u8).map(move |step| {
        let direction = Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 64.0);
        view.screen_to_ray(direction / direction.abs().max_element() * 0.995)
    })
}

/// By the angle that the corners sweep around the point, which isn't how the part finds out.
fn is_inside(corners: &[[f32; 2]], point: Vec2) -> bool {
    let from_point = |index: usize| Vec2::from(corners[index % corners.len()]) - point;
    let swept: f32 = (0..corners.len())
        .map(|index| from_point(index).angle_to(from_point(index + 1)))
        .sum();
    swept.abs() > 3.0
}

fn picture_is_inside(play: &Play, corners: &[[f32; 2]]) -> bool {
    edge_of_picture(play).all(|ray| is_inside(corners, ray.origin.truncate()))
}

/// Walks to each point in turn at 6 m/s.
fn walk(play: &mut Play, points: &[[f32; 2]], mut inspect: impl FnMut(&Play)) {
    for point in points {
        let goal = Vec2::from(*point).extend(0.0);
        while play.player.feet != goal {
            play.player.feet = play.player.feet.move_towards(goal, 6.0 / HZ);
            play.step(1.0 / HZ);
            inspect(play);
        }
    }
}

#[test]
fn the_pictures_edges_stay_inside_a_concave_polygon_and_the_player_on_screen() {
    let mut play = in_polygon(&ELL);
    play.settle();
    // Up the tower by its inner wall, which a rectangle that only slid would snag on.
    let route = [
        [-29.0, 0.0],
        [6.0, 0.0],
        [6.0, 55.0],
        [29.0, 55.0],
        [29.0, 11.0],
        [-20.0, 11.0],
    ];
    let mut blindness = Blindness::default();
    walk(&mut play, &route, |play| {
        assert!(picture_is_inside(play, &ELL), "{}", play.player.feet);
        blindness.watch(play);
    });
    assert_under(blindness.longest(), A_MOMENT);
    assert_under(play.worst_pop(), POP);
}

#[test]
fn it_holds_in_turned_rooms_and_through_a_zoom() {
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let turn = Vec2::from_angle(between(&mut random, -3.0, 3.0));
        let half = Vec2::new(
            between(&mut random, 30.0, 50.0),
            between(&mut random, 30.0, 50.0),
        );
        let room = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|signs| turn.rotate(half * Vec2::from(signs)).to_array());
        let mut play = in_polygon(&room);
        play.settle();
        let zoom_out = Override::new("follow_2d", "size", 18.0).with_ease(6.0, 1.0);
        play.cameras.set_override("wide", zoom_out).unwrap();
        let near_a_wall = turn.rotate(Vec2::new(half.x - 9.0, between(&mut random, -5.0, 5.0)));
        walk(&mut play, &[near_a_wall.to_array()], |play| {
            assert!(picture_is_inside(play, &room), "seed {seed}");
        });
    }
}

#[test]
fn a_room_that_is_smaller_than_the_picture_is_centred() {
    let mut play = in_polygon(&[[-3.0, -1.0], [9.0, -1.0], [9.0, 5.0], [-3.0, 5.0]]);
    play.settle();
    walk(&mut play, &[[8.0, 0.0], [-2.0, 2.0]], |play| {
        assert_under(play.eye().truncate().distance(Vec2::new(3.0, 2.0)), 0.02);
    });
}

#[test]
fn it_follows_through_a_passage_that_is_lower_than_the_picture_with_no_pop() {
    let mut play = in_polygon(&DUMBBELL);
    play.settle();
    walk(&mut play, &[[35.0, 0.0]], |play| {
        assert!(play.shows_player());
    });
    assert_near(play.eye().y, 1.0, 0.05);
    walk(&mut play, &[[62.0, 0.0]], |play| {
        assert!(play.shows_player());
    });
    play.run(3.0);
    assert!(picture_is_inside(&play, &DUMBBELL));
    assert_under(play.worst_pop(), POP);
}

#[test]
fn views_from_above_and_from_the_side_are_confined_too() {
    let ground = "[[-40, 0, -40], [40, 0, -40], [40, 0, 40], [-40, 0, 40]]";
    let wall = "[[0, -2, -40], [0, -2, 40], [0, 30, 40], [0, 30, -40]]";
    for (camera, polygon, normal) in [
        ("top_down", ground, Vec3::Y),
        ("isometric", ground, Vec3::Y),
        ("side_scroll", wall, Vec3::X),
    ] {
        let lines = format!(
            "[cameras.{camera}]\nadd_parts = ['confine_picture']\nconfine_polygon = {polygon}"
        );
        let mut play = Play::with_rig_file(&lines, camera);
        play.settle();
        play.velocity = Vec3::NEG_Z * 6.0;
        play.run_inspecting(6.0, |play| {
            for ray in edge_of_picture(play) {
                let on_plane = ray.at(-ray.origin.dot(normal) / ray.direction.dot(normal));
                assert!(on_plane.abs().max_element() < 40.0, "{camera}: {on_plane}");
            }
            assert!(play.shows_player(), "{camera}");
        });
    }
}

#[test]
fn the_eye_stays_in_a_prism_a_box_and_a_zones_volume() {
    let with = |lines: &str| {
        Play::with_rig_file(
            &format!("[cameras.top_down]\nadd_parts = ['confine']\n{lines}"),
            "top_down",
        )
    };
    let after_a_run = |mut play: Play| {
        play.velocity = Vec3::X * 5.0;
        play.run(3.0);
        play.eye()
    };
    let in_prism = after_a_run(with(
        "confine_polygon = [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]]\nconfine_depth = 12",
    ));
    assert_near(in_prism.x, 8.8, 0.2);
    assert_near(in_prism.y, 12.0, 1e-3);
    assert_near(
        after_a_run(with("confine_min = [7, 30, 5]\nconfine_max = [-7, 0, -5]")).x,
        7.0,
        1e-3,
    );

    let mut play = with("");
    let hall = Volume::cuboid(Pose::new(Vec3::ZERO, Quat::IDENTITY), [100.0, 16.0, 100.0]).unwrap();
    let mut zone = Zone::new(hall.clone());
    zone.confinement = Some(hall);
    play.cameras
        .edit_rig(|rig| rig.add_zone("hall", zone))
        .unwrap();
    assert_near(after_a_run(play).y, 7.9, 0.1);
}

#[test]
fn a_polygon_with_no_area_is_ignored_and_a_box_of_no_size_pins_the_view() {
    let free = Play::new("follow_2d").settle();
    for corners in [
        &[[0.0, 0.0], [5.0, 5.0]][..],
        &[[0.0, 0.0], [1.0, 1.0], [7.0, 7.0]],
    ] {
        assert_eq!(in_polygon(corners).settle(), free);
    }
    for part in ["confine", "confine_picture"] {
        let lines = format!(
            "[cameras.top_down]\nadd_parts = ['{part}']\nconfine_min = [2, 9, 3]\nconfine_max = [2, 9, 3]"
        );
        let mut play = Play::with_rig_file(&lines, "top_down");
        play.velocity = Vec3::X;
        play.settle();
        assert_under(
            play.eye().with_y(0.0).distance(Vec3::new(2.0, 0.0, 3.0)),
            0.05,
        );
        assert_eq!(play.cameras.fault(), None);
    }
}
