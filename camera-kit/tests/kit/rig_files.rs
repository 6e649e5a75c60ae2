use camera_kit::*;

fn parse(text: &str) -> Result<Rig, FileError> {
    parse_rig(text, &stock_registry())
}

const CUSTOM: &str = r#"
version = 1
look = { response = 2 }

[cameras.follow]
distance = 6
eye_spline = [[-45, 1.5], [20.5, 0.25]]

[cameras.stick]
type = "spring_arm"

[cameras."over the shoulder ❤"]
type = "aim"
far_offset = [-0.4, 0, 2]

[cameras.dolly]
type = "spline"
rail = [[0, 1, 0], [5, 1, 0.5]]

[cameras.fixed]
position = [1, 2, 3]

[shakes.rumble]
frequency = 3

[[blends]]
time = 1.5

[[blends]]
from = "follow"
to = "over the shoulder ❤"
time = 0
curve = "ease_in"
path = "straight"
"#;

#[test]
fn a_file_changes_and_adds_to_the_default_rig() {
    let rig = parse(CUSTOM).unwrap();
    let setting = |camera: &str, name: &str| {
        rig.camera(camera)
            .unwrap()
            .settings()
            .get(name)
            .unwrap()
            .clone()
    };
    assert_eq!(setting("follow", "distance"), 6.0.into());
    assert_eq!(
        setting("follow", "eye_spline"),
        Curve::new(&[[-45.0, 1.5], [20.5, 0.25]]).unwrap().into()
    );
    assert_eq!(
        setting("over the shoulder ❤", "far_offset"),
        [-0.4, 0.0, 2.0].into()
    );
    assert_eq!(setting("aim", "far_offset"), [0.55, 0.08, 1.6].into());
    assert_eq!(
        rig.camera("stick").unwrap().camera_type().name(),
        "spring_arm"
    );
    assert_eq!(rig.look().get("response"), Ok(&2.0.into()));
    assert_eq!(
        rig.shake("rumble").unwrap().get("frequency"),
        Ok(&3.0.into())
    );
    assert_eq!(
        (rig.blend("follow", "stick"), rig.blend("follow", "aim")),
        (Blend::new(1.5), Blend::new(0.25))
    );
    assert_eq!(
        rig.blend("follow", "over the shoulder ❤"),
        Blend::CUT
            .with_curve(BlendCurve::EaseIn)
            .with_path(BlendPath::Straight)
    );
}

#[test]
fn what_is_written_reads_back_the_same() {
    for rig in [default_rig(), parse(CUSTOM).unwrap()] {
        let again = parse(&write_rig(&rig)).unwrap();
        assert_eq!(again.cameras().count(), rig.cameras().count());
        for camera in rig.cameras() {
            assert_eq!(
                again.camera(camera.name()).unwrap().settings(),
                camera.settings()
            );
        }
        assert!(again.shakes().eq(rig.shakes()) && again.blend_rules().eq(rig.blend_rules()));
        assert_eq!(
            (again.look(), again.default_blend()),
            (rig.look(), rig.default_blend())
        );
    }
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let cases = [
        (
            "[cameras.follow]\ndistanse = 5",
            3,
            "unknown setting `distanse`; did you mean `distance`?",
        ),
        (
            "[cameras.folow]\ndistance = 5",
            2,
            "unknown camera `folow`; did you mean `follow`? (a new camera needs a `type`)",
        ),
        (
            "[cameras.mine]\ntype = 'springarm'",
            3,
            "unknown camera type `springarm`; did you mean `spring_arm`?",
        ),
        (
            "[camera.follow]",
            2,
            "unknown setting `camera`; did you mean `cameras`?",
        ),
        (
            "[cameras.aim]\n\nzoom = 0",
            4,
            "`zoom` must be from 0.1 to 100, not 0",
        ),
        (
            "[cameras.aim]\nzoom = nan",
            3,
            "`zoom` must be from 0.1 to 100, not NaN",
        ),
        ("[cameras.aim]\nzoom = '2'", 3, "`zoom` must be a number"),
        (
            "[cameras.aim]\nfar_offset = [1, 2]",
            3,
            "`far_offset` must be a list of three numbers",
        ),
        (
            "[cameras.follow]\neye_spline = [[1, 1], [0, 1]]",
            3,
            "in `eye_spline`, `curve` needs finite keys whose first numbers rise",
        ),
        ("cameras = 3", 2, "`cameras` must be a table"),
        (
            "[blends]\ntime = 1",
            2,
            "`blends` must be a list of tables, each headed [[blends]]",
        ),
        (
            "[[blends]]\nto = 'aim'",
            2,
            "a blend needs a `time` in seconds; 0 is a cut",
        ),
        (
            "[[blends]]\ntime = -1",
            3,
            "`time` must be from 0 to 3600 s, not -1",
        ),
        (
            "[[blends]]\ntime = 1\nfrom = 'aym'",
            4,
            "unknown camera `aym`; did you mean `aim`?",
        ),
        (
            "[[blends]]\ntime = 1\npath = 'strait'",
            4,
            "unknown choice `strait`; did you mean `straight`? (one of orbit, straight)",
        ),
        (
            "[[blends]]\ntime = 1\n[[blends]]\ntime = 2",
            4,
            "an earlier blend has the same `from` and `to`",
        ),
    ];
    for (text, line, cause) in cases {
        let error = parse(&format!("version = 1\n{text}")).unwrap_err();
        assert_eq!((error.position().unwrap().0, error.cause()), (line, cause));
    }
    assert_eq!(
        parse("version = 1\n[look\n")
            .unwrap_err()
            .position()
            .unwrap()
            .0,
        2
    );
}

#[test]
fn the_version_is_checked_before_anything_else() {
    assert!(
        parse("[look]")
            .unwrap_err()
            .cause()
            .starts_with("`version` is missing")
    );
    assert!(
        parse("version = 2\nnew_thing = 1")
            .unwrap_err()
            .cause()
            .contains("format version 2")
    );
    assert!(
        parse("version = '1'")
            .unwrap_err()
            .cause()
            .contains("whole number")
    );
}

#[test]
fn a_camera_extends_another_wherever_that_is_in_the_file() {
    let rig = parse("version = 1\n[cameras.closer]\nextends = 'close'\nlag = 1\n[cameras.close]\nextends = 'follow'\ndistance = 2\n[cameras.follow]\nfov_y = 70").unwrap();
    let values = |camera: &str| {
        ["fov_y", "distance", "lag"].map(|name| {
            rig.camera(camera)
                .unwrap()
                .settings()
                .get(name)
                .unwrap()
                .to_string()
        })
    };
    assert_eq!(
        [values("closer"), values("follow")],
        [["70.0", "2.0", "1.0"], ["70.0", "4.0", "0.07"]]
    );
    let error =
        parse("version = 1\n[cameras.a]\nextends = 'b'\n[cameras.b]\nextends = 'a'").unwrap_err();
    assert_eq!(
        error.cause(),
        "`a` extends a camera that, in the end, extends itself"
    );
}

#[test]
fn limits_that_are_the_wrong_way_round_get_a_warning() {
    let rig = parse_rig(
        "version = 1\n[cameras.aim]\nmin_pitch = 50\nmax_pitch = -50\n[states.Exchange]\ntimeout = 3",
        &stock_registry(),
    );
    assert_eq!(
        rig.unwrap().warnings(),
        ["camera `aim` has a `min_pitch` over its `max_pitch`"]
    );
}
