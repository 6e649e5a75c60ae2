use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Lens, Pose, Shot, Spring, ops,
};

/// One step of zoom changes the speed by this ratio.
const SPEED_STEP: f32 = 1.25;
/// The most steps, either way: about 90 times as fast or as slow.
const MOST_STEPS: f32 = 20.0;

camera_core::settings! {
    struct FlySettings {
        /// How fast it flies. Zoom input scales this.
        speed: f32 = 8.0, MetresPerSecond, 0.01..=1000.0, Logarithmic;
        /// How long it takes to get up to speed and to stop.
        glide_time: f32 = 0.1, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn fly() -> CameraType {
    let doc =
        "Free flight for debugging. It masks the stack: the cameras below keep running, unaware.";
    CameraType::new("fly", doc, Fly::default())
        .with_settings(FlySettings::default())
        .masking()
}

/// The second free camera, which takes over when nothing is requested, so that there is always a
/// view.
pub(super) fn safeguard() -> CameraType {
    let doc = "Takes over the view when no camera is requested.";
    let camera = Fly {
        safeguard: true,
        ..Fly::default()
    };
    CameraType::new("safeguard", doc, camera).with_settings(FlySettings::default())
}

#[derive(Clone, Debug, Default)]
struct Fly {
    /// Players may see the safeguard, so it keeps the lens that it inherits and stays out of walls.
    safeguard: bool,
    inherited_lens: Option<Lens>,
    eye: Spring<Vec3>,
    /// Where it would be if it had no inertia.
    goal: Vec3,
    angles: Angles,
    speed_steps: f32,
}

impl GameCamera for Fly {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let view = cx.view_to_start_from(from);
        self.goal = view.position;
        self.eye = Spring::new(view.position);
        self.angles = cx.horizon.angles_of(view.rotation);
        if self.safeguard {
            self.inherited_lens = from.map(|from| from.shot.lens);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: FlySettings = cx.settings.read();
        self.angles = cx.steering.apply(self.angles, f32::MIN..=f32::MAX);
        let rotation = cx.horizon.rotation(self.angles);

        self.speed_steps = (self.speed_steps + cx.steering.zoom).clamp(-MOST_STEPS, MOST_STEPS);
        let speed = settings.speed * ops::powf(SPEED_STEP, self.speed_steps);
        self.goal += rotation * cx.steering.fly * (speed * cx.dt);
        let eye = self.eye.follow(self.goal, settings.glide_time, cx.dt);

        let mut lens = self.inherited_lens.unwrap_or(cx.lens);
        lens.aspect = cx.lens.aspect;
        let shot = Shot::new(Pose::new(eye, rotation), lens);
        // An orthographic near plane is as large as the view, so the guard has no room for it.
        let is_perspective = lens.half_extents(0.0).y == 0.0;
        if self.safeguard && is_perspective {
            shot
        } else {
            shot.unguarded()
        }
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.goal += offset;
        self.eye.shift(offset);
    }
}
