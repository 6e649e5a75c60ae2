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
        let (up, feet) = (cx.horizon.up(), cx.subject.feet);
        let eye = feet + up * cx.settings.read::<CraneSettings>().height - cx.subject.facing * 3.0;
        Shot::new(Pose::looking_at(eye, feet, up), cx.lens).with_pivot(cx.subject.core(up))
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

    cameras.set_override(
        "rise",
        Override::new("crane", "height", 9.0).with_ease(1.0, 1.0),
    )?;
    for _ in 0..5 {
        cameras.request("crane")?;
        println!(
            "{:.1}",
            cameras
                .update(&Frame::new(0.25, &[Subject::new(1, [0.0; 3])]), &EmptyWorld)
                .pose
                .position
        );
    }
    assert_eq!(cameras.view().pose.position.y, 9.0);
    Ok(())
}
