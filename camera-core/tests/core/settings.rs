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
    assert_eq!(sample.height, 3.0);
    assert_eq!(sample.scale, 4.0);
    assert!(sample.on);
    assert_eq!(sample.shape.at(0.0), 2.0);
    assert_eq!(sample.shape.at(1.0), 3.0);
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
    let still = |name| CameraType::new(name, "Does nothing.", Still);
    let mut registry = Registry::default();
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
        let error = registry.register(camera_type).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(registry.iter().count(), 1);
}

#[test]
fn a_camera_runs_without_a_manager_and_takes_its_lens_from_its_settings() {
    let camera_type = CameraType::new("still", "Does nothing.", Still);
    let mut settings = camera_type.settings().clone();
    settings.set("focal_length", 50.0).unwrap();
    settings.set("focus_distance", 3.0).unwrap();
    settings.set("aperture", 1.8).unwrap();
    let frame = Frame::new(0.1, &[]).with_aspect(2.0);
    let subject = Subject::new(1, [0.0; 3]);
    let probe = Probe::new(&EmptyWorld, &[]);
    let mut debug = DebugShapes::default();
    let mut cx = Context::new(&frame, subject, &settings, probe, &mut debug);

    let lens = camera_type.create().update(&mut cx).lens;
    assert_eq!(lens.focal_length_mm(), Some(50.0));
    assert_eq!(lens.focus_distance, 3.0);
    assert_eq!(lens.aperture, 1.8);
    assert_eq!(lens.aspect, 2.0);
}
