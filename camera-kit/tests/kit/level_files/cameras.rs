use camera_kit::glam::{Quat, Vec3};
use camera_kit::{ClipSample, Lens, Value};

use super::*;
use crate::support::*;

fn end_of_first_camera(file: &mut Gltf) -> ClipSample {
    let level = file.load();
    let (_, clip) = level.cameras().next().unwrap();
    clip.sample(2.0, Lens::default())
}

#[test]
fn an_orthographic_camera_may_have_its_near_plane_at_0() {
    let mut file = Gltf::new();
    let lens = json!({"xmag": 4, "ymag": 3, "znear": 0, "zfar": 50});
    file.json["cameras"][0] = json!({"type": "orthographic", "orthographic": lens});
    file.root_node(
        json!({"name": "Map", "camera": 0, "extras": {"cam": "camera", "cam.type": "animated"}}),
    );
    let played = Play::with_rig(file.rig(), "Map").step(0.1).lens;
    for lens in [end_of_first_camera(&mut file).lens, played] {
        assert_eq!((lens.fov_y(), lens.half_extents(9.0).y), (0.0, 3.0));
    }
}

#[test]
fn a_named_animation_takes_no_channel_of_another() {
    let mut file = Gltf::new();
    let camera = file.root_node(json!({"camera": 0}));
    let turned = Quat::from_rotation_y(1.0);
    file.animate("Dolly", camera, "translation", [[0.0; 3], [4.0, 0.0, 0.0]]);
    file.animate(
        "Pan",
        camera,
        "rotation",
        [Quat::IDENTITY.to_array(), turned.to_array()],
    );

    let unnamed = end_of_first_camera(&mut file).pose;
    assert_eq!(unnamed.position.x, 4.0);
    assert_under(unnamed.rotation.angle_between(turned), 1e-3);
    file.json["nodes"][camera]["extras"] = json!({"cam": "camera", "cam.animation": "Pan"});
    let named = end_of_first_camera(&mut file).pose;
    assert_eq!(named.position, Vec3::ZERO);
    assert_under(named.rotation.angle_between(turned), 1e-3);
}

#[test]
fn markup_on_a_cameras_parent_gives_that_camera() {
    let mut file = Gltf::new();
    let quarter = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    let lens = file.push(
        "nodes",
        json!({"camera": 0, "rotation": quarter.conjugate().to_array()}),
    );
    let shot = json!({"name": "Shot", "children": [lens], "rotation": quarter.to_array(), "extras": {"cam": "camera"}});
    let shot = file.root_node(shot);

    let view = Play::with_rig(file.rig(), "Shot").step(0.1);
    assert_under(view.pose.forward().distance(Vec3::NEG_Z), 1e-4);
    assert_near(view.lens.fov_y(), 0.5, 1e-5);
    assert_eq!(file.load().cameras().count(), 1);

    file.animate("Dolly", shot, "translation", [[0.0; 3], [4.0, 0.0, 0.0]]);
    assert_eq!(file.rig().clip("Shot").unwrap()[0].duration(), 2.0);
}

#[test]
fn each_instance_of_a_collection_has_its_own_markup() {
    let mut file = Gltf::new();
    for (name, x) in [("East", 50), ("West", -50)] {
        let ends = [0, 5].map(|z| {
            file.push(
                "nodes",
                json!({"name": format!("End {z}"), "translation": [0, 2, z]}),
            )
        });
        let members = [
            json!({"name": "Track", "children": ends, "extras": {"cam": "rail"}}),
            json!({"name": "Dolly", "extras": {"cam": "camera", "cam.type": "spline", "cam.rail": "Track"}}),
            json!({"name": "Intro", "extras": {"cam": "sequence", "cam.shots": "Dolly: 2, follow: 1"}}),
            json!({"name": "Hall", "extras": {"cam": "zone", "cam.camera": "Dolly", "cam.Dolly.zoom": 2}}),
        ];
        let children = members.map(|member| file.push("nodes", member));
        file.root_node(json!({"name": name, "translation": [x, 0, 0], "children": children}));
    }
    let rig = file.rig();

    let (_, intro) = rig
        .sequences()
        .find(|(name, _)| *name == "West/Intro")
        .unwrap();
    assert_eq!(intro.shots[0].0.camera, "West/Dolly");
    let mut play = Play::with_rig(rig, "follow");
    for (camera, x) in [("West/Dolly", -50.0), ("East/Dolly", 50.0)] {
        play.player.feet.x = x;
        play.settle();
        assert_eq!(play.cameras.active(), camera);
        assert_near(play.eye().x, x, 1e-3);
        assert_eq!(
            play.cameras.settings(camera).unwrap().get("zoom"),
            Ok(&Value::Number(2.0))
        );
    }
}
