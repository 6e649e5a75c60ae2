//! A game's own camera type. It gets overrides, blends, shake and the guard for nothing.

use camera_blend::{Manager, Override, Rig};
use camera_core::{CameraType, Context, EmptyWorld, Error, Frame, GameCamera, Pose, Shot, Subject};

camera_core::settings! {
    struct CraneSettings {
        /// Above the subject's feet.
        height: f32 = 5.0, Metres, 1.0..=50.0;
    }
}

#[derive(Clone)]
struct Crane;

impl GameCamera for Crane {
    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: CraneSettings = cx.settings.read();
        let up = cx.horizon.up();
        let feet = cx.subject.feet;
        let eye = feet + up * settings.height - cx.subject.facing * 3.0;
        let pose = Pose::looking_at(eye, feet, up);
        Shot::new(pose, cx.lens).with_pivot(cx.subject.core(up))
    }
}

pub(crate) fn crane() -> CameraType {
    CameraType::new("Crane", "Looks down on the subject.", Crane)
        .with_settings(CraneSettings::default())
}

fn main() -> Result<(), Error> {
    let mut rig = Rig::default();
    rig.add_camera("crane", &crane())?;
    let mut cameras = Manager::new(rig);

    let rise = Override::new("crane", "height", 9.0).with_ease(1.0, 1.0);
    cameras.set_override("rise", rise)?;
    let subjects = [Subject::new(1, [0.0; 3])];
    for _ in 0..5 {
        cameras.request("crane")?;
        let view = cameras.update(&Frame::new(0.25, &subjects), &EmptyWorld);
        println!("{:.1}", view.pose.position);
    }
    assert_eq!(cameras.view().pose.position.y, 9.0);
    Ok(())
}
