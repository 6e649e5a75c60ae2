//! Reading and writing rig files.

use camera_kit::*;

fn parse(text: &str) -> Result<Rig, FileError> {
    parse_rig(text, &stock_registry())
}

fn setting(rig: &Rig, camera: &str, name: &str) -> Value {
    let settings = rig.camera(camera).unwrap().settings();
    settings.get(name).unwrap().clone()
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
    let added = "over the shoulder ❤";

    let eye_spline = Curve::new(&[[-45.0, 1.5], [20.5, 0.25]]).unwrap();
    assert_eq!(setting(&rig, "follow", "distance"), 6.0.into());
    assert_eq!(setting(&rig, "follow", "eye_spline"), eye_spline.into());
    assert_eq!(setting(&rig, added, "far_offset"), [-0.4, 0.0, 2.0].into());
    assert_eq!(setting(&rig, "aim", "far_offset"), [0.55, 0.08, 1.6].into());
    let stick = rig.camera("stick").unwrap();
    assert_eq!(stick.camera_type().name(), "spring_arm");

    assert_eq!(rig.look().get("response"), Ok(&2.0.into()));
    let rumble = rig.shake("rumble").unwrap();
    assert_eq!(rumble.get("frequency"), Ok(&3.0.into()));

    assert_eq!(rig.blend("follow", "stick"), Blend::new(1.5));
    assert_eq!(rig.blend("follow", "aim"), Blend::new(0.25));
    let cut = Blend::CUT
        .with_curve(BlendCurve::EaseIn)
        .with_path(BlendPath::Straight);
    assert_eq!(rig.blend("follow", added), cut);
}

#[test]
fn what_is_written_reads_back_the_same() {
    for rig in [default_rig(), parse(CUSTOM).unwrap()] {
        let again = parse(&write_rig(&rig)).unwrap();

        assert_eq!(again.cameras().count(), rig.cameras().count());
        for camera in rig.cameras() {
            let read_back = again.camera(camera.name()).unwrap();
            assert_eq!(read_back.settings(), camera.settings());
        }
        assert!(again.shakes().eq(rig.shakes()));
        assert!(again.blend_rules().eq(rig.blend_rules()));
        assert_eq!(again.look(), rig.look());
        assert_eq!(again.default_blend(), rig.default_blend());
    }
}

/// Parses `text` after a line that gives the version, so that it starts on line 2.
#[track_caller]
fn assert_refused(text: &str, expected_line: usize, cause: &str) {
    let error = parse(&format!("version = 1\n{text}")).unwrap_err();
    let (line, _) = error.position().unwrap();
    assert_eq!(line, expected_line);
    assert_eq!(error.cause(), cause);
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    assert_refused(
        "[cameras.follow]\ndistanse = 5",
        3,
        "unknown setting `distanse`; did you mean `distance`?",
    );
    assert_refused(
        "[cameras.folow]\ndistance = 5",
        2,
        "unknown camera `folow`; did you mean `follow`? (a new camera needs a `type`)",
    );
    assert_refused(
        "[cameras.mine]\ntype = 'springarm'",
        3,
        "unknown camera type `springarm`; did you mean `spring_arm`?",
    );
    assert_refused(
        "[camera.follow]",
        2,
        "unknown setting `camera`; did you mean `cameras`?",
    );
    assert_refused(
        "[cameras.aim]\n\nzoom = 0",
        4,
        "`zoom` must be from 0.1 to 100, not 0",
    );
    assert_refused(
        "[cameras.aim]\nzoom = nan",
        3,
        "`zoom` must be from 0.1 to 100, not NaN",
    );
    assert_refused("[cameras.aim]\nzoom = '2'", 3, "`zoom` must be a number");
    assert_refused(
        "[cameras.aim]\nfar_offset = [1, 2]",
        3,
        "`far_offset` must be a list of three numbers",
    );
    assert_refused(
        "[cameras.follow]\neye_spline = [[1, 1], [0, 1]]",
        3,
        "in `eye_spline`, `curve` needs finite keys whose first numbers rise",
    );
    assert_refused("cameras = 3", 2, "`cameras` must be a table");
    assert_refused(
        "[blends]\ntime = 1",
        2,
        "`blends` must be a list of tables, each headed [[blends]]",
    );
    assert_refused(
        "[[blends]]\nto = 'aim'",
        2,
        "a blend needs a `time` in seconds; 0 is a cut",
    );
    assert_refused(
        "[[blends]]\ntime = -1",
        3,
        "`time` must be from 0 to 3600 s, not -1",
    );
    assert_refused(
        "[[blends]]\ntime = 1\nfrom = 'aym'",
        4,
        "unknown camera `aym`; did you mean `aim`?",
    );
    assert_refused(
        "[[blends]]\ntime = 1\npath = 'strait'",
        4,
        "unknown choice `strait`; did you mean `straight`? (one of orbit, straight)",
    );
    assert_refused(
        "[[blends]]\ntime = 1\n[[blends]]\ntime = 2",
        4,
        "an earlier blend has the same `from` and `to`",
    );

    let syntax_error = parse("version = 1\n[look\n").unwrap_err();
    let (line, _) = syntax_error.position().unwrap();
    assert_eq!(line, 2);
}

#[test]
fn the_version_is_checked_before_anything_else() {
    let missing = parse("[look]").unwrap_err();
    assert!(missing.cause().starts_with("`version` is missing"));
    let later = parse("version = 2\nnew_thing = 1").unwrap_err();
    assert!(later.cause().contains("format version 2"));
    let quoted = parse("version = '1'").unwrap_err();
    assert!(quoted.cause().contains("whole number"));
}

#[test]
fn a_camera_extends_another_wherever_that_is_in_the_file() {
    let text = "version = 1
        [cameras.closer]
        extends = 'close'
        lag = 1
        [cameras.close]
        extends = 'follow'
        distance = 2
        [cameras.follow]
        fov_y = 70";
    let rig = parse(text).unwrap();

    let value = |camera: &str, name: &str| setting(&rig, camera, name).to_string();
    assert_eq!(value("closer", "fov_y"), "70.0");
    assert_eq!(value("closer", "distance"), "2.0");
    assert_eq!(value("closer", "lag"), "1.0");
    assert_eq!(value("follow", "fov_y"), "70.0");
    assert_eq!(value("follow", "distance"), "4.0");
    assert_eq!(value("follow", "lag"), "0.07");
}

#[test]
fn cameras_that_extend_each_other_are_refused() {
    let text = "version = 1
        [cameras.a]
        extends = 'b'
        [cameras.b]
        extends = 'a'";
    assert_eq!(
        parse(text).unwrap_err().cause(),
        "`a` extends a camera that, in the end, extends itself"
    );
}

#[test]
fn limits_that_are_the_wrong_way_round_get_a_warning() {
    let text = "version = 1
        [cameras.aim]
        min_pitch = 50
        max_pitch = -50
        [states.Exchange]
        timeout = 3";
    assert_eq!(
        parse(text).unwrap().warnings(),
        ["camera `aim` has a `min_pitch` over its `max_pitch`"]
    );
}
