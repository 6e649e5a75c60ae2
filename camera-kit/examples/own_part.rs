//! A game's own part, used beside the stock ones in a rig file.

use camera_kit::parts::{Carry, Draft, Part, PartType, Stage};
use camera_kit::{Context, EmptyWorld, Frame, Manager, Spring, Subject};

camera_kit::settings! {
    struct LeanSettings {
        /// The roll for each metre a second that the subject moves sideways.
        lean: f32 = 1.0, Degrees, -10.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct Lean {
    roll: Spring<f32>,
}

impl Part for Lean {
    type Settings = LeanSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &LeanSettings, cx: &mut Context, draft: &mut Draft) {
        let rightward = cx.motion.velocity.dot(draft.shot.pose.right());
        let wanted = -(settings.lean * rightward).to_radians();
        draft.roll += self.roll.seek(wanted, 0.3, cx.dt);
    }

    // A roll is the same wherever the subject goes.
    fn carry(&mut self, _: &Carry) {}
}

const RIG: &str = r#"
version = 1

[cameras.follow]
add_parts = ["Lean"]
lean = 2
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut registry = camera_kit::stock_registry();
    registry.register_part(PartType::new::<Lean>("Lean", "Leans into sideways motion."))?;
    let mut cameras = Manager::new(camera_kit::parse_rig(RIG, &registry)?);

    let mut player = Subject::new(1, [0.0; 3]);
    for _ in 0..30 {
        player.feet.x += 3.0 / 60.0;
        cameras.request("follow")?;
        cameras.update(&Frame::new(1.0 / 60.0, &[player]), &EmptyWorld);
    }
    let dip = -cameras.view().pose.right().y.asin().to_degrees();
    println!("the view leans {dip:.1} degrees to the right");
    assert!(dip > 3.0);
    Ok(())
}
