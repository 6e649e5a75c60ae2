use camera_core::*;

use crate::assert_near;

settings! {
    struct Sample {
        /// Linear.
        height: f32 = 2.0, Metres, 0.0..=10.0;
        /// By ratios.
        scale: f32 = 1.0, Factor, 0.1..=100.0, Logarithmic;
        /// The short way round.
        bearing: f32 = 170.0, Degrees, -180.0..=180.0, Heading;
        /// A flag.
        on: bool = false;
        /// A curve.
        shape: Curve = Curve::constant(1.0), Factor, 0.0..=9.0;
    }
}

#[derive(Clone)]
struct Still;

impl GameCamera for Still {
    fn update(&mut self, cx: &mut Context) -> Shot {
        Shot::new(Pose::default(), cx.lens)
    }
}

#[test]
fn each_setting_eases_in_its_own_way() {
    let mut settings = Settings::new(Sample::default());
    let ramp = Curve::new(&[[0.0, 3.0], [1.0, 5.0]]).unwrap();
    for (name, value) in [
        ("height", 4.0.into()),
        ("scale", 16.0.into()),
        ("bearing", (-150.0).into()),
        ("on", true.into()),
        ("shape", Value::from(ramp)),
    ] {
        settings.mix(name, &value, 0.5).unwrap();
    }
    let sample: Sample = settings.read();
    assert_eq!(
        (
            sample.height,
            sample.scale,
            sample.on,
            sample.shape.at(0.0),
            sample.shape.at(1.0)
        ),
        (3.0, 4.0, true, 2.0, 3.0)
    );
    assert_near(sample.bearing, -170.0, 1e-3);
}

#[test]
fn the_registry_refuses_unsound_types() {
    settings! {
        struct Clashing {
            /// Every type already has this.
            near: f32 = 1.0;
        }
    }
    let (mut registry, still) = (Registry::default(), |name| {
        CameraType::new(name, "Does nothing.", Still)
    });
    registry.register(still("still")).unwrap();
    let cases = [
        (still("still"), "the camera type name `still` is taken"),
        (
            still("other").with_settings(Clashing::default()),
            "the setting name `near` is taken",
        ),
        (
            still("other").with_settings(Sample {
                height: 11.0,
                ..Sample::default()
            }),
            "`height` must be from 0 to 10 m, not 11",
        ),
    ];
    for (camera_type, message) in cases {
        assert_eq!(
            registry.register(camera_type).unwrap_err().to_string(),
            message
        );
    }
    assert_eq!(registry.iter().count(), 1);
}

#[test]
fn a_camera_runs_without_a_manager_and_takes_its_lens_from_its_settings() {
    let camera_type = CameraType::new("still", "Does nothing.", Still);
    let mut settings = camera_type.settings().clone();
    for (name, value) in [
        ("focal_length", 50.0),
        ("focus_distance", 3.0),
        ("aperture", 1.8),
    ] {
        settings.set(name, value).unwrap();
    }
    let (frame, mut debug) = (
        Frame::new(0.1, &[]).with_aspect(2.0),
        DebugShapes::default(),
    );
    let mut cx = Context::new(
        &frame,
        Subject::new(1, [0.0; 3]),
        &settings,
        Probe::new(&EmptyWorld, &[]),
        &mut debug,
    );
    let lens = camera_type.create().update(&mut cx).lens;
    assert_eq!(
        (
            lens.focal_length_mm(),
            lens.focus_distance,
            lens.aperture,
            lens.aspect
        ),
        (Some(50.0), 3.0, 1.8, 2.0)
    );
}
